"""Each owner's results in virtual games."""

import sqlite3
from dataclasses import astuple

from assistant.game.results import GameResult
from assistant.store.database import Database


def add(db: sqlite3.Connection, owner: str, result: GameResult) -> bool:
    """False if that game counts already."""
    query = "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)"
    return db.execute(query, (owner, *astuple(result))).rowcount == 1


def kept(db: sqlite3.Connection, owner: str) -> list[GameResult]:
    """The latest first."""
    query = "SELECT deal, name, game, dice, solved_in, ended FROM results WHERE owner = ? ORDER BY ended DESC"
    return [GameResult(*row) for row in db.execute(query, (owner,))]


def totals(db: sqlite3.Connection, owner: str) -> tuple[int, int]:
    """The games played and won, each once however many people share the device."""
    games, wins = db.execute(
        """SELECT count(DISTINCT deal), count(DISTINCT CASE WHEN solved_in THEN deal END)
        FROM results WHERE owner = ?""",
        (owner,),
    ).fetchone()
    return games, wins


def clear(database: Database, owner: str) -> None:
    with database.write() as db:
        db.execute("DELETE FROM results WHERE owner = ?", (owner,))
