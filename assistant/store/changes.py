"""Carries out a phone's change to a notebook, exactly once."""

import sqlite3
import time
from collections.abc import Callable

from assistant.language import English, UserError
from assistant.notebook.edits import ACTIONS, StaleChange, edit, reseated
from assistant.record.fields import Field
from assistant.sheet.story import keeping_verdict
from assistant.store import notebooks
from assistant.store.database import Database
from assistant.store.notebooks import Notebook
from assistant.store.packing import pack

_MAX_ID_LENGTH = 64
# False, with nothing written, if what it rests on has changed.
Write = Callable[[sqlite3.Connection], bool]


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


def carry_out(database: Database, owner: str, notebook_id: str, change: Field) -> None:
    """Nothing happens if the owner has no such notebook."""
    request_id = change.key("id").text()
    if not 0 < len(request_id) <= _MAX_ID_LENGTH:
        change.key("id").refuse(English("must have 1 to %(limit)s characters", limit=_MAX_ID_LENGTH))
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
