"""The page on which a deck of one's own is made, changed and deleted."""

from dataclasses import replace

from flask import abort, render_template, url_for
from flask.typing import ResponseReturnValue

from assistant.language import Message, UserError
from assistant.record.custom import changed
from assistant.record.editions import DEFAULT_EDITION
from assistant.record.text import plain
from assistant.store import decks
from assistant.store.decks import KeptDeck
from assistant.web.context import database, request
from assistant.web.device import owner
from assistant.web.errors import go_to, is_submit
from assistant.web.limits import limit_new_games
from assistant.web.notebook.access import read_notebook
from assistant.web.preferences import language, say
from assistant.web.setup import forms
from assistant.web.setup.forms import choices_with, deck_choices


def new_deck() -> ResponseReturnValue:
    again = request.args.get("again")
    choices = choices_with(read_notebook(again).record)[0] if again else deck_choices()
    start = choices.get(request.args.get("like", DEFAULT_EDITION)) or abort(404)
    titles = {choice.title for choice in choices.values()}
    numbered = (say(Message("My deck %(number)s", number=number)) for number in range(1, len(titles) + 2))
    return _editor(KeptDeck(next(title for title in numbered if title not in titles), start.deck), None)


def edit_deck(deck_id: str) -> ResponseReturnValue:
    with database().read() as db:
        start = decks.kept(db, owner()).get(deck_id) or abort(404)
    return _editor(start, deck_id)


def delete_deck(deck_id: str) -> ResponseReturnValue:
    if not decks.set_deleted(database(), owner(), deck_id, True):
        abort(404)
    return go_to(_origin(DEFAULT_EDITION, deleted=deck_id))


def restore_deck(deck_id: str) -> ResponseReturnValue:
    if not decks.set_deleted(database(), owner(), deck_id, False):
        abort(404)
    return go_to(_origin(deck_id))


def _editor(start: KeptDeck, deck_id: str | None) -> ResponseReturnValue:
    base = forms.with_printing(start.deck, request.values)
    changes = replace(forms.read_changes(base, request.form), replaces=request.form.get("way") == "paste")
    deck, problem = None, changes.unread()
    try:
        deck = changed(base, changes, language())
    except UserError as error:
        problem = problem or error.message
    if deck and not problem and is_submit():
        if deck_id is None:
            limit_new_games()
        title = plain(request.form.get("title", "")) or start.title
        kept = KeptDeck(title, replace(deck, title=title))
        return go_to(_origin(decks.keep(database(), owner(), deck_id, kept)))
    page = render_template(
        "setup/deck_form.html" if request.htmx else "setup/deck_page.html",
        title=start.title,
        deck_id=deck_id,
        again=request.args.get("again"),
        back=_origin(),
        base=base,
        changes=changes,
        deck=deck,
        problem=problem,
        refused=is_submit(),
    )
    return page, 422 if is_submit() else 200


def _origin(deck: str | None = None, deleted: str | None = None) -> str:
    """The page that the editor was opened from: a table's lobby, a solo game's set-up, or a notebook's."""
    args = request.args
    if args.get("table"):
        return url_for("game.page", table_id=args["table"])
    if "game" in args:
        return url_for("game.new", game=args["game"], dice=args.get("dice"), cards=deck)
    return url_for("setup.new", again=args.get("again"), deck=deck, deleted=deleted)
