"""The home page: this device's notebooks, the example game, and export, import and recovery."""

import io
import json
import math
import sqlite3
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from assistant.language import Message, UserError
from assistant.notebook.exchange import MOST_RECORDS, file_of, read_records
from assistant.record import parse_record
from assistant.record.deck import Deck
from assistant.store import collection, decks, import_export, library, notebooks, notes, recovery
from assistant.store.notebooks import UnreadableNotebook
from assistant.web.context import database
from assistant.web.device import device_id, guessed_right, limit_guesses, limit_new_games, owner
from assistant.web.errors import go_to, refusal_in_form
from assistant.web.links import qr_svg, shareable
from assistant.web.notebook.access import own_notebook
from assistant.web.preferences import language, names_of

EXAMPLE = Path(__file__).with_name("example.json")
PAGE_SIZE = 10
# So much of a file, or MOST_RECORDS things in it, counts as one new game.
_BYTES_A_GAME = 100_000

blueprint = Blueprint("home", __name__)


@dataclass(frozen=True)
class Summary:
    # Empty if nobody is named.
    players: str
    # Or the title of a deck of one's own, which may have none.
    edition: str
    turns: int
    solved: bool
    minutes_old: int
    is_example: bool
    seats: int


@blueprint.get("/")
def page() -> str:
    library.erase_expired(database())
    deleted = request.args.get("deleted", "")
    with database().read() as db:
        ids, examples = notebooks.ids(db, owner()), library.examples(db, owner())
        skip = request.args.get("skip", 0, type=int)
        skip = skip if 0 <= skip < len(ids) else 0
        listed = {key: _summary(db, key, key in examples) for key in ids[skip : skip + PAGE_SIZE]}
        copies = library.copies(db, owner())
        can_undo = library.is_deleted(db, owner(), deleted)
        undoable = len(library.undoable_games(db, owner()))
    # A game of one's own comes before the example.
    readable = {key: summary for key, summary in listed.items() if summary and not skip}
    latest = min(readable, key=examples.__contains__, default=None)
    return render_template(
        "home/page.html",
        listed=listed,
        latest=latest if latest and not readable[latest].solved else None,
        newer=max(0, skip - PAGE_SIZE) if skip else None,
        older=skip + PAGE_SIZE if skip + PAGE_SIZE < len(ids) else None,
        deleted=can_undo and deleted,
        done=request.args.get("done"),
        address=shareable(),
        qr_svg=qr_svg,
        counts={name: max(0, request.args.get(name, 0, type=int)) for name in import_export.COUNTED},
        imported=next((key for key in ids if key == request.args.get("imported")), None),
        copies=copies,
        undoable=undoable,
        most_bytes=collection.MOST_BYTES,
    )


@blueprint.post("/notebooks/example")
def example() -> Response:
    limit_new_games()
    notebook_id = library.fresh_example(database(), owner(), parse_record(json.loads(EXAMPLE.read_bytes())))
    return redirect(url_for("notebook.page", notebook_id=notebook_id), 303)


@blueprint.post("/notebooks/<notebook_id>/delete")
def delete(notebook_id: str) -> Response:
    if not library.delete(database(), owner(), notebook_id):
        abort(404)
    return redirect(url_for("home.page", deleted=notebook_id, _anchor="notebooks"), 303)


@blueprint.post("/notebooks/<notebook_id>/restore")
def restore(notebook_id: str) -> Response:
    if not library.restore(database(), owner(), notebook_id):
        abort(404)
    return redirect(url_for("home.page", _anchor="notebooks"), 303)


def _summary(db: sqlite3.Connection, notebook_id: str, is_example: bool) -> Summary | None:
    """None for a damaged notebook."""
    try:
        notebook = notebooks.load(db, owner(), notebook_id) or abort(404)
    except UnreadableNotebook:
        return None
    record, names = notebook.record, names_of(notebook.record)
    return Summary(
        names.all_of(map(names.brief, record.seats)) if any(player.name for player in record.players) else "",
        _deck_title(db, Deck.of(record)),
        max(record.turn_numbers, default=0),
        record.solved,
        max(0, int(time.time() - notebook.updated) // 60),
        is_example,
        len(record.players),
    )


def _deck_title(db: sqlite3.Connection, deck: Deck) -> str:
    if deck.title:
        return deck.title
    printed = Deck.printed(deck.edition_id)
    if deck != replace(printed, printing=deck.printing):
        # An older notebook doesn't hold its deck's title.
        for kept in decks.kept(db, owner()).values():
            if replace(kept.deck, printing=deck.printing) == deck:
                return kept.title
    return deck.edition.title(language()) if set(deck.cards) == set(printed.cards) else ""


@blueprint.get("/notebooks/<notebook_id>/export")
def export(notebook_id: str) -> Response:
    with database().read() as db:
        notebook = own_notebook(db, notebook_id)
        kept = {key: value for key, value in asdict(notes.load(db, notebook_id)).items() if value}
    name = f"casefile-{time.strftime('%Y-%m-%d', time.localtime(notebook.updated))}-{notebook.id[:4]}.json"
    return _download(file_of(notebook.record, kept), name)


@blueprint.get("/export")
def export_everything() -> Response:
    content, _ = import_export.export(database(), owner())
    return _download(content, f"casefile-everything-{time.strftime('%Y-%m-%d')}.json")


@blueprint.get("/export/left-out")
def left_out() -> ResponseReturnValue:
    found = import_export.export(database(), owner())[1]
    return render_template("home/left_out.html", left_out=found), 200 if found else 204


@blueprint.post("/notebooks/import")
def import_file() -> ResponseReturnValue:
    try:
        return go_to(_import())
    except UserError as error:
        return refusal_in_form(Message("Nothing was imported. %(cause)s", cause=error.message))


@blueprint.post("/notebooks/import/undo")
def undo_import() -> Response:
    if not (count := library.undo_import(database(), owner())):
        raise UserError(Message("The game has changed since the import, so it stays as it is."))
    return go_to(url_for("home.page", done="undone", game=count))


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
        incoming = import_export.of_records(read_records(io.BytesIO(content)))
        _limit(len(incoming.items), content)
    counts, keys = import_export.take_in(database(), owner(), incoming)
    notebook_id = keys[0] if root is None and len(keys) == 1 else None
    if notebook_id and counts["notebook"]:
        return url_for("notebook.page", notebook_id=notebook_id)
    values: dict[str, Any] = {"done": "moved", "imported": notebook_id, **counts}
    return url_for("home.page", **values)


def _limit(things: int, content: bytes) -> None:
    limit_new_games(math.ceil(max(things / MOST_RECORDS, len(content) / _BYTES_A_GAME)))


@blueprint.post("/recovery/code")
def show_secret() -> str:
    """The code is in no page until it is asked for. With `replace`, it is a new one."""
    replacing = "replace" in request.form
    with database().read() as db:
        code = None if replacing else recovery.current_secret(db, owner())
    if code is None:
        limit_new_games()
        if replacing:
            code = recovery.replace_secret(database(), owner(), device_id())
        else:
            code = recovery.ensure_secret(database(), owner())
    return render_template("home/code.html", code=recovery.grouped(code), replaced=replacing)


@blueprint.post("/recovery")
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
    if not import_export.recover(database(), owner(), device_id(), code):
        return refusal_in_form(Message("This server doesn't know that code. Check it and try again."))
    guessed_right()
    return go_to(url_for("home.page", done="recovered"))
