"""Shared games on disk, and their JSON. A seat's notebook holds its joined record, beside the two sides."""

import json
import secrets
import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Final, TypeVar

from assistant import rosters
from assistant.language import UserError
from assistant.notebook.sharing.game import Dispute, Logged, Memo, Notice, SharedGame
from assistant.notebook.sharing.private import Detail, PrivatePart
from assistant.notebook.sharing.public import Entries, PublicLog, PublicTurn, TurnId, grouped
from assistant.record.fields import Field, compact
from assistant.rosters import Claim, Person, Roster
from assistant.store import invitations, notebooks
from assistant.store.notebooks import Notebook, UnreadableNotebook
from assistant.store.packing import unpack

_DAMAGE = (zlib.error, ValueError, TypeError, KeyError, UserError)
_FORMAT: Final = "casefile-shared/1"
_Member = TypeVar("_Member", Person, Claim)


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
    row = (game_id, code or invitations.free(db), log, _state_text(game))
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
        game = _read_state(row["log"], row["state"], {one["number"]: one["owner"] for one in phones})
        names = {person.id: person.name for person in game.roster.people}
        seated = [(names[one["number"]], one) for one in phones if one["notebook"]]
        parts = {name: read_private(one["private"]) for name, one in seated}
        game = replace(
            game, parts=parts, memos={name: Field(json.loads(one["memo"])).read(Memo) for name, one in seated}
        )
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
    db.execute(query, (log, _state_text(game), stored.id))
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
        return row and (_read_public(row["log"], tuple(json.loads(row["ids"]))), read_private(row["private"]))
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


def _state_text(game: SharedGame) -> str:
    roster = game.roster
    return compact(
        {
            "format": _FORMAT,
            "ids": game.public.ids,
            "last_id": game.last_id,
            "logged": [[turn, one.when, one.by] for turn, one in game.logged.items()],
            "rivals": [[one.turn.id, one.turn.entries, one.against.id, one.by] for one in game.rivals],
            "news": [[one.number, one.by, one.texts] for one in game.news],
            "next_game": game.next_game,
            "people": [{**vars(one), "owner": None, "suspect": one.name} for one in roster.people],
            "claims": [{**vars(one), "owner": None} for one in roster.claims],
            "removed": [{**vars(one), "owner": None, "suspect": one.name} for one in game.removed],
            "last_number": roster.last_id,
            "invitation": roster.invitation,
        }
    )


def _read_state(log: bytes, text: str, owners: Mapping[int, str]) -> SharedGame:
    """With no private parts. A person whose notebook has been erased is no longer there."""
    state = Field(json.loads(text))

    def members(key: str, kind: type[_Member], **given: str) -> tuple[_Member, ...]:
        found = state.key(key, []).items()
        return tuple(one.read(kind, owner=owners.get(one.value["id"], ""), **given) for one in found)

    state.key("format").one_of([_FORMAT])
    public = _read_public(log, tuple(state.value["ids"]))
    people, claims = members("people", Person, suspect=""), members("claims", Claim)
    roster = state.read(Roster, people=people, claims=claims, last_id=state.value["last_number"])
    rivals = state.key("rivals").read(list[tuple[TurnId, Entries, TurnId, str]])
    return SharedGame(
        public,
        rosters.with_a_host(roster.without_people(lambda person: not person.is_present)),
        {},
        last_id=state.value["last_id"],
        # These two are long, and are read for every turn.
        logged={turn: Logged(when, tuple(by)) for turn, when, by in state.value["logged"]},
        news=tuple(Notice(*one) for one in state.value["news"]),
        rivals=tuple(
            Dispute(PublicTurn(turn, entries), public.turns[public.ids.index(against)], by)
            for turn, entries, against, by in rivals
        ),
        next_game=state.value["next_game"],
        removed=members("removed", Person, suspect=""),
    )


@lru_cache(128)
def _read_public(log: bytes, ids: Sequence[TurnId]) -> PublicLog:
    record = unpack(log)
    turns = (grouped(record.log[turn.start : turn.stop], None) for turn in record.turns)
    return PublicLog(record.with_log(()), tuple(PublicTurn(*pair) for pair in zip(ids, turns, strict=True)))


def private_text(part: PrivatePart) -> str:
    usual = Detail()

    def detail(one: Detail) -> dict[str, Any]:
        values = {
            **vars(one),
            "seen": [[shown.by, shown.card] for shown in one.seen],
            "got": [[handed.seat, handed.card] for handed in one.got],
        }
        return {name: value for name, value in values.items() if getattr(one, name) != getattr(usual, name)}

    details = [[turn, detail(one)] for turn, one in part.details.items()]
    return compact({**vars(part), "details": details, "own": [[one.after, one.entries] for one in part.own]})


@lru_cache(512)
def read_private(text: str) -> PrivatePart:
    """Entries are unchecked, since they may name a player or a card that the set-up has lost."""
    return Field(json.loads(text)).read(PrivatePart)
