"""A device's shelf of notebooks: deleting with undo, and its copy of the example game."""

import sqlite3
import time

from assistant.store import notebooks

UNDO_SECONDS = 24 * 3600
_NOBODY = ""


def delete(db: sqlite3.Connection, owner: str, notebook_id: str) -> bool:
    """False if the owner has no such notebook. Deleting it twice is harmless."""
    query = "UPDATE notebooks SET owner = ? WHERE id = ? AND owner = ?"
    if db.execute(query, (_NOBODY, notebook_id, owner)).rowcount:
        db.execute("INSERT INTO deleted_notebooks VALUES (?, ?, ?)", (notebook_id, owner, time.time()))
    return is_deleted(db, owner, notebook_id)


def restore(db: sqlite3.Connection, owner: str, notebook_id: str) -> bool:
    """False if the owner has no such notebook. Restoring it twice is harmless."""
    query = "DELETE FROM deleted_notebooks WHERE notebook = ? AND owner = ?"
    if db.execute(query, (notebook_id, owner)).rowcount:
        db.execute("UPDATE notebooks SET owner = ? WHERE id = ?", (owner, notebook_id))
    return notebook_id in notebooks.ids(db, owner)


def is_deleted(db: sqlite3.Connection, owner: str, notebook_id: str) -> bool:
    query = "SELECT 1 FROM deleted_notebooks WHERE notebook = ? AND owner = ?"
    return db.execute(query, (notebook_id, owner)).fetchone() is not None


def has_expired(db: sqlite3.Connection) -> bool:
    """Whether `erase_expired` has anything to do."""
    query = (
        "SELECT 1 FROM deleted_notebooks WHERE deleted < :due UNION SELECT 1 FROM decks WHERE deleted < :due"
    )
    return db.execute(query, {"due": time.time() - UNDO_SECONDS}).fetchone() is not None


def erase_expired(db: sqlite3.Connection) -> None:
    """Erase the notebooks and decks whose deletion can no longer be undone."""
    due = (time.time() - UNDO_SECONDS,)
    for row in db.execute("SELECT notebook FROM deleted_notebooks WHERE deleted < ?", due).fetchall():
        notebooks.delete(db, _NOBODY, row["notebook"])
    db.execute("DELETE FROM decks WHERE deleted < ?", due)


def examples(db: sqlite3.Connection, owner: str) -> list[str]:
    query = "SELECT id FROM notebooks JOIN examples ON notebook = id WHERE owner = ? ORDER BY updated DESC"
    return [row["id"] for row in db.execute(query, (owner,))]


def mark_example(db: sqlite3.Connection, notebook_id: str) -> None:
    db.execute("INSERT INTO examples VALUES (?)", (notebook_id,))
