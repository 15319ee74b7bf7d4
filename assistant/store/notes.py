"""A sheet's notes on disk. They lie beside the record, so no deduction can see them."""

import json
import sqlite3
from collections.abc import Callable

from assistant.sheet.notes import Notes
from assistant.store.database import Database

# A notebook has one sheet, wherever its writer sits.
NOTEBOOK_SEAT = -1


def load(db: sqlite3.Connection, game: str, seat: int = NOTEBOOK_SEAT) -> Notes:
    row = db.execute("SELECT * FROM sheet_notes WHERE game = ? AND seat = ?", (game, seat)).fetchone()
    if row is None:
        return Notes()
    return Notes(row["help"], json.loads(row["marks"]), json.loads(row["marked_at"]), row["most_help"])


def save(db: sqlite3.Connection, notes: Notes, game: str, seat: int = NOTEBOOK_SEAT) -> None:
    db.execute(
        "INSERT OR REPLACE INTO sheet_notes VALUES (?, ?, ?, ?, ?, ?)",
        (game, seat, notes.help, json.dumps(notes.marks), json.dumps(notes.marked_at), notes.most_help),
    )


def change(database: Database, how: Callable[[Notes], Notes], game: str, seat: int = NOTEBOOK_SEAT) -> None:
    with database.write() as db:
        save(db, how(load(db, game, seat)), game, seat)


def move(db: sqlite3.Connection, game: str, to: str) -> None:
    delete(db, to)
    db.execute("UPDATE sheet_notes SET game = ? WHERE game = ?", (to, game))


def delete(db: sqlite3.Connection, game: str) -> None:
    db.execute("DELETE FROM sheet_notes WHERE game = ?", (game,))
