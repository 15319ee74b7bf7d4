"""What is remembered of the things that came from another device, and the ages that they keep."""

import json
import sqlite3
import time
from typing import Any, Literal

Kind = Literal["deck", "notebook", "game"]

_DATED = {"notebook": "notebooks", "game": "tables"}
_OWNED = """SELECT id, version FROM notebooks WHERE owner = :owner
    UNION ALL SELECT id, version FROM tables JOIN table_devices ON table_id = id
        WHERE owner = :owner AND code IS NULL
    UNION ALL SELECT id, title || deck FROM decks WHERE owner = :owner AND deleted IS NULL"""


def history(db: sqlite3.Connection, kind: Kind, key: str) -> Any:
    """Raises ValueError if it is damaged."""
    row = db.execute(f"SELECT history FROM arrivals WHERE {kind} = ?", (key,)).fetchone()
    return json.loads(row["history"]) if row else []


def note(db: sqlite3.Connection, kind: Kind, key: str, versions: object, updated: float) -> None:
    now = time.time()
    query = f"INSERT OR REPLACE INTO arrivals ({kind}, arrived, history) VALUES (?, ?, ?)"
    db.execute(query, (key, now, json.dumps(versions)))
    if kind in _DATED:
        # The other device's clock may be ahead.
        db.execute(f"UPDATE {_DATED[kind]} SET updated = ? WHERE id = ?", (min(updated, now), key))


def last_used(db: sqlite3.Connection, owner: str) -> list[tuple[str, Kind, float]]:
    """The id, kind and time of the owner's notebooks and tables, the latest first."""
    rows = db.execute(
        """SELECT id, 'notebook', updated FROM notebooks WHERE owner = :owner
        UNION SELECT id, 'game', updated FROM tables JOIN table_devices ON table_id = id WHERE owner = :owner
        ORDER BY 3 DESC""",
        {"owner": owner},
    )
    return list(map(tuple, rows))


def snapshot(db: sqlite3.Connection, owner: str) -> set[tuple[object, ...]]:
    """Differs after any change to the owner's notebooks, decks, solo games or notes. It reads no game."""
    rows = db.execute(f"SELECT * FROM ({_OWNED}) LEFT JOIN sheet_notes ON game = id", {"owner": owner})
    return set(map(tuple, rows))
