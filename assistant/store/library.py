"""A device's shelf: deleting with undo, the example game, what came in a file, and expiry by a host."""

import logging
import sqlite3
import threading
import time
from contextlib import suppress

from assistant.record import Record
from assistant.rosters import NOBODY
from assistant.store import notebooks, tables
from assistant.store.database import Database
from assistant.store.errors import StorageError

DAY_SECONDS = 24 * 3600
UNDO_SECONDS = DAY_SECONDS
SWEEP_SECONDS = 3600
_DOUBLE_TAP_SECONDS = 3
log = logging.getLogger(__name__)


def delete(database: Database, owner: str, notebook_id: str) -> bool:
    """False if the owner has no such notebook. Deleting it twice is harmless."""
    query = "UPDATE notebooks SET owner = ? WHERE id = ? AND owner = ?"
    with database.write() as db:
        if db.execute(query, (NOBODY, notebook_id, owner)).rowcount:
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


def fresh_example(database: Database, owner: str, record: Record) -> str:
    """It takes the place of the earlier ones. One that was made into a game of one's own stays, as that."""
    with database.write() as db:
        for key in examples(db, owner):
            earlier = None
            with suppress(notebooks.UnreadableNotebook):
                earlier = notebooks.load(db, owner, key)
            if not earlier or earlier.shared or earlier.record.setup != record.setup:
                db.execute("DELETE FROM examples WHERE notebook = ?", (key,))
            elif earlier.version == 1 and time.time() - earlier.updated < _DOUBLE_TAP_SECONDS:
                return key
            else:
                notebooks.erase(db, key)
        mark_example(db, key := notebooks.create(db, owner, record))
    return key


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


def begin_import(db: sqlite3.Connection, owner: str) -> None:
    """Only the latest import can be undone."""
    query = "DELETE FROM before_import WHERE table_id IN (SELECT table_id FROM table_devices WHERE owner = ?)"
    db.execute(query, (owner,))


def keep_before_import(db: sqlite3.Connection, key: str) -> None:
    """Kept here, since a move named by the phone would let it roll any dice again."""
    query = "INSERT INTO before_import SELECT id, version + 1, due, seating, game FROM tables WHERE id = ?"
    db.execute(query, (key,))


def undoable_games(db: sqlite3.Connection, owner: str) -> list[str]:
    query = """SELECT id FROM tables JOIN before_import USING (version) JOIN table_devices USING (table_id)
        WHERE id = table_id AND owner = ?"""
    return [row["id"] for row in db.execute(query, (owner,))]


def undo_import(database: Database, owner: str) -> int:
    """Counts the virtual games that went back."""
    query = """UPDATE tables SET version = version + 1, updated = ?, (due, seating, game) =
        (SELECT due, seating, game FROM before_import WHERE table_id = id) WHERE id = ?"""
    with database.write() as db:
        return db.executemany(query, [(time.time(), key) for key in undoable_games(db, owner)]).rowcount


def origin(db: sqlite3.Connection, key: str) -> str | None:
    row = db.execute("SELECT origin FROM arrivals WHERE notebook = ? OR game = ?", (key, key)).fetchone()
    return row["origin"] if row else None


def copies(db: sqlite3.Connection, owner: str) -> set[str]:
    query = """SELECT id FROM notebooks JOIN arrivals ON notebook = id WHERE owner = :owner AND is_copy
        UNION SELECT game FROM table_devices JOIN arrivals ON game = table_id
        WHERE owner = :owner AND is_copy"""
    return {row[0] for row in db.execute(query, {"owner": owner})}


def expire(database: Database, before: float) -> None:
    with database.read() as db:
        # What was imported keeps its age, but is given as long as anything new.
        old = db.execute(
            """SELECT id FROM notebooks LEFT JOIN arrivals ON notebook = id
            WHERE max(updated, coalesce(arrived, 0)) < ?""",
            (before,),
        ).fetchall()
    # One at a time, so that a long sweep holds up nobody's turn.
    for (notebook_id,) in old:
        with database.write() as db:
            query = "SELECT 1 FROM notebooks WHERE id = ? AND updated < ?"
            if db.execute(query, (notebook_id, before)).fetchone():
                notebooks.erase(db, notebook_id)
    with database.write() as db:
        tables.expire(db, before)


def keep_expiring(database: Database, days: int) -> None:
    """Now and every hour, for as long as the process lives."""

    def sweep() -> None:
        while True:
            try:
                expire(database, time.time() - days * DAY_SECONDS)
            except StorageError as error:
                log.error("Old games were not deleted: %s", error)
            time.sleep(SWEEP_SECONDS)

    threading.Thread(target=sweep, daemon=True).start()
