"""Loads a notebook, for its owner alone."""

import sqlite3

from flask import Response, abort, request, url_for

from assistant.language import Message
from assistant.store import notebooks
from assistant.store.notebooks import Notebook
from assistant.web.context import database, unchanged
from assistant.web.device import owner
from assistant.web.sheet.source import SheetSource


def own_notebook(db: sqlite3.Connection, notebook_id: str) -> Notebook:
    notebook = notebooks.load(db, owner(), notebook_id)
    if not notebook and notebooks.is_shut_out(db, owner(), notebook_id):
        abort(
            404, Message("The seat's first phone has shut this one out, so its notebook is no longer here.")
        )
    return notebook or abort(404)


def read_notebook(notebook_id: str) -> Notebook:
    with database().read() as db:
        return own_notebook(db, notebook_id)


def no_news(notebook_id: str) -> Response | None:
    """204 if the notebook is still at the version `unless`."""
    mine, known = owner(), request.args.get("unless", -1, type=int)
    return unchanged(lambda db: notebooks.version(db, mine, notebook_id) == known)


def source_of(notebook: Notebook) -> SheetSource:
    url = url_for("notebook.sheet_sheet", notebook_id=notebook.id)
    return SheetSource(notebook.record, url, notebook.id)
