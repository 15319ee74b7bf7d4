"""The set-up form, for a new notebook and for correcting one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from typing import Any

from flask import render_template, url_for
from flask.typing import ResponseReturnValue

from assistant import jobs
from assistant.deduction import fits
from assistant.language import Message, UserError
from assistant.notebook.fingerprints import fingerprint, setup_fingerprint
from assistant.notebook.setup_change import SetupChange, correct
from assistant.record import Record
from assistant.record.custom import DeckChanges, changed
from assistant.record.deck import Deck
from assistant.record.editions import DEFAULT_EDITION, editions
from assistant.record.setup_draft import SetupDraft
from assistant.sheet.notes import Notes
from assistant.store import decks, notebooks, notes
from assistant.store.decks import KeptDeck
from assistant.web.context import database, request, settings
from assistant.web.device import owner
from assistant.web.limits import limit_new_games
from assistant.web.notebook.access import own_notebook, read_notebook
from assistant.web.preferences import language, names_of
from assistant.web.setup import forms
from assistant.web.setup.choices import choices_with, deck_choices
from assistant.web.setup.replies import go_to, is_submit
from assistant.web.usual_help import is_still_to_ask, notebook_level

_CHANGED_ELSEWHERE = Message("The set-up was changed in the meantime. This is how it stands now.")


@dataclass(frozen=True)
class Form:
    """What the page shows. `problem` is one with the deck, which the draft's own gap doesn't cover."""

    choices: dict[str, KeptDeck]
    choice: str
    draft: SetupDraft
    changes: DeckChanges
    problem: Message | None = None

    @property
    def base(self) -> Deck:
        """The chosen deck, before `changes`."""
        return replace(self.choices[self.choice].deck, printing=self.draft.deck.printing)

    @property
    def dealt_for(self) -> str:
        """A kept deck can be edited while the form is open, so its size is a part of this."""
        return f"{self.choice} {len(self.base.cards)}"

    def finished(self) -> SetupDraft:
        if self.problem:
            raise UserError(self.problem)
        return self.draft


def new() -> ResponseReturnValue:
    if again := request.args.get("again"):
        with database().read() as db:
            earlier = own_notebook(db, again)
            if url := earlier.shared and _at_table().next_game_url(db, earlier):
                return go_to(url)
        record = earlier.record
        form = Form(*choices_with(record), SetupDraft.of(record).next_game(), DeckChanges())
    else:
        form = Form(
            deck_choices(), DEFAULT_EDITION, SetupDraft.new(Deck.printed(DEFAULT_EDITION)), DeckChanges()
        )
    if request.method == "POST":
        form = _posted(form)
    elif (choice := request.args.get("deck", "")) in form.choices:
        draft = replace(form.draft, deck=form.choices[choice].deck).by_the_rules().dealt()
        form = replace(form, choice=choice, draft=draft)
    page: dict[str, Any] = {"again": again, "action": url_for("setup.new", again=again)}
    if not is_submit():
        with database().read() as db:
            deleted = request.args.get("deleted", "")
            page["deleted"] = decks.is_deleted(db, owner(), deleted) and deleted
        return _render(form, **page)
    try:
        record = form.finished().record()
    except UserError as error:
        return _render(form, refusal=error.message, **page), 422
    if is_still_to_ask():
        return _render(form, **page)
    limit_new_games()
    with database().write() as db:
        if again and (earlier := own_notebook(db, again)).shared and not settings().is_alone:
            if url := _at_table().next_game_url(db, earlier):
                return go_to(url)
            notebook_id = _at_table().begin_next(db, earlier, record, form.draft)
        else:
            notebook_id = notebooks.create(db, owner(), record)
        if level := notebook_level(notes.load(db, again).help if again else None):
            notes.save(db, Notes(level), notebook_id)
    return go_to(url_for("notebook.page", notebook_id=notebook_id))


def edit(notebook_id: str) -> ResponseReturnValue:
    notebook = read_notebook(notebook_id)
    record = _at_table().correctable(notebook_id) if notebook.shared else notebook.record
    form = Form(*choices_with(record), SetupDraft.of(record), DeckChanges())
    page: dict[str, Any] = {
        "notebook_id": notebook_id,
        "action": url_for("setup.edit", notebook_id=notebook_id),
        "stamp": setup_fingerprint(record),
    }
    if request.method != "POST":
        return _render(form, **page)
    # The form's rows are known by their seats, which mean other people once someone has reordered them.
    if request.form.get("stamp") != page["stamp"]:
        return _render(form, refusal=_CHANGED_ELSEWHERE, **page), 409
    form = _posted(form)
    if not is_submit():
        return _render(form, **page)
    try:
        clashes = _brings_clash(record, form.finished())
        if notebook.shared:
            save = partial(_at_table().save, notebook_id, record, draft=form.finished())
            to_review = _reviewed(record, form.finished(), clashes, save)
        else:
            to_review = _save(notebook_id, form.finished(), page["stamp"], clashes)
    except UserError as error:
        return _render(form, refusal=error.message, **page), 422
    if to_review:
        page |= {"names": names_of(to_review.record), "reviewed": _review_stamp(to_review, clashes)}
        return _render(form, review=to_review, clashes=clashes, **page)
    is_saved = read_notebook(notebook_id).version != notebook.version
    return go_to(url_for("notebook.page", notebook_id=notebook_id, _anchor="corrected" if is_saved else None))


def _brings_clash(record: Record, draft: SetupDraft) -> bool:
    """Whether a log that fits would stop fitting, even with all its passes worked out anew."""
    if not record.log:
        return False
    correction = correct(record, draft)
    corrected = correction.accepting(change.turn for change in correction.pass_changes)
    return jobs.compute(fits, corrected) is False and jobs.compute(fits, record) is True


def _save(notebook_id: str, draft: SetupDraft, stamp: str, clashes: bool) -> SetupChange | None:
    """Correct the notebook as it is now."""
    with database().write() as db:
        notebook = own_notebook(db, notebook_id)
        if notebook.shared or setup_fingerprint(notebook.record) != stamp:
            raise UserError(_CHANGED_ELSEWHERE)
        return _reviewed(notebook.record, draft, clashes, partial(notebooks.save, db, notebook))


def _reviewed(
    record: Record, draft: SetupDraft, clashes: bool, save: Callable[[Record], None]
) -> SetupChange | None:
    """Saves the correction, or gives it if the player hasn't been shown what it does to the log."""
    correction = correct(record, draft)
    is_reviewed = request.form.get("reviewed") == _review_stamp(correction, clashes)
    if (correction.pass_changes or clashes) and not is_reviewed:
        return correction
    if (corrected := correction.accepting(request.form.getlist("accept", type=int))) != record:
        save(corrected)
    return None


def _at_table() -> Any:
    """Only a shared notebook pays for importing it."""
    return import_module("assistant.web.sharing.setup")


def _posted(start: Form) -> Form:
    choice, problem = request.form.get("deck", start.choice), None
    if choice not in start.choices:
        choice, problem = start.choice, Message("That deck is gone. Choose another.")
    base = start.choices[choice].deck
    form = replace(start, choice=choice, changes=forms.read_changes(base))
    same_deck = request.form.get("dealt_for") == form.dealt_for
    deck = forms.with_printing(base) if same_deck else base
    try:
        deck = changed(deck, form.changes, language())
    except UserError as error:
        problem = error.message
    draft = forms.read_draft(start.draft, deck)
    draft = forms.carry_through(draft) if same_deck else draft.by_the_rules().dealt()
    return replace(form, draft=draft.tidied(), problem=problem)


def _render(form: Form, **page: Any) -> str:
    template = "setup/form.html" if request.htmx else "setup/page.html"
    return render_template(template, form=form, editions=editions(), **page)


def _review_stamp(correction: SetupChange, clashes: bool) -> str:
    return fingerprint(repr((correction.pass_changes, clashes)))
