"""Exporting and importing: one notebook, or all that a device has."""

import io
import math
import time
from dataclasses import asdict
from typing import Any

from flask import Response, render_template, request, url_for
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
    content, _ = moving.export(database(), owner())
    return _download(content, f"casefile-everything-{time.strftime('%Y-%m-%d')}.json")


def left_out() -> str:
    return render_template("home/left_out.html", left_out=moving.export(database(), owner())[1])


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
    if root := collection.decode(content):
        # Before the games are replayed, so that a file with a fault at its end isn't free.
        _limit(collection.item_count(root), content)
        incoming = collection.read(root, owner())
    else:
        incoming = moving.of_records(read_records(io.BytesIO(content)))
        _limit(len(incoming.items), content)
    counts, keys = moving.take_in(database(), owner(), incoming)
    notebook_id = keys[0] if root is None and len(keys) == 1 else None
    if notebook_id and counts["notebook"]:
        return url_for("notebook.page", notebook_id=notebook_id)
    values: dict[str, Any] = {"done": "moved", "imported": notebook_id, **counts}
    return url_for("home.page", **values)


def _limit(things: int, content: bytes) -> None:
    limit_new_games(math.ceil(max(things / MOST_RECORDS, len(content) / _BYTES_A_GAME)))
