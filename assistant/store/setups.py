"""Begins a notebook from its set-up, or corrects that."""

import sqlite3
from collections.abc import Collection
from dataclasses import dataclass

from assistant import jobs
from assistant.deduction import fits
from assistant.language import Message, UserError
from assistant.notebook.fingerprints import fingerprint, setup_fingerprint
from assistant.notebook.setup_change import SetupChange, correct
from assistant.record import Record
from assistant.record.setup_draft import SetupDraft
from assistant.sheet.notes import Notes
from assistant.sheet.story import keeping_verdict
from assistant.store import notebooks, notes
from assistant.store.database import Database
from assistant.store.notebooks import Notebook

CHANGED_ELSEWHERE = Message("The set-up was changed in the meantime. This is how it stands now.")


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
    from assistant.notebook.sharing import seats
    from assistant.store.shared import seat_of

    return seats.correctable(seat.book) if (seat := seat_of(db, notebook)) else notebook.record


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
