"""The set-up form, for a new notebook and for correcting one."""

from dataclasses import replace
from typing import Any

from flask import render_template, url_for
from flask.typing import ResponseReturnValue

from assistant.language import UserError
from assistant.notebook.fingerprints import setup_fingerprint
from assistant.record.deck import Deck
from assistant.record.editions import DEFAULT_EDITION, editions
from assistant.record.setup_draft import SetupDraft
from assistant.store import decks, notes, setup_changes
from assistant.web.context import database, request, settings
from assistant.web.device import owner
from assistant.web.errors import go_to, is_submit
from assistant.web.limits import limit_new_games
from assistant.web.notebook.access import own_notebook, read_notebook
from assistant.web.preferences import is_still_to_ask, names_of, notebook_level
from assistant.web.setup.forms import Form, choices_with, deck_choices, read_form


def new() -> ResponseReturnValue:
    if again := request.args.get("again"):
        earlier = read_notebook(again)
        if earlier.shared:
            # Most notebooks are never shared, and a phone alone pays for each import.
            from assistant.web.sharing.door import next_game_url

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
    if notebook_id := setup_changes.begin(database(), owner(), form.draft, notebook_level(level), after):
        return go_to(url_for("notebook.page", notebook_id=notebook_id))
    # That page now leads on to the game that somebody else began.
    return go_to(page["action"])


def edit(notebook_id: str) -> ResponseReturnValue:
    with database().read() as db:
        notebook = own_notebook(db, notebook_id)
        record = setup_changes.correctable(db, notebook)
    form = Form(*choices_with(record), SetupDraft.of(record))
    page: dict[str, Any] = {
        "notebook_id": notebook_id,
        "action": url_for("setup.edit", notebook_id=notebook_id),
        "stamp": setup_fingerprint(record),
    }
    if request.method != "POST":
        return _render(form, **page)
    # The form's rows are known by their seats, which mean other people once someone has reordered them.
    if request.form.get("stamp") != page["stamp"]:
        return _render(form, refusal=setup_changes.CHANGED_ELSEWHERE, **page), 409
    form = read_form(form, request.form)
    if not is_submit():
        return _render(form, **page)
    if lack := form.lack:
        return _render(form, refusal=lack, **page), 422
    seen, accepted = request.form.get("reviewed"), request.form.getlist("accept", type=int)
    try:
        review = setup_changes.save_correction(
            database(), owner(), notebook, record, form.draft, seen, accepted
        )
    except UserError as error:
        return _render(form, refusal=error.message, **page), 422
    if review:
        return _render(form, review=review, names=names_of(review.change.record), **page)
    is_saved = read_notebook(notebook_id).version != notebook.version
    return go_to(url_for("notebook.page", notebook_id=notebook_id, _anchor="corrected" if is_saved else None))


def _render(form: Form, **page: Any) -> str:
    template = "setup/form.html" if request.htmx else "setup/page.html"
    return render_template(template, form=form, editions=editions(), **page)
