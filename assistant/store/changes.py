"""Changes to a notebook: a phone's, carried out exactly once, and beginning or correcting its set-up."""

import sqlite3
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass

from assistant import jobs
from assistant.deduction import fits
from assistant.language import Message, UserError
from assistant.notebook.edits import ACTIONS, StaleChange, edit, reseated
from assistant.notebook.fingerprints import fingerprint, setup_fingerprint
from assistant.notebook.setup_change import SetupChange, correct
from assistant.record import Record
from assistant.record.fields import Field
from assistant.record.setup_draft import SetupDraft
from assistant.sheet.notes import Notes
from assistant.sheet.story import keeping_verdict
from assistant.store import notebooks, notes
from assistant.store.database import Database
from assistant.store.notebooks import Notebook
from assistant.store.packing import pack

_MAX_ID_LENGTH = 64
# False, with nothing written, if what it rests on has changed.
Write = Callable[[sqlite3.Connection], bool]
CHANGED_ELSEWHERE = Message("The set-up was changed in the meantime. This is how it stands now.")


def commit(database: Database, plan: Callable[[sqlite3.Connection], Write | None]) -> None:
    """A plan is worked out before the write lock is taken, which every table shares."""
    # A round fails only because another change got through, so this comes to an end.
    while True:
        with database.read() as db:
            write = plan(db)
        if write is None:
            return
        with database.write() as db:
            if write(db):
                return


def carry_out(database: Database, owner: str, notebook_id: str, change: Field) -> Notebook | None:
    """The notebook afterwards, or None if the owner has no such notebook."""
    request_id = change.key("id").text()
    if not 0 < len(request_id) <= _MAX_ID_LENGTH:
        change.key("id").refuse(Message("must have 1 to %(limit)s characters", limit=_MAX_ID_LENGTH))
    refusals: list[UserError] = []

    def plan(db: sqlite3.Connection) -> Write | None:
        refusals.clear()
        if (notebook := notebooks.load(db, owner, notebook_id)) is None:
            return None
        is_done = notebooks.version_after(db, notebook, request_id) is not None
        if not notebook.shared:
            return None if is_done else _planned(db, owner, notebook, change)
        # Most notebooks are never shared, and a phone alone pays for each import.
        from assistant.store import shared_changes

        try:
            return shared_changes.planned(db, notebook, change, is_done)
        except UserError as error:
            # What waited before it must still go to the table.
            refusals.append(error)
            return shared_changes.planned(db, notebook, change, is_done=True)

    commit(database, plan)
    if refusals:
        raise refusals[0]
    with database.read() as db:
        return notebooks.load(db, owner, notebook_id)


def _planned(db: sqlite3.Connection, owner: str, notebook: Notebook, change: Field) -> Write:
    seated, record = _checked(db, notebook, change), notebook.record
    step = notebooks.STEPS.get(change.key("action").value, 0)
    packed = None if step else pack(keeping_verdict(record, edit(record, seated, time.time())), record)

    def write(db: sqlite3.Connection) -> bool:
        if notebooks.version(db, owner, notebook.id) != notebook.version:
            return False
        if packed:
            notebooks.save_state(db, notebook.id, notebook.position, packed)
        elif notebook.can_undo if step < 0 else notebook.can_redo:
            notebooks.move(db, notebook.id, notebook.position + step)
        notebooks.note_request(db, notebook, change.key("id").text())
        return True

    return write


def _checked(db: sqlite3.Connection, notebook: Notebook, change: Field) -> Field:
    """The change, about the seats as they are now."""
    if change.key("action").value not in (*ACTIONS, *notebooks.STEPS):
        from assistant.notebook.sharing.seats import as_edit

        change = as_edit(notebook.record, reseated(change, notebook.record, notebooks.history(db, notebook)))
    action = change.key("action").one_of([*ACTIONS, *notebooks.STEPS])
    if action in notebooks.NEED_BASE and notebooks.base_of(db, notebook, change) != notebook.version:
        raise StaleChange
    return (
        change
        if action in notebooks.STEPS
        else reseated(change, notebook.record, notebooks.history(db, notebook))
    )


@dataclass(frozen=True)
class SetupReview:
    """What a correction does to the log. The player must see it before it is saved."""

    change: SetupChange
    clashes: bool

    @property
    def stamp(self) -> str:
        return fingerprint(repr((self.change.pass_changes, self.clashes)))

    def is_needed(self, seen: str | None) -> bool:
        return bool(self.change.pass_changes or self.clashes) and seen != self.stamp


def begin(
    database: Database, owner: str, draft: SetupDraft, level: str | None, after: str | None = None
) -> str | None:
    """The new notebook's id. It follows the notebook `after` at its table, if that has other phones.

    None if somebody there has begun the next game already.
    """
    record = draft.record()
    with database.write() as db:
        earlier = notebooks.load(db, owner, after) if after else None
        if earlier and earlier.shared:
            # Most notebooks are never shared, and a phone alone pays for each import.
            from assistant.store import shared_changes

            notebook_id = shared_changes.create_next(db, owner, earlier, record, draft)
        else:
            notebook_id = notebooks.create(db, owner, record)
        if notebook_id and level:
            notes.save(db, Notes(level), notebook_id)
    return notebook_id


def correctable(db: sqlite3.Connection, notebook: Notebook) -> Record:
    """What the form starts from. `notebook` is from this transaction."""
    if not notebook.shared:
        return notebook.record
    from assistant.store import shared_changes

    return shared_changes.correctable(db, notebook)


def save_correction(
    database: Database,
    owner: str,
    notebook: Notebook,
    record: Record,
    draft: SetupDraft,
    seen: str | None,
    accepted: Collection[int],
) -> SetupReview | None:
    """Of `record`, the notebook's `correctable`. Gives the review instead, unless its stamp was `seen`."""
    review = _review(record, draft)
    if review.is_needed(seen):
        return review
    if notebook.shared:
        from assistant.store import shared_changes

        if (corrected := review.change.accepting(accepted)) != record:
            shared_changes.correct_setup(database, owner, notebook.shared, record, corrected, draft)
        return None
    with database.write() as db:
        now = notebooks.load(db, owner, notebook.id)
        if now is None or now.shared or setup_fingerprint(now.record) != setup_fingerprint(record):
            raise UserError(CHANGED_ELSEWHERE)
        # A turn may have come in since.
        review = SetupReview(correct(now.record, draft), review.clashes)
        if review.is_needed(seen):
            return review
        if (corrected := review.change.accepting(accepted)) != now.record:
            notebooks.save(db, now, keeping_verdict(now.record, corrected))
    return None


def _review(record: Record, draft: SetupDraft) -> SetupReview:
    """It clashes if a log that fits would stop fitting, even with all its passes worked out anew."""
    change = correct(record, draft)
    if not record.log:
        return SetupReview(change, False)
    corrected = change.accepting(one.turn for one in change.pass_changes)
    return SetupReview(change, jobs.compute(fits, corrected) is False and jobs.compute(fits, record) is True)
