"""Shared games on disk, and their JSON. A state of a seat's notebook holds its log and its private part."""

import json
import secrets
import sqlite3
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final, TypeVar

from assistant import rosters
from assistant.language import DEFAULT_LANGUAGE
from assistant.notebook.sharing.book import Book, Memo
from assistant.notebook.sharing.game import Notice, SharedGame
from assistant.notebook.sharing.private import Detail, PrivatePart
from assistant.notebook.sharing.public import Entries, PublicLog, PublicTurn, grouped
from assistant.record.fields import Field, compact, fields_of
from assistant.rosters import Claim, Person, Roster
from assistant.store import invitations
from assistant.store.notebooks import Notebook, StoredState, UnreadableNotebook
from assistant.store.packing import DAMAGE, unpack

_FORMAT: Final = "casefile-shared/1"
_KEPT_NEWS: Final = 30
_Member = TypeVar("_Member", Person, Claim)


@dataclass(frozen=True)
class Berth:
    """A phone's place at a shared game, with how its notebook stands."""

    number: int
    owner: str
    notebook: str | None
    version: int
    position: int
    stepped: int  # The version at this phone's own latest step.
    forked: int | None  # While the seat has a log of its own, the last position that the table shares.
    state: StoredState


@dataclass(frozen=True)
class StoredGame:
    id: str
    code: str | None
    revision: int
    log: bytes
    game: SharedGame
    berths: Mapping[int, Berth]

    def member_of(self, berth: Berth) -> str:
        return self.game.roster.person(berth.number).name


@dataclass(frozen=True)
class OwnSeat:
    """Where a notebook sits at its shared game."""

    notebook: Notebook
    stored: StoredGame
    berth: Berth
    person: Person

    @property
    def book(self) -> Book:
        return self.stored.game.books[self.person.name]


def create(db: sqlite3.Connection, game: SharedGame, log: bytes, code: str | None = None) -> str:
    game_id = secrets.token_hex(10)
    db.execute("UPDATE shared_games SET code = NULL WHERE code = ?", (code,))
    row = (game_id, code or invitations.free(db), log, _state_text(game))
    db.execute("INSERT INTO shared_games (id, code, revision, log, state) VALUES (?, ?, 0, ?, ?)", row)
    _add_phones(db, game_id, game)
    return game_id


