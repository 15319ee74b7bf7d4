"""Notebooks on disk, each a short history of records for undo and redo."""

import secrets
import sqlite3
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from assistant.language import Message, UserError
from assistant.notebook.history import turn_counts
from assistant.record import Record
from assistant.record.fields import Field
from assistant.store import notes, results
from assistant.store.packing import DAMAGE, pack, unpack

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


class StoredState(NamedTuple):
    """One step of a history. In a shared notebook, `record` is the public log, with its turns' `ids`."""

    record: bytes
    ids: str | None = None
    private: str | None = None

    def read(self) -> Record:
        if self.private is None:
            return unpack(self.record)
        # Most notebooks are never shared, and a phone alone pays for each import.
        from assistant.notebook.sharing.joining import join
        from assistant.store.shared import read_sides

        return join(*read_sides(self)).record


def create(db: sqlite3.Connection, owner: str, record: Record) -> str:
    return create_packed(db, owner, pack(record))


def create_packed(db: sqlite3.Connection, owner: str, packed: bytes) -> str:
    notebook_id, now = secrets.token_hex(8), time.time()
    db.execute("INSERT INTO notebooks VALUES (?, ?, 1, 0, ?, ?)", (notebook_id, owner, now, now))
    db.execute(
        "INSERT INTO notebook_states (notebook, position, record) VALUES (?, 0, ?)", (notebook_id, packed)
    )
    return notebook_id


def ids(db: sqlite3.Connection, owner: str) -> list[str]:
    """The owner's notebooks, the last used first."""
    rows = db.execute("SELECT id FROM notebooks WHERE owner = ? ORDER BY updated DESC", (owner,))
    return [row["id"] for row in rows]


def load(db: sqlite3.Connection, owner: str, notebook_id: str) -> Notebook | None:
    """None for another owner's notebook too. Raises `UnreadableNotebook`."""
    row = db.execute(
        """SELECT version, n.position, updated, record, ids, private,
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
        record = StoredState(row["record"], row["ids"], row["private"]).read()
    except DAMAGE as error:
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
    state = state_at(db, notebook.id, notebook.position + step)
    try:
        return state.read() if state else None
    except DAMAGE:
        return None


def state_at(db: sqlite3.Connection, notebook_id: str, position: int | None = None) -> StoredState | None:
    """With no position, the current one."""
    row = db.execute(
        """SELECT record, ids, private FROM notebook_states s JOIN notebooks n ON n.id = s.notebook
        WHERE n.id = ? AND s.position = coalesce(?, n.position)""",
        (notebook_id, position),
    ).fetchone()
    return StoredState(*row) if row else None


def state_then(
    db: sqlite3.Connection, notebook: Notebook, version: int
) -> tuple[int, bool, StoredState] | None:
    """The last that there was at that version, with its position and whether the notebook's phone made it."""
    row = db.execute(
        """SELECT position, is_own, record, ids, private FROM notebook_states
        WHERE notebook = ? AND position <= ? AND since <= ? ORDER BY position DESC""",
        (notebook.id, notebook.position, version),
    ).fetchone()
    return (row[0], row[1], StoredState(*row[2:])) if row else None


def is_own_step(db: sqlite3.Connection, notebook: Notebook, position: int) -> bool:
    """Whether the notebook's phone made that state, and not the table or a code."""
    query = "SELECT 1 FROM notebook_states WHERE notebook = ? AND position = ? AND is_own"
    return db.execute(query, (notebook.id, position)).fetchone() is not None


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


def save_state(
    db: sqlite3.Connection, notebook_id: str, after: int, state: bytes | StoredState, is_own: bool = True
) -> None:
    """For a record that was packed before the write lock was taken."""
    before, position = state_at(db, notebook_id), after + 1
    state = state if isinstance(state, StoredState) else StoredState(state)
    db.execute(
        "DELETE FROM notebook_states WHERE notebook = ? AND (position >= ? OR position < ?)",
        (notebook_id, position, position - UNDO_STEPS),
    )
    query = "INSERT INTO notebook_states SELECT id, ?, ?, ?, ?, version + 1, ? FROM notebooks WHERE id = ?"
    db.execute(query, (position, *state, is_own, notebook_id))
    _arrive(db, notebook_id, position, before, state)


def start_afresh(db: sqlite3.Connection, notebook: Notebook, state: StoredState) -> None:
    """With nothing to undo."""
    save_state(db, notebook.id, notebook.position, state, is_own=False)
    db.execute(
        "DELETE FROM notebook_states WHERE notebook = ? AND position <= ?", (notebook.id, notebook.position)
    )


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


def is_shut_out(db: sqlite3.Connection, owner: str, notebook_id: str) -> bool:
    query = "SELECT 1 FROM shared_gone WHERE notebook = ? AND owner = ? AND turns IS NULL"
    return db.execute(query, (notebook_id, owner)).fetchone() is not None


def erase(db: sqlite3.Connection, notebook_id: str) -> None:
    """Whoever owns it, and also while its deletion could still be undone."""
    db.execute("DELETE FROM notebooks WHERE id = ?", (notebook_id,))
    notes.delete(db, notebook_id)


def move(db: sqlite3.Connection, notebook_id: str, position: int, last: int | None = None) -> None:
    """The states after the position `last` go."""
    _arrive(db, notebook_id, position, state_at(db, notebook_id), state_at(db, notebook_id, position))
    db.execute("DELETE FROM notebook_states WHERE notebook = ? AND position > ?", (notebook_id, last))


def _arrive(
    db: sqlite3.Connection, notebook_id: str, position: int, old: StoredState | None, new: StoredState | None
) -> None:
    """The result follows, and so do the times of the pencil marks, as turns before them come and go."""
    kept = notes.load(db, notebook_id)
    # Most turns need neither, and at a shared table each seat's record would have to be joined.
    if (
        old
        and new
        and (kept.marked_at or any(b'"accusation"' in zlib.decompress(one.record) for one in (old, new)))
    ):
        before, after = old.read(), new.read()
        results.follow(db, notebook_id, before, after, kept)
        if kept.marked_at:
            notes.save(db, kept.retimed(turn_counts(before, after)), notebook_id)
    db.execute(
        "UPDATE notebooks SET position = ?, version = version + 1, updated = ? WHERE id = ?",
        (position, time.time(), notebook_id),
    )
