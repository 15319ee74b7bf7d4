"""Exporting and importing notebooks."""

import time
from dataclasses import asdict

from flask import Response, request, url_for
from flask.typing import ResponseReturnValue

from assistant.language import Message, UserError
from assistant.notebook.exchange import file_of, read_records, without_notes
from assistant.store import notebooks, notes
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.limits import limit_new_games
from assistant.web.notebook.access import own_notebook
from assistant.web.setup.replies import go_to, refusal_in_form


def export(notebook_id: str) -> Response:
    with database().read() as db:
        notebook = own_notebook(db, notebook_id)
        kept = {key: value for key, value in asdict(notes.load(db, notebook_id)).items() if value}
    name = f"casefile-{time.strftime('%Y-%m-%d', time.localtime(notebook.updated))}-{notebook.id[:4]}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(file_of(notebook.record, kept), mimetype="application/json", headers=headers)


def import_file() -> ResponseReturnValue:
    try:
        ids = _import()
    except UserError as error:
        return refusal_in_form(Message("Nothing was imported. %(cause)s", cause=error.message))
    if len(ids) == 1:
        return go_to(url_for("notebook.page", notebook_id=ids[0]))
    return go_to(url_for("home.page", done="imported"))


def _import() -> list[str]:
    if not (upload := request.files.get("file")):
        raise UserError(Message("Choose a file first."))
    records = read_records(upload.stream)
    limit_new_games()
    ids = []
    with database().write() as db:
        for record, kept in map(without_notes, records):
            ids.append(notebooks.create(db, owner(), record))
            notes.save(db, kept, ids[-1])
    return ids
