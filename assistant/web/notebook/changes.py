"""Carries out a phone's change to a notebook, exactly once."""

import sqlite3

from assistant.language import Message
from assistant.notebook.edits import EDITS, StaleChange, edit
from assistant.record import Record
from assistant.record.fields import Field
from assistant.store import notebooks
from assistant.store.notebooks import Notebook
from assistant.web.context import database
from assistant.web.notebook.access import own_notebook, read_notebook
from assistant.web.sheet.findings import findings

# These mean "the last step", so they hold only for the version that the phone saw.
_NEED_BASE = ("undo", "redo", "asker", "amend", "mend")
_MAX_ID_LENGTH = 64


def carry_out(notebook_id: str, change: Field) -> Notebook:
    action, request_id = (
        change.key("action").one_of([*EDITS, "undo", "redo", "mend"]),
        change.key("id").text(),
    )
    if not 0 < len(request_id) <= _MAX_ID_LENGTH:
        change.key("id").refuse(Message("must have 1 to %(limit)s characters", limit=_MAX_ID_LENGTH))
    # Finding mends takes too long to hold the write lock for.
    mended = _mended(read_notebook(notebook_id), change) if action == "mend" else None
    with database().write() as db:
        notebook = own_notebook(db, notebook_id)
        if notebooks.version_after(db, notebook, request_id) is not None:
            return notebook
        if action in _NEED_BASE and _base(db, notebook, change.key("base")) != notebook.version:
            raise StaleChange
        if action in EDITS:
            notebooks.save(db, notebook, edit(notebook.record, change))
        elif action != "mend":
            (notebooks.undo if action == "undo" else notebooks.redo)(db, notebook)
        elif mended:
            notebooks.save(db, notebook, mended)
        else:
            raise StaleChange
        notebooks.note_request(db, notebook, request_id)
        return own_notebook(db, notebook_id)


def _base(db: sqlite3.Connection, notebook: Notebook, base: Field) -> int | None:
    """A version, or the id of an earlier change that was still waiting on the phone."""
    return notebooks.version_after(db, notebook, base.value) if isinstance(base.value, str) else base.count()


def _mended(notebook: Notebook, change: Field) -> Record | None:
    index = change.key("mend").count()
    if change.key("base").count() != notebook.version:
        return None
    diagnosis = findings(notebook.record, "seen", patient=True).diagnosis
    choices = diagnosis.choices if diagnosis else ()
    return choices[index].apply(notebook.record) if index < len(choices) else None
