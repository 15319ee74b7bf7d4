"""Counts recent attempts for rate limits, in the database so that all server processes share them."""

import time

from assistant.store.database import Database


def count(database: Database, key: str, most: int, seconds: float, times: int = 1) -> float:
    """Counts attempts for `seconds`. With `most` counted already, gives the seconds to wait instead."""
    query = "SELECT expires FROM attempts WHERE key = ? ORDER BY expires DESC LIMIT 1 OFFSET ?"
    with database.write() as db:
        now = time.time()
        if (row := db.execute(query, (key, most - 1)).fetchone()) and row["expires"] > now:
            return float(row["expires"]) - now
        db.execute("DELETE FROM attempts WHERE expires < ?", (now,))
        db.executemany("INSERT INTO attempts VALUES (?, ?)", [(key, now + seconds)] * times)
    return 0.0


def take_back(database: Database, key: str) -> None:
    """Forget the latest attempt."""
    query = "DELETE FROM attempts WHERE rowid = (SELECT max(rowid) FROM attempts WHERE key = ?)"
    with database.write() as db:
        db.execute(query, (key,))
