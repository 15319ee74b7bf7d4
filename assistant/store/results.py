"""Each owner's results. They outlast their games."""

import sqlite3
import time
from dataclasses import astuple

from assistant.game.results import GameResult, notebook_result
from assistant.record import Record
from assistant.sheet.notes import Notes
from assistant.store.database import Database


def add(db: sqlite3.Connection, owner: str, result: GameResult) -> bool:
    """False if that game counts already."""
    query = "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    return db.execute(query, (owner, *astuple(result))).rowcount == 1


def follow(db: sqlite3.Connection, notebook_id: str, before: Record, after: Record, notes: Notes) -> None:
    """Counts a notebook's game as it ends, and takes that back if the ending is undone or corrected."""
    now = time.time()
    old, new = notebook_result(before, notes, now), notebook_result(after, notes, now)
    query = "SELECT owner FROM notebooks WHERE id = ? AND id NOT IN (SELECT notebook FROM examples)"
    if old != new and (owner := db.execute(query, (notebook_id,)).fetchone()) and owner[0]:
        if old:
            db.execute("DELETE FROM results WHERE owner = ? AND deal = ?", (owner[0], old.deal))
        if new:
            add(db, owner[0], new)


def kept(db: sqlite3.Connection, owner: str) -> list[GameResult]:
    """The latest first."""
    rows = db.execute("SELECT * FROM results WHERE owner = ? ORDER BY ended DESC", (owner,))
    return [GameResult(*row[1:]) for row in rows]


def totals(db: sqlite3.Connection, owner: str) -> tuple[int, int]:
    """The games played and won, each once however many people share the device."""
    games, wins = db.execute(
        """SELECT count(DISTINCT deal), count(DISTINCT CASE WHEN solved_in THEN deal END)
        FROM results WHERE owner = ? AND NOT (day AND help = '')""",
        (owner,),
    ).fetchone()
    return games, wins


def clear(database: Database, owner: str) -> None:
    """The days that have been tried stay so."""
    with database.write() as db:
        db.execute("DELETE FROM results WHERE owner = ? AND NOT (day AND help = '')", (owner,))
