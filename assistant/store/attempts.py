"""Counts recent attempts for rate limits, in the database so that all server processes share them."""

import sqlite3
import time


def allow(db: sqlite3.Connection, key: str, most: int, seconds: float) -> bool:
    """Count one attempt, unless `most` were already made in the last `seconds`."""
    now = time.time()
    db.execute("DELETE FROM attempts WHERE expires < ?", (now,))
    if db.execute("SELECT count(*) FROM attempts WHERE key = ?", (key,)).fetchone()[0] >= most:
        return False
    db.execute("INSERT INTO attempts VALUES (?, ?)", (key, now + seconds))
    return True
