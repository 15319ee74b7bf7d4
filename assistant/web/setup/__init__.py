"""Setting up a notebook, correcting its set-up, decks of one's own, and a blank sheet to print."""

from dataclasses import replace
from itertools import chain, islice, repeat
from typing import Any

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue

from assistant.language import Message, UserError
from assistant.notebook.fingerprints import setup_fingerprint
from assistant.record.custom import changed
from assistant.record.deck import Deck
from assistant.record.editions import DEFAULT_EDITION, editions
from assistant.record.errors import MAX_PLAYERS
from assistant.record.setup_draft import USUAL_PLAYERS, SetupDraft
from assistant.record.text import plain
from assistant.sheet.blank import blank_sheet
from assistant.store import decks, notes
from assistant.store.decks import KeptDeck
from assistant.store.setups import CHANGED_ELSEWHERE, begin, correctable, save_correction
from assistant.web.context import database, request, settings
from assistant.web.device import limit_new_games, owner
from assistant.web.errors import go_to, is_submit
from assistant.web.notebook.access import own_notebook, read_notebook
from assistant.web.preferences import is_still_to_ask, language, names_of, notebook_level, say
from assistant.web.setup.forms import (
    Form,
    choices_with,
    deck_choices,
    field_key,
    read_changes,
    read_form,
    with_printing,
)

_FORM = ("GET", "POST")

blueprint = Blueprint("setup", __name__)
blueprint.add_app_template_filter(field_key)


@blueprint.route("/notebooks/new", methods=_FORM)
def new() -> ResponseReturnValue:
    if again := request.args.get("again"):
        earlier = read_notebook(again)
        if earlier.shared:
            # Most notebooks are never shared, and a phone alone pays for each import.
            from assistant.web.sharing.views import next_game_url

            if url := next_game_url(earlier):
                return go_to(url)
        record = earlier.record
        form = Form(*choices_with(record), SetupDraft.of(record).next_game())
    else:
        form = Form(deck_choices(), DEFAULT_EDITION, SetupDraft.new(Deck.printed(DEFAULT_EDITION)))
    if request.method == "POST":
        form = read_form(form, request.form)
    elif (choice := request.args.get("deck", "")) in form.choices:
        draft = replace(form.draft, deck=form.choices[choice].deck).by_the_rules().dealt()
        form = replace(form, choice=choice, draft=draft)
    page: dict[str, Any] = {"again": again, "action": url_for("setup.new", again=again)}
    with database().read() as db:
        deleted = request.args.get("deleted", "")
        page["deleted"] = decks.is_deleted(db, owner(), deleted) and deleted
        level = notes.load(db, again).help if again else None
    if not is_submit():
        return _render(form, **page)
    if lack := form.lack:
        return _render(form, refusal=lack, **page), 422
    if is_still_to_ask():
        return _render(form, **page)
    limit_new_games()
    after = None if settings().is_alone else again
    if notebook_id := begin(database(), owner(), form.draft, notebook_level(level), after):
        return go_to(url_for("notebook.page", notebook_id=notebook_id))
    # That page now leads on to the game that somebody else began.
    return go_to(page["action"])


@blueprint.route("/notebooks/<notebook_id>/setup", methods=_FORM)
def edit(notebook_id: str) -> ResponseReturnValue:
    with database().read() as db:
        notebook = own_notebook(db, notebook_id)
        record = correctable(db, notebook)
    form = Form(*choices_with(record), SetupDraft.of(record))
    page: dict[str, Any] = {
        "notebook_id": notebook_id,
        "back": url_for("notebook.page", notebook_id=notebook_id),
        "action": url_for("setup.edit", notebook_id=notebook_id),
        "stamp": setup_fingerprint(record),
    }
    if request.method != "POST":
        return _render(form, **page)
    # The form's rows are known by their seats, which mean other people once someone has reordered them.
    if request.form.get("stamp") != page["stamp"]:
        return _render(form, refusal=CHANGED_ELSEWHERE, **page), 409
    form = read_form(form, request.form)
    if not is_submit():
        return _render(form, **page)
    if lack := form.lack:
        return _render(form, refusal=lack, **page), 422
    seen, accepted = request.form.get("reviewed"), request.form.getlist("accept", type=int)
    try:
        review = save_correction(database(), owner(), notebook, record, form.draft, seen, accepted)
    except UserError as error:
        return _render(form, refusal=error.message, **page), 422
    if review:
        return _render(form, review=review, names=names_of(review.change.record), **page)
    is_saved = read_notebook(notebook_id).version != notebook.version
    return go_to(url_for("notebook.page", notebook_id=notebook_id, _anchor="corrected" if is_saved else None))


def _render(form: Form, **page: Any) -> str:
    template = "setup/form.html" if request.htmx else "setup/page.html"
    return render_template(template, form=form, editions=editions(), **page)


@blueprint.get("/print")
def print_sheet() -> str:
    """Nothing is stored. With `like`, the form starts from that notebook's deck and names."""
    if like := request.args.get("like"):
        record = read_notebook(like).record
        (choices, choice), players = choices_with(record), [player.name for player in record.players]
    else:
        choices, choice, players = deck_choices(), DEFAULT_EDITION, [""] * USUAL_PLAYERS
    if request.args.get("deck") in choices:
        choice = request.args["deck"]
    deck = with_printing(choices[choice].deck, request.args)
    count = max(1, min(request.args.get("count", len(players), int), MAX_PLAYERS))
    typed = list(islice(chain(request.args.getlist("name") or players, repeat("")), MAX_PLAYERS))
    return render_template(
        "setup/print_form.html" if request.htmx else "setup/print.html",
        like=like,
        back=like and url_for("notebook.page", notebook_id=like),
        editions=editions(),
        choices=choices,
        choice=choice,
        deck=deck,
        typed=typed,
        sheet=blank_sheet(deck, typed[:count], language()),
    )


@blueprint.route("/decks/new", methods=_FORM)
def new_deck() -> ResponseReturnValue:
    again = request.args.get("again")
    choices = choices_with(read_notebook(again).record)[0] if again else deck_choices()
    start = choices.get(request.args.get("like", DEFAULT_EDITION)) or abort(404)
    titles = {choice.title for choice in choices.values()}
    numbered = (say(Message("My deck %(number)s", number=number)) for number in range(1, len(titles) + 2))
    return _editor(KeptDeck(next(title for title in numbered if title not in titles), start.deck), None)


@blueprint.route("/decks/<deck_id>", methods=_FORM)
def edit_deck(deck_id: str) -> ResponseReturnValue:
    with database().read() as db:
        start = decks.kept(db, owner()).get(deck_id) or abort(404)
    return _editor(start, deck_id)


@blueprint.post("/decks/<deck_id>/delete")
def delete_deck(deck_id: str) -> ResponseReturnValue:
    if not decks.set_deleted(database(), owner(), deck_id, True):
        abort(404)
    return go_to(_origin(DEFAULT_EDITION, deleted=deck_id))


@blueprint.post("/decks/<deck_id>/restore")
def restore_deck(deck_id: str) -> ResponseReturnValue:
    if not decks.set_deleted(database(), owner(), deck_id, False):
        abort(404)
    return go_to(_origin(deck_id))


def _editor(start: KeptDeck, deck_id: str | None) -> ResponseReturnValue:
    base = with_printing(start.deck, request.values)
    changes = replace(read_changes(base, request.form), replaces=request.form.get("way") == "paste")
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
