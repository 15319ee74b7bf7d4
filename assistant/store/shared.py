"""Shared games on disk. A seat's notebook holds its joined record, with the two sides kept beside it."""

import json
import secrets
import sqlite3
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace

from assistant.language import UserError
from assistant.notebook.sharing.game import Memo, SharedGame
from assistant.notebook.sharing.private import PrivatePart
from assistant.notebook.sharing.public import PublicLog
from assistant.record.fields import compact
from assistant.rosters import Claim, Person
from assistant.store import invitations, notebooks
from assistant.store.notebooks import Notebook, UnreadableNotebook
from assistant.store.shared_format import (
    private_text,
    read_memo,
    read_private,
    read_public,
    read_state,
    state_text,
)

_DAMAGE = (zlib.error, ValueError, TypeError, KeyError, UserError)


@dataclass(frozen=True)
class Berth:
    """A phone's place at a shared game, with how its notebook stands."""

    number: int
    owner: str
    notebook: str | None
    version: int
    position: int
    stepped: int
    shifted: int
    is_own_step: bool
    record: bytes | None


@dataclass(frozen=True)
class StoredGame:
    id: str
    code: str | None
    revision: int
    log: bytes
    game: SharedGame
    berths: Mapping[int, Berth]

    def berth_of(self, notebook_id: str) -> Berth | None:
        return next((berth for berth in self.berths.values() if berth.notebook == notebook_id), None)

    def member_of(self, berth: Berth) -> str:
        return self.game.roster.person(berth.number).name


@dataclass(frozen=True)
class Sides:
    """One state of a shared notebook, ready to be stored."""

    record: bytes
    log: bytes
    public: PublicLog
    part: PrivatePart


def create(db: sqlite3.Connection, game: SharedGame, log: bytes, code: str | None = None) -> str:
    game_id = secrets.token_hex(10)
    db.execute("UPDATE shared_games SET code = NULL WHERE code = ?", (code,))
    row = (game_id, code or invitations.free(db), log, state_text(game))
    db.execute("INSERT INTO shared_games VALUES (?, ?, 0, ?, ?)", row)
    _add_phones(db, game_id, game)
    return game_id


