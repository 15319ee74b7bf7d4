"""The home page with this device's notebooks, deleting one, and the example game."""

import json
import sqlite3
import time
from dataclasses import dataclass, replace
from pathlib import Path

from flask import abort, redirect, render_template, request, url_for
from werkzeug import Response

from assistant.record import parse_record
from assistant.record.deck import Deck
from assistant.store import collection, decks, library, notebooks
from assistant.store.notebooks import UnreadableNotebook
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.home.moving import import_counts
from assistant.web.limits import limit_new_games
from assistant.web.links import qr_svg, shareable
from assistant.web.preferences import language, names_of

EXAMPLE = Path(__file__).with_name("example.json")
PAGE_SIZE = 10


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
    return render_template(
        "home/page.html",
        listed=listed,
        latest=None if skip else next((key for key, summary in listed.items() if summary), None),
        newer=max(0, skip - PAGE_SIZE) if skip else None,
        older=skip + PAGE_SIZE if skip + PAGE_SIZE < len(ids) else None,
        deleted=can_undo and deleted,
        done=request.args.get("done"),
        address=shareable(),
        qr_svg=qr_svg,
        counts=import_counts(),
        imported=next((key for key in ids if key == request.args.get("imported")), None),
        copies=copies,
        most_bytes=collection.MOST_BYTES,
    )


def example() -> Response:
    """This device's copy of the example game, made at the first tap."""
    with database().read() as db:
        notebook_id = library.readable_example(db, owner())
    if notebook_id is None:
        limit_new_games()
        record = parse_record(json.loads(EXAMPLE.read_bytes()))
        notebook_id = library.ensure_example(database(), owner(), record)
    return redirect(url_for("notebook.page", notebook_id=notebook_id), 303)


def delete(notebook_id: str) -> Response:
    if not library.delete(database(), owner(), notebook_id):
        abort(404)
    return redirect(url_for("home.page", deleted=notebook_id, _anchor="notebooks"), 303)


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
        names.all_of(names.players(record.seats)) if any(player.name for player in record.players) else "",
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
