"""A device's shelf: deleting with undo, its copy of the example game, and what came in a file."""

import sqlite3
import time
from contextlib import suppress

from assistant.record import Record
from assistant.store import notebooks
from assistant.store.database import Database
from assistant.store.errors import StorageError

UNDO_SECONDS = 24 * 3600
_NOBODY = ""


def delete(database: Database, owner: str, notebook_id: str) -> bool:
    """False if the owner has no such notebook. Deleting it twice is harmless."""
    query = "UPDATE notebooks SET owner = ? WHERE id = ? AND owner = ?"
    with database.write() as db:
        if db.execute(query, (_NOBODY, notebook_id, owner)).rowcount:
            db.execute("INSERT INTO deleted_notebooks VALUES (?, ?, ?)", (notebook_id, owner, time.time()))
        return is_deleted(db, owner, notebook_id)


def restore(database: Database, owner: str, notebook_id: str) -> bool:
    """False if the owner has no such notebook. Restoring it twice is harmless."""
    query = "DELETE FROM deleted_notebooks WHERE notebook = ? AND owner = ?"
    with database.write() as db:
        if db.execute(query, (notebook_id, owner)).rowcount:
            db.execute("UPDATE notebooks SET owner = ? WHERE id = ?", (owner, notebook_id))
        return notebook_id in notebooks.ids(db, owner)


def is_deleted(db: sqlite3.Connection, owner: str, notebook_id: str) -> bool:
    query = "SELECT 1 FROM deleted_notebooks WHERE notebook = ? AND owner = ?"
    return db.execute(query, (notebook_id, owner)).fetchone() is not None


def erase_expired(database: Database) -> None:
    """Erase the notebooks and decks whose deletion can no longer be undone."""
    due = {"due": time.time() - UNDO_SECONDS}
    expired = "SELECT notebook FROM deleted_notebooks WHERE deleted < :due"
    with database.read() as db:
        if not db.execute(f"{expired} UNION SELECT id FROM decks WHERE deleted < :due", due).fetchone():
            return
    # A full disk mustn't keep anyone from their notebooks. The next visit tries again.
    with suppress(StorageError), database.write() as db:
        for row in db.execute(expired, due).fetchall():
            notebooks.erase(db, row["notebook"])
        db.execute("DELETE FROM decks WHERE deleted < :due", due)


def examples(db: sqlite3.Connection, owner: str) -> list[str]:
    query = "SELECT id FROM notebooks JOIN examples ON notebook = id WHERE owner = ? ORDER BY updated DESC"
    return [row["id"] for row in db.execute(query, (owner,))]


def mark_example(db: sqlite3.Connection, notebook_id: str) -> None:
    db.execute("INSERT INTO examples VALUES (?)", (notebook_id,))


def readable_example(db: sqlite3.Connection, owner: str) -> str | None:
    for notebook_id in examples(db, owner):
        with suppress(notebooks.UnreadableNotebook):
            notebooks.load(db, owner, notebook_id)
            return notebook_id
    return None


def ensure_example(database: Database, owner: str, record: Record) -> str:
    """A double tap makes only one."""
    with database.write() as db:
        if (notebook_id := readable_example(db, owner)) is None:
            notebook_id = notebooks.create(db, owner, record)
            mark_example(db, notebook_id)
    return notebook_id


def last_used(db: sqlite3.Connection, owner: str) -> list[tuple[str, str, float]]:
    """The id, kind and time of the owner's notebooks and tables, the latest first."""
    query = """SELECT id, 'notebook', updated FROM notebooks WHERE owner = :owner
        UNION SELECT id, 'game', updated FROM tables JOIN table_devices ON table_id = id WHERE owner = :owner
        ORDER BY 3 DESC"""
    return list(map(tuple, db.execute(query, {"owner": owner})))


def note_arrival(
    db: sqlite3.Connection, kind: str, key: str, origin: str, is_copy: bool, updated: float
) -> None:
    """A notebook or a game that came in a file keeps its id and its age. The other clock may be ahead."""
    query = f"INSERT OR REPLACE INTO arrivals ({kind}, arrived, origin, is_copy) VALUES (?, ?, ?, ?)"
    db.execute(query, (key, now := time.time(), origin, is_copy))
    table = "notebooks" if kind == "notebook" else "tables"
    db.execute(f"UPDATE {table} SET updated = ? WHERE id = ?", (max(0, min(updated, now)), key))


def origin(db: sqlite3.Connection, key: str) -> str | None:
    row = db.execute("SELECT origin FROM arrivals WHERE notebook = ? OR game = ?", (key, key)).fetchone()
    return row["origin"] if row else None


def copies(db: sqlite3.Connection, owner: str) -> set[str]:
    query = """SELECT id FROM notebooks JOIN arrivals ON notebook = id WHERE owner = :owner AND is_copy
        UNION SELECT game FROM table_devices JOIN arrivals ON game = table_id
        WHERE owner = :owner AND is_copy"""
    return {row[0] for row in db.execute(query, {"owner": owner})}
