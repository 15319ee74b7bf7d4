"""Counts recent attempts for rate limits, in the database so that all server processes share them."""

import sqlite3
import time


def wait(db: sqlite3.Connection, key: str, most: int) -> float:
    """The seconds until fewer than `most` attempts are counted under `key`."""
    row = db.execute(
        "SELECT expires FROM attempts WHERE key = ? ORDER BY expires DESC LIMIT 1 OFFSET ?", (key, most - 1)
    ).fetchone()
    return max(0.0, float(row["expires"]) - time.time()) if row else 0.0


def count(db: sqlite3.Connection, key: str, seconds: float) -> None:
    now = time.time()
    db.execute("DELETE FROM attempts WHERE expires < ?", (now,))
    db.execute("INSERT INTO attempts VALUES (?, ?)", (key, now + seconds))


def take_back(db: sqlite3.Connection, key: str) -> None:
    """Forget the latest attempt."""
    db.execute("DELETE FROM attempts WHERE rowid = (SELECT max(rowid) FROM attempts WHERE key = ?)", (key,))
