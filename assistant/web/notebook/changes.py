"""Carries out a phone's change to a notebook, exactly once."""

import sqlite3

from assistant.language import Message
from assistant.notebook.edits import EDITS, StaleChange, edit
from assistant.record import Record
from assistant.record.fields import Field
from assistant.store import notebooks
from assistant.store.notebooks import Notebook
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.notebook.access import own_notebook, read_notebook
from assistant.web.sheet.findings import findings

# These mean "the last step", so they hold only for the version that the phone saw.
_NEED_BASE = ("undo", "redo", "asker", "amend", "mend")
_STEPS = {"undo": notebooks.undo, "redo": notebooks.redo}
_MAX_ID_LENGTH = 64


def carry_out(notebook_id: str, change: Field) -> Notebook:
    action = change.key("action").one_of([*EDITS, *_STEPS, "mend"])
    request_id = change.key("id").text()
    if not 0 < len(request_id) <= _MAX_ID_LENGTH:
        change.key("id").refuse(Message("must have 1 to %(limit)s characters", limit=_MAX_ID_LENGTH))
    # An attempt fails only because another change got through, so this comes to an end.
    while not _attempt(notebook_id, action, request_id, change):
        pass
    return read_notebook(notebook_id)


def _attempt(notebook_id: str, action: str, request_id: str, change: Field) -> bool:
    """Works outside the write lock, which every table shares. False if the notebook changed meanwhile."""
    with database().read() as db:
        notebook = own_notebook(db, notebook_id)
        if notebooks.version_after(db, notebook, request_id) is not None:
            return True
        if action in _NEED_BASE and _base(db, notebook, change.key("base")) != notebook.version:
            raise StaleChange
    changed = _mended if action == "mend" else edit
    packed = None if action in _STEPS else notebooks.pack(changed(notebook.record, change))
    with database().write() as db:
        if notebooks.version(db, owner(), notebook_id) != notebook.version:
            return False
        if packed is None:
            _STEPS[action](db, notebook)
        else:
            notebooks.save_packed(db, notebook, packed)
        notebooks.note_request(db, notebook, request_id)
    return True


def _base(db: sqlite3.Connection, notebook: Notebook, base: Field) -> int | None:
    """A version, or the id of an earlier change that was still waiting on the phone."""
    return notebooks.version_after(db, notebook, base.value) if isinstance(base.value, str) else base.count()


def _mended(record: Record, change: Field) -> Record:
    index, diagnosis = change.key("mend").count(), findings(record, "seen", patient=True).diagnosis
    if diagnosis is None or index >= len(diagnosis.choices):
        raise StaleChange
    return diagnosis.choices[index].apply(record)