def load(db: sqlite3.Connection, game_id: str) -> StoredGame | None:
    """Raises `UnreadableNotebook`."""
    row = db.execute("SELECT * FROM shared_games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return None
    phones = _phones(db, game_id)
    try:
        game = read_state(row["log"], row["state"], {one["number"]: one["owner"] for one in phones})
        names = {person.id: person.name for person in game.roster.people}
        seated = [(names[one["number"]], one) for one in phones if one["notebook"]]
        parts = {name: read_private(one["private"]) for name, one in seated}
        game = replace(game, parts=parts, memos={name: read_memo(one["memo"]) for name, one in seated})
    except _DAMAGE as error:
        raise UnreadableNotebook from error
    return StoredGame(game_id, row["code"], row["revision"], row["log"], game, _berths(phones))


def is_disputed(db: sqlite3.Connection, game_id: str) -> bool:
    query = "SELECT 1 FROM shared_games WHERE id = ? AND json_array_length(state, '$.rivals')"
    return db.execute(query, (game_id,)).fetchone() is not None


def is_current(db: sqlite3.Connection, stored: StoredGame) -> bool:
    """Recovery changes owners, and expiry erases notebooks, without raising the revision."""
    query = "SELECT 1 FROM shared_games WHERE id = ? AND revision = ?"
    is_same = db.execute(query, (stored.id, stored.revision)).fetchone() is not None
    return is_same and _berths(_phones(db, stored.id)) == stored.berths


def save(db: sqlite3.Connection, stored: StoredGame, game: SharedGame, log: bytes) -> None:
    """The game and its newest phones, but not their notebooks."""
    query = "UPDATE shared_games SET revision = revision + 1, log = ?, state = ? WHERE id = ?"
    db.execute(query, (log, state_text(game), stored.id))
    if stored.code and game.roster.invitation != stored.game.roster.invitation:
        db.execute("UPDATE shared_games SET code = ? WHERE id = ?", (invitations.free(db), stored.id))
    if game.roster != stored.game.roster:
        _add_phones(db, stored.id, game)


def numbers(game: SharedGame) -> set[int]:
    return {one.id for one in _members(game)}


def unlink(db: sqlite3.Connection, game_id: str, berth: Berth) -> None:
    """Its notebook is then an ordinary one. The game goes with its last notebook."""
    db.execute("DELETE FROM shared_states WHERE notebook = ?", (berth.notebook,))
    db.execute("DELETE FROM shared_phones WHERE game = ? AND number = ?", (game_id, berth.number))
    touch(db, berth)


def link(
    db: sqlite3.Connection, game_id: str, number: int, notebook: Notebook, sides: Sides, memo: Memo
) -> None:
    """The notebook's history starts afresh, as what came before was joined of nothing."""
    db.execute("DELETE FROM notebook_states WHERE notebook = ?", (notebook.id,))
    notebooks.save_state(db, notebook.id, notebook.position, sides.record)
    _add_state(db, notebook.id, notebook.position + 1, sides, is_own=False)
    query = "UPDATE shared_phones SET notebook = ?, memo = ? WHERE game = ? AND number = ?"
    db.execute(query, (notebook.id, compact(memo), game_id, number))


def add_step(db: sqlite3.Connection, berth: Berth, sides: Sides, is_own: bool, only_adds: bool) -> None:
    assert berth.notebook
    notebooks.save_state(db, berth.notebook, berth.position, sides.record)
    _add_state(db, berth.notebook, berth.position + 1, sides, is_own)
    _note_step(db, berth, only_adds)


def take_step(db: sqlite3.Connection, berth: Berth, step: int) -> None:
    """An undo (-1) or a redo (1)."""
    assert berth.notebook
    notebooks.move(db, berth.notebook, berth.position + step)
    _note_step(db, berth, only_adds=False)


def neighbour(db: sqlite3.Connection, berth: Berth, step: int) -> tuple[PublicLog, PrivatePart] | None:
    query = "SELECT * FROM shared_states WHERE notebook = ? AND position = ?"
    row = db.execute(query, (berth.notebook, berth.position + step)).fetchone()
    try:
        return row and (read_public(row["log"], tuple(json.loads(row["ids"]))), read_private(row["private"]))
    except _DAMAGE as error:
        raise UnreadableNotebook from error


def touch(db: sqlite3.Connection, berth: Berth) -> None:
    """So that its page asks again, though the record is the same."""
    db.execute("UPDATE notebooks SET version = version + 1 WHERE id = ?", (berth.notebook,))


def save_memo(db: sqlite3.Connection, berth: Berth, memo: Memo) -> None:
    db.execute("UPDATE shared_phones SET memo = ? WHERE notebook = ?", (compact(memo), berth.notebook))


def _phones(db: sqlite3.Connection, game_id: str) -> list[sqlite3.Row]:
    return db.execute(
        """SELECT number, p.owner, p.notebook, coalesce(version, 0), coalesce(n.position, 0),
            stepped, shifted, coalesce(is_own, 0), record, memo, private
        FROM shared_phones p LEFT JOIN notebooks n ON n.id = p.notebook
        LEFT JOIN shared_states s ON s.notebook = n.id AND s.position = n.position
        LEFT JOIN notebook_states r ON r.notebook = n.id AND r.position = n.position
        WHERE game = ?""",
        (game_id,),
    ).fetchall()


def _berths(phones: list[sqlite3.Row]) -> dict[int, Berth]:
    return {row["number"]: Berth(*row[:-2]) for row in phones}


def _members(game: SharedGame) -> tuple[Person | Claim, ...]:
    return (*game.roster.people, *game.roster.claims, *game.removed)


def _add_phones(db: sqlite3.Connection, game_id: str, game: SharedGame) -> None:
    rows = [(game_id, one.id, one.owner) for one in _members(game)]
    db.executemany("INSERT OR IGNORE INTO shared_phones (game, number, owner) VALUES (?, ?, ?)", rows)


def _add_state(db: sqlite3.Connection, notebook_id: str, position: int, sides: Sides, is_own: bool) -> None:
    row = (notebook_id, position, sides.log, compact(sides.public.ids), private_text(sides.part), is_own)
    db.execute("INSERT INTO shared_states VALUES (?, ?, ?, ?, ?, ?)", row)


def _note_step(db: sqlite3.Connection, berth: Berth, only_adds: bool) -> None:
    now = berth.version + 1
    row = (now, berth.shifted if only_adds else now, berth.notebook)
    db.execute("UPDATE shared_phones SET stepped = ?, shifted = ? WHERE notebook = ?", row)
