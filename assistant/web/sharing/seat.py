"""One phone's seat at a shared game, and what its pad is told of the table."""

import sqlite3
from dataclasses import dataclass
from typing import Any

from flask import abort, url_for

from assistant.language import Message
from assistant.notebook.sharing.prompts import Option, prompts
from assistant.record import Names
from assistant.rosters import Person
from assistant.store import shared
from assistant.store.notebooks import Notebook
from assistant.store.shared import StoredGame
from assistant.web.context import database
from assistant.web.notebook.access import own_notebook

_TOLD_NEWS = 3
_SAID_BY_THE_PAD = ("insert", "replace", "delete", "ignore", "look", "mend", "size", "away", "undo", "redo")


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
    """`change` is the one that has just led here, if any."""
    game, member, language = seat.stored.game, seat.person.name, names.language
    pages = {
        "next": url_for("setup.new", again=seat.notebook.id),
        "hand": url_for("sharing.page", game_id=seat.stored.id, hand=1),
    }

    def said(words: Message | str) -> str:
        return words if isinstance(words, str) else words.text(language)

    def offered(option: Option) -> dict[str, Any]:
        does = {"open": pages[option.does["open"]]} if "open" in option.does else option.does
        return {"label": said(option.label), "does": does}

    asked = [
        {"topic": one.topic, "text": said(one.text), "options": list(map(offered, one.options)), **one.about}
        for one in prompts(game, seat.person, game.joined(member), names)
    ]
    news = [[one.number, one.texts.get(language, "")] for one in game.news if one.by != member]
    table = {"saw": game.last_id, "prompts": asked, "news": news[-_TOLD_NEWS:], "last": game.last_deed}
    state: dict[str, Any] = {"shared": {**table, "isNews": change is None}}
    if not game.has_logged_last(member):
        # "Wrong asker?" is for the phone whose guess it was. The others correct a turn in the log.
        state["lastQuestion"] = None
    if change and change["action"] not in _SAID_BY_THE_PAD:
        done = game.outcome(member, change["action"], change["id"])
        state["done"] = done and done.text(language)
    return state
