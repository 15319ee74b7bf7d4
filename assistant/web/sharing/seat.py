"""One phone's seat at a shared game, and what its pad is told of the table."""

import sqlite3
from dataclasses import dataclass
from typing import Any

from flask import abort, url_for

from assistant.notebook.sharing import prompts
from assistant.record import Names
from assistant.rosters import Person
from assistant.store import shared
from assistant.store.notebooks import Notebook
from assistant.store.shared import StoredGame
from assistant.web.context import database
from assistant.web.notebook.access import own_notebook


@dataclass(frozen=True)
class OwnSeat:
    notebook: Notebook
    stored: StoredGame
    person: Person


def seat_of(db: sqlite3.Connection, notebook: Notebook) -> OwnSeat | None:
    """`notebook` is from this transaction."""
    stored = shared.load(db, notebook.shared) if notebook.shared else None
    berth = stored and stored.berth_of(notebook.id)
    return OwnSeat(notebook, stored, stored.game.roster.person(berth.number)) if stored and berth else None


def read_seat(notebook_id: str) -> OwnSeat:
    with database().read() as db:
        return seat_of(db, own_notebook(db, notebook_id)) or abort(404)


def pad_state(seat: OwnSeat, names: Names, change: dict[str, Any] | None) -> dict[str, Any]:
    pages = {
        "next": url_for("setup.new", again=seat.notebook.id),
        "hand": url_for("sharing.page", game_id=seat.stored.id, hand=1),
    }
    return prompts.pad_state(seat.stored.game, seat.person, names, pages, change)
