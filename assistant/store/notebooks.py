"""Notebooks on disk, each a short history of records for undo and redo."""

import secrets
import sqlite3
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.language import Message, UserError
from assistant.notebook.history import turn_counts
from assistant.record import Record
from assistant.record.fields import Field
from assistant.store import notes, results
from assistant.store.packing import pack, unpack

UNDO_STEPS = 100
STEPS = {"undo": -1, "redo": 1}
# These mean "the last step", so they hold only for the version that the phone saw.
NEED_BASE = (*STEPS, "asker", "amend", "mend")


class UnreadableNotebook(UserError):
    def __init__(self) -> None:
        super().__init__(Message("This notebook is damaged and can't be read. Your others are not affected."))


@dataclass(frozen=True)
class Notebook:
    id: str
    record: Record
    version: int
    position: int
    can_undo: bool
    can_redo: bool
    updated: float
    shared: str | None = None  # The id of the shared game that it is one seat of.


def create(db: sqlite3.Connection, owner: str, record: Record) -> str:
    return create_packed(db, owner, pack(record))


def create_packed(db: sqlite3.Connection, owner: str, packed: bytes) -> str:
    notebook_id, now = secrets.token_hex(8), time.time()
    db.execute("INSERT INTO notebooks VALUES (?, ?, 1, 0, ?, ?)", (notebook_id, owner, now, now))
    db.execute("INSERT INTO notebook_states VALUES (?, 0, ?)", (notebook_id, packed))
    return notebook_id


def ids(db: sqlite3.Connection, owner: str) -> list[str]:
    """The owner's notebooks, the last used first."""
    rows = db.execute("SELECT id FROM notebooks WHERE owner = ? ORDER BY updated DESC", (owner,))
    return [row["id"] for row in rows]


def load(db: sqlite3.Connection, owner: str, notebook_id: str) -> Notebook | None:
    """None for another owner's notebook too. Raises `UnreadableNotebook`."""
    row = db.execute(
        """SELECT version, n.position, updated, record,
            (SELECT min(position) FROM notebook_states WHERE notebook = n.id) AS first,
            (SELECT max(position) FROM notebook_states WHERE notebook = n.id) AS last,
            (SELECT game FROM shared_phones WHERE notebook = n.id) AS shared
        FROM notebooks n LEFT JOIN notebook_states s ON s.notebook = n.id AND s.position = n.position
        WHERE id = ? AND owner = ?""",
        (notebook_id, owner),
    ).fetchone()
    if row is None:
        return None
    try:
        record = unpack(row["record"])
    except (zlib.error, ValueError, TypeError, UserError) as error:
        raise UnreadableNotebook from error
    position = row["position"]
    return Notebook(
        notebook_id,
        record,
        row["version"],
        position,
        position > row["first"],
        position < row["last"],
        row["updated"],
        row["shared"],
    )


def neighbour(db: sqlite3.Connection, notebook: Notebook, step: int) -> Record | None:
    """The record that an undo (-1) or a redo (1) leads to, if there is one that can be read."""
    row = db.execute(
        "SELECT record FROM notebook_states WHERE notebook = ? AND position = ?",
        (notebook.id, notebook.position + step),
    ).fetchone()
    try:
        return unpack(row["record"]) if row else None
    except (zlib.error, ValueError, TypeError, UserError):
        return None


def history(db: sqlite3.Connection, notebook: Notebook) -> Iterator[Record]:
    """The other records that undo and redo lead to, the nearest first."""
    steps = (sign * far for far in range(1, UNDO_STEPS + 1) for sign in (-1, 1))
    return (record for step in steps if (record := neighbour(db, notebook, step)))


def version(db: sqlite3.Connection, owner: str, notebook_id: str) -> int | None:
    """Cheap enough to poll, since it reads no record."""
    row = db.execute(
        "SELECT version FROM notebooks WHERE id = ? AND owner = ?", (notebook_id, owner)
    ).fetchone()
    return row["version"] if row else None


def save(db: sqlite3.Connection, notebook: Notebook, record: Record) -> None:
    """Make `record` the current one, as a step that can be undone. `notebook` is from this transaction."""
    save_state(db, notebook.id, notebook.position, pack(record))


def save_state(db: sqlite3.Connection, notebook_id: str, after: int, packed: bytes) -> None:
    """For a record that was packed before the write lock was taken."""
    position = after + 1
    db.execute(
        "DELETE FROM notebook_states WHERE notebook = ? AND (position >= ? OR position < ?)",
        (notebook_id, position, position - UNDO_STEPS),
    )
    db.execute("INSERT INTO notebook_states VALUES (?, ?, ?)", (notebook_id, position, packed))
    move(db, notebook_id, position)


def note_request(db: sqlite3.Connection, notebook: Notebook, request_id: str) -> None:
    """Remember the id of the change that was just carried out."""
    db.execute(
        "INSERT OR IGNORE INTO notebook_requests SELECT id, ?, version FROM notebooks WHERE id = ?",
        (request_id, notebook.id),
    )


def version_after(db: sqlite3.Connection, notebook: Notebook, request_id: str) -> int | None:
    """The version that a change led to. None if it was never carried out."""
    row = db.execute(
        "SELECT version FROM notebook_requests WHERE notebook = ? AND id = ?", (notebook.id, request_id)
    ).fetchone()
    return row["version"] if row else None


def base_of(db: sqlite3.Connection, notebook: Notebook, change: Field) -> int | None:
    """The version that it rests on. It may name instead a change that was still waiting on the phone."""
    base = change.key("base")
    return version_after(db, notebook, base.value) if isinstance(base.value, str) else base.count()


def erase(db: sqlite3.Connection, notebook_id: str) -> None:
    """Whoever owns it, and also while its deletion could still be undone."""
    db.execute("DELETE FROM notebooks WHERE id = ?", (notebook_id,))
    notes.delete(db, notebook_id)


def move(db: sqlite3.Connection, notebook_id: str, position: int) -> None:
    """The result follows, and so do the times of the pencil marks, as turns before them come and go."""
    rows = db.execute(
        """SELECT record FROM notebook_states s JOIN notebooks n ON n.id = s.notebook
        WHERE n.id = ? AND s.position IN (n.position, ?) ORDER BY s.position != n.position""",
        (notebook_id, position),
    ).fetchall()
    if len(rows) == 2:
        before, after = (unpack(row["record"]) for row in rows)
        results.follow(db, notebook_id, before, after, kept := notes.load(db, notebook_id))
        if kept.marked_at:
            notes.save(db, kept.retimed(turn_counts(before, after)), notebook_id)
    db.execute(
        "UPDATE notebooks SET position = ?, version = version + 1, updated = ? WHERE id = ?",
        (position, time.time(), notebook_id),
    )