def load(db: sqlite3.Connection, game_id: str) -> StoredGame | None:
    """Raises `UnreadableNotebook`."""
    row = db.execute(
        "SELECT code, revision, log, state FROM shared_games WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None:
        return None
    phones = _phones(db, game_id)
    try:
        game = _read_game(row["log"], row["state"], phones)
    except DAMAGE as error:
        raise UnreadableNotebook from error
    return StoredGame(game_id, row["code"], row["revision"], row["log"], game, _berths(phones))


def seat_of(db: sqlite3.Connection, notebook: Notebook) -> OwnSeat | None:
    """None unless it is shared. `notebook` is from this transaction."""
    if notebook.shared and (stored := load(db, notebook.shared)):
        for berth in stored.berths.values():
            if berth.notebook == notebook.id:
                return OwnSeat(notebook, stored, berth, stored.game.roster.person(berth.number))
    return None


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


def tell(db: sqlite3.Connection, game_id: str, notice: tuple[object, ...]) -> None:
    """Its kind, whom it is about and by, and the two packed records."""
    number = db.execute(
        "SELECT coalesce(max(number), 0) + 1 FROM shared_news WHERE game = ?", (game_id,)
    ).fetchone()[0]
    db.execute("INSERT INTO shared_news VALUES (?, ?, ?, ?, ?, ?, ?, NULL)", (game_id, number, *notice))
    db.execute("DELETE FROM shared_news WHERE game = ? AND number <= ?", (game_id, number - _KEPT_NEWS))


def news(
    db: sqlite3.Connection, game_id: str, reader: str, language: str, most: int | None = None
) -> list[tuple[int, str]]:
    """Numbers and words, the oldest first. With `most`, only the latest that are news to the reader."""
    rows = db.execute(
        """SELECT number, kind, about, earlier, later, texts FROM shared_news
        WHERE game = :game AND (:most IS NULL OR cause IS NOT :reader)
        ORDER BY 1 DESC LIMIT coalesce(:most, -1)""",
        {"game": game_id, "reader": reader, "most": most},
    ).fetchall()
    return [(row[0], _worded(*row[1:], reader, language)) for row in reversed(rows)]


@lru_cache(512)
def _worded(
    kind: str, about: str, earlier: bytes, later: bytes | None, texts: str | None, reader: str, language: str
) -> str:
    """A notice from before there were kinds has its words in the languages of that time."""
    if texts:
        said = json.loads(texts)
        return str(said.get(language, said[DEFAULT_LANGUAGE]))
    return Notice(kind, about, None, unpack(earlier), unpack(later) if later else None).text(reader, language)


def passed(db: sqlite3.Connection, game_id: str) -> Counter[Entries]:
    """The turns that have been in a code which this game showed or took."""
    text = db.execute("SELECT passed FROM shared_games WHERE id = ?", (game_id,)).fetchone()[0]
    return Counter(Field(json.loads(text)).read(list[Entries]))


def save_passed(db: sqlite3.Connection, game_id: str, turns: Counter[Entries]) -> None:
    db.execute("UPDATE shared_games SET passed = ? WHERE id = ?", (compact(list(turns.elements())), game_id))


def owners(game: SharedGame) -> dict[int, str]:
    """Of every phone that the game knows, by its number."""
    members: tuple[Person | Claim, ...] = (*game.roster.people, *game.roster.claims, *game.removed)
    return {one.id: one.owner for one in members}


def _phones(db: sqlite3.Connection, game_id: str) -> list[sqlite3.Row]:
    return db.execute(
        """SELECT number, p.owner, p.notebook, coalesce(version, 0), coalesce(n.position, 0), stepped,
            CASE WHEN seen IS NOT NULL THEN forked END, record, ids, private, memo, seen, seen_ids
        FROM shared_phones p LEFT JOIN notebooks n ON n.id = p.notebook
        LEFT JOIN notebook_states s ON s.notebook = n.id AND s.position = n.position
        WHERE game = ?""",
        (game_id,),
    ).fetchall()


def _berths(phones: list[sqlite3.Row]) -> dict[int, Berth]:
    return {row["number"]: Berth(*row[:7], StoredState(*row[7:10])) for row in phones}  # type: ignore[call-arg]


def _add_phones(db: sqlite3.Connection, game_id: str, game: SharedGame) -> None:
    rows = [(game_id, number, owner) for number, owner in owners(game).items()]
    db.executemany("INSERT OR IGNORE INTO shared_phones (game, number, owner) VALUES (?, ?, ?)", rows)


def _state_text(game: SharedGame) -> str:
    roster = game.roster
    return compact(
        {
            "format": _FORMAT,
            "ids": game.public.ids,
            "last_id": game.last_id,
            "next_game": game.next_game,
            "people": [{**vars(one), "owner": None, "suspect": one.name} for one in roster.people],
            "claims": [{**vars(one), "owner": None} for one in roster.claims],
            "removed": [{**vars(one), "owner": None, "suspect": one.name} for one in game.removed],
            "last_number": roster.last_id,
            "invitation": roster.invitation,
        }
    )


def _read_game(log: bytes, text: str, phones: list[sqlite3.Row]) -> SharedGame:
    state = json.loads(text)
    ids, last_id = compact(state.pop("ids")), state.pop("last_id")
    roster, removed = _read_roster(json.dumps(state), tuple((one["number"], one["owner"]) for one in phones))
    names = {person.id: person.name for person in roster.people}
    books = {
        names[one["number"]]: Book(
            read_log(one["record"], one["ids"]),
            read_private(one["private"]),
            _read_memo(one["memo"]),
            one["seen"] and read_log(one["seen"], one["seen_ids"]),
        )
        for one in phones
        if one["notebook"]
    }
    return SharedGame(read_log(log, ids), roster, books, last_id, (), state["next_game"], removed)


@lru_cache(256)
def _read_roster(text: str, phones: tuple[tuple[int, str], ...]) -> tuple[Roster, tuple[Person, ...]]:
    """With the phones that were removed. A person whose notebook has been erased is no longer there."""
    state, owners = Field(json.loads(text)), dict(phones)

    def members(key: str, kind: type[_Member], **given: str) -> tuple[_Member, ...]:
        found = state.key(key, []).items()
        return tuple(one.read(kind, owner=owners.get(one.value["id"], ""), **given) for one in found)

    state.key("format").one_of([_FORMAT])
    people, claims = members("people", Person, suspect=""), members("claims", Claim)
    roster = state.read(Roster, people=people, claims=claims, last_id=state.value["last_number"])
    roster = rosters.with_a_host(roster.without_people(lambda person: not person.is_present))
    return roster, members("removed", Person, suspect="")


@lru_cache(128)
def read_log(log: bytes, ids: str) -> PublicLog:
    record = unpack(log)
    turns = (record.log[turn.start : turn.stop] for turn in record.turns)
    pairs = zip(json.loads(ids), turns, strict=True)
    public = (
        PublicTurn(key, grouped(one, None) if len(one) > 1 or one[0].group else one) for key, one in pairs
    )
    return PublicLog(record.setup, tuple(public))


def read_sides(state: StoredState) -> tuple[PublicLog, PrivatePart]:
    """Raises `UnreadableNotebook`."""
    try:
        return read_log(state.record, state.ids), read_private(state.private)
    except DAMAGE as error:
        raise UnreadableNotebook from error


@lru_cache(512)
def _read_memo(text: str) -> Memo:
    return Field(json.loads(text)).read(Memo)


def private_text(part: PrivatePart) -> str:
    usual = Detail()

    def detail(one: Detail) -> dict[str, Any]:
        values = {
            **fields_of(one),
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
