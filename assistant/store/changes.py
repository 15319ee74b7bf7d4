"""Carries out a phone's change to a notebook, exactly once."""

import sqlite3
import time

from assistant.language import Message
from assistant.notebook.edits import ACTIONS, StaleChange, edit, reseated
from assistant.record.fields import Field
from assistant.store import notebooks
from assistant.store.database import Database
from assistant.store.notebooks import Notebook
from assistant.store.packing import pack

# These mean "the last step", so they hold only for the version that the phone saw.
_NEED_BASE = ("undo", "redo", "asker", "amend", "mend")
_STEPS = {"undo": -1, "redo": 1}
_MAX_ID_LENGTH = 64


def carry_out(database: Database, owner: str, notebook_id: str, change: Field) -> Notebook | None:
    """The notebook afterwards, or None if the owner has no such notebook."""
    request_id = change.key("id").text()
    if not 0 < len(request_id) <= _MAX_ID_LENGTH:
        change.key("id").refuse(Message("must have 1 to %(limit)s characters", limit=_MAX_ID_LENGTH))
    # A round fails only because another change got through, so this comes to an end.
    while True:
        with database.read() as db:
            notebook = notebooks.load(db, owner, notebook_id)
            if notebook is None or notebooks.version_after(db, notebook, request_id) is not None:
                return notebook
            seated = None if notebook.shared else _checked(db, notebook, change)
        if seated is None:
            # Most notebooks are never shared, and a phone alone pays for each import.
            from assistant.store import shared_changes

            shared_changes.carry_out(database, owner, notebook, change)
            continue
        action = change.key("action").value
        # Worked out before taking the write lock, which every table shares.
        packed = (
            None if action in _STEPS else pack(edit(notebook.record, seated, time.time()), notebook.record)
        )
        with database.write() as db:
            if notebooks.version(db, owner, notebook_id) != notebook.version:
                continue
            if packed:
                notebooks.save_packed(db, notebook, packed)
            elif notebook.can_undo if action == "undo" else notebook.can_redo:
                notebooks.move(db, notebook_id, notebook.position + _STEPS[action])
            notebooks.note_request(db, notebook, request_id)


def _checked(db: sqlite3.Connection, notebook: Notebook, change: Field) -> Field:
    """The change, about the seats as they are now."""
    if change.key("action").value not in (*ACTIONS, *_STEPS):
        from assistant.notebook.sharing.seats import as_edit

        change = as_edit(notebook.record, reseated(change, notebook.record, notebooks.history(db, notebook)))
    action = change.key("action").one_of([*ACTIONS, *_STEPS])
    if action in _NEED_BASE and _base(db, notebook, change.key("base")) != notebook.version:
        raise StaleChange
    return change if action in _STEPS else reseated(change, notebook.record, notebooks.history(db, notebook))


def _base(db: sqlite3.Connection, notebook: Notebook, base: Field) -> int | None:
    """A version, or the id of an earlier change that was still waiting on the phone."""
    return notebooks.version_after(db, notebook, base.value) if isinstance(base.value, str) else base.count()
