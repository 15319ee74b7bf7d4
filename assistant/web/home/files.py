"""Exporting and importing: one notebook, or all that a device has."""

import io
import math
import time
from dataclasses import asdict
from typing import Any

from flask import Response, request, url_for
from flask.typing import ResponseReturnValue

from assistant.language import Message, UserError
from assistant.notebook.exchange import MOST_RECORDS, file_of, read_records
from assistant.service import collection, moving
from assistant.store import notes
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.limits import limit_new_games
from assistant.web.notebook.access import own_notebook
from assistant.web.setup.replies import go_to, refusal_in_form

# So much of a file, or MOST_RECORDS things in it, counts as one new game.
_BYTES_A_GAME = 100_000


def export(notebook_id: str) -> Response:
    with database().read() as db:
        notebook = own_notebook(db, notebook_id)
        kept = {key: value for key, value in asdict(notes.load(db, notebook_id)).items() if value}
    name = f"casefile-{time.strftime('%Y-%m-%d', time.localtime(notebook.updated))}-{notebook.id[:4]}.json"
    return _download(file_of(notebook.record, kept), name)


def export_everything() -> Response:
    return _download(
        moving.export(database(), owner()), f"casefile-everything-{time.strftime('%Y-%m-%d')}.json"
    )


def import_file() -> ResponseReturnValue:
    try:
        return go_to(_import())
    except UserError as error:
        return refusal_in_form(Message("Nothing was imported. %(cause)s", cause=error.message))


def import_counts() -> dict[str, int]:
    """What the home page's address says has come in."""
    return {name: max(0, request.args.get(name, 0, type=int)) for name in moving.COUNTED}


def _download(content: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, mimetype="application/json", headers=headers)


def _import() -> str:
    """Gives the page to go to."""
    if not (upload := request.files.get("file")):
        raise UserError(Message("Choose a file first."))
    content = upload.read()
    root = collection.decode(content)
    if root is None:
        return _import_records(content)
    # Before the games are replayed, so that a file with a fault at its end isn't free.
    _limit(collection.item_count(root), content)
    counts: dict[str, Any] = moving.take_in(database(), owner(), collection.read(root, owner()))
    return url_for("home.page", done="moved", **counts)


def _import_records(content: bytes) -> str:
    records = read_records(io.BytesIO(content))
    _limit(len(records), content)
    ids = moving.take_records(database(), owner(), records)
    if len(ids) == 1:
        return url_for("notebook.page", notebook_id=ids[0])
    return url_for("home.page", done="imported")


def _limit(things: int, content: bytes) -> None:
    limit_new_games(math.ceil(max(things / MOST_RECORDS, len(content) / _BYTES_A_GAME)))
