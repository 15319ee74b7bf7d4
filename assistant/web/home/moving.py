"""Moving games between devices: export, import and recovery."""

import io
import math
import time
from dataclasses import asdict
from typing import Any

from flask import Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.language import Message, UserError
from assistant.notebook.exchange import MOST_RECORDS, file_of, read_records
from assistant.store import collection, moving, notes, recovery
from assistant.web.context import database
from assistant.web.device import device_id, owner
from assistant.web.errors import go_to, refusal_in_form
from assistant.web.limits import guessed_right, limit_guesses, limit_new_games
from assistant.web.notebook.access import own_notebook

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


def left_out() -> ResponseReturnValue:
    found = moving.export(database(), owner())[1]
    return render_template("home/left_out.html", left_out=found), 200 if found else 204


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


def show_code() -> str:
    """The code is in no page until it is asked for. With `replace`, it is a new one."""
    replacing = "replace" in request.form
    with database().read() as db:
        code = None if replacing else recovery.current_code(db, owner())
    if code is None:
        limit_new_games()
        if replacing:
            code = recovery.replace_code(database(), owner(), device_id())
        else:
            code = recovery.ensure_code(database(), owner())
    return render_template("home/code.html", code=recovery.grouped(code), replaced=replacing)


def recover() -> ResponseReturnValue:
    code = recovery.cleaned(request.form.get("code", ""))
    if len(code) != recovery.LENGTH:
        return refusal_in_form(
            Message(
                "A recovery code has %(length)s letters and digits, but this has %(count)s.",
                length=recovery.LENGTH,
                count=len(code),
            )
        )
    limit_guesses("recovery")
    if not moving.recover(database(), owner(), device_id(), code):
        return refusal_in_form(Message("This server doesn't know that code. Check it and try again."))
    guessed_right()
    return go_to(url_for("home.page", done="recovered"))
