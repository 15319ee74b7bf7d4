"""The set-up form's two uses at a shared table: correcting this game, and beginning the next."""

import sqlite3

from assistant.language import Message, UserError
from assistant.record import Record
from assistant.record.setup_draft import SetupDraft
from assistant.service import sharing
from assistant.sharing import setup
from assistant.sharing.game import SharedGame
from assistant.store import notebooks, shared
from assistant.store.notebooks import Notebook
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.sharing.door import way_on
from assistant.web.sharing.seat import read_seat, seat_of


def correctable(notebook_id: str) -> Record:
    seat = read_seat(notebook_id)
    return setup.correctable(seat.stored.game, seat.person.name)


def save(notebook_id: str, before: Record, after: Record, draft: SetupDraft) -> None:
    seat = read_seat(notebook_id)

    def corrected(game: SharedGame) -> SharedGame:
        member = game.roster.person(seat.person.id).name
        if setup.correctable(game, member) != before:
            raise UserError(Message("The notebook had changed in the meantime, so this was not done."))
        return setup.corrected(game, member, after, draft)

    sharing.change_game(database(), owner(), seat.stored.id, corrected)


def next_game_url(db: sqlite3.Connection, notebook: Notebook) -> str | None:
    """If somebody at the table has begun it."""
    seat = seat_of(db, notebook)
    later = seat and seat.stored.game.next_game and shared.load(db, seat.stored.game.next_game)
    return way_on(seat.stored, later) if seat and later else None


def begin_next(db: sqlite3.Connection, notebook: Notebook, record: Record, draft: SetupDraft) -> str:
    """The id of this phone's notebook in it."""
    if seat := seat_of(db, notebook):
        return sharing.create_next(db, owner(), seat.stored, record, draft)
    return notebooks.create(db, owner(), record)
