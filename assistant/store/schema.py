"""Brings a database up to date by the numbered scripts in `migrations/`, which skip what is damaged."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any

from assistant.record import Entry
from assistant.record.fields import Field, compact
from assistant.record.older import upgraded, upgraded_turn
from assistant.store.backup import back_up
from assistant.store.errors import Damaged, NotCasefile, TooNew
from assistant.store.packing import DAMAGE, pack, unpack

MIGRATIONS = Path(__file__).parent / "migrations"
# The order of the seats, as long as a level of help belonged to one.
_SUSPECTS = ("scarlett", "mustard", "white", "green", "peacock", "plum")


class Schema:
    def __init__(self, folder: Path = MIGRATIONS) -> None:
        self.scripts = {int(path.name.partition("_")[0]): path for path in sorted(folder.glob("*.sql"))}
        self.latest = max(self.scripts)

    def version(self, db: sqlite3.Connection) -> int:
        """The number of the last script that `db` has been through. Raises `TooNew`."""
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > self.latest:
            raise TooNew
        return version

    def recognise(self, db: sqlite3.Connection) -> None:
        """Raises `NotCasefile` unless `db` has the tables that its version should have."""
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        wanted = _relations_after(self._texts(after=0, up_to=version))
        found = wanted & _relations(db)
        # A newer release may have dropped some.
        if not found or (found != wanted and version <= self.latest):
            raise NotCasefile

    def migrate(self, db: sqlite3.Connection, path: Path) -> None:
        """Within the caller's write transaction, so that of two servers that start together one does it."""
        version = self.version(db)
        if version == self.latest:
            return
        if version:
            back_up(path, path.with_stem(f"{path.stem}-schema-{version}"))
        _run(db, self._texts(after=version, up_to=self.latest))
        if db.execute("PRAGMA foreign_key_check").fetchone():
            raise Damaged
        db.execute(f"PRAGMA user_version = {self.latest}")

    def _texts(self, after: int, up_to: int) -> tuple[str, ...]:
        return tuple(path.read_text("utf-8") for at, path in self.scripts.items() if after < at <= up_to)


def _run(db: sqlite3.Connection, scripts: tuple[str, ...]) -> None:
    db.create_function("with_levels", 3, _with_levels)
    db.create_function("with_questions", 1, _with_questions)
    db.create_function("disputed", 5, _disputed)
    for script in scripts:
        for statement in _statements(script):
            db.execute(statement)


@cache
def _relations_after(scripts: tuple[str, ...]) -> set[str]:
    with closing(sqlite3.connect(":memory:")) as model:
        _run(model, scripts)
        return _relations(model)


def _relations(db: sqlite3.Connection) -> set[str]:
    return {row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _statements(script: str) -> Iterator[str]:
    """One at a time, since `executescript` would commit the transaction."""
    statement = ""
    for part in script.split(";"):
        statement += part + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement


def _with_levels(seating: str, played: str, by_seat: str) -> str:
    with suppress(*DAMAGE):
        table, then, levels = map(json.loads, (seating, played, by_seat))
        if "help_levels" not in table:
            taken = {person["suspect"] for person in then["people"]} | set(then["computers"])
            seats = {suspect: str(seat) for seat, suspect in enumerate(sorted(taken, key=_SUSPECTS.index))}
            table["help_levels"] = {one["name"]: levels.get(seats[one["suspect"]]) for one in then["people"]}
        own = {name: "coach" if one == "seen" else one for name, one in table["help_levels"].items() if one}
        return compact({**table, "help_levels": own})
    return seating


def _with_questions(stored: bytes | str) -> bytes | str:
    """A packed record, or JSON in which a list of entries is one turn."""

    def within(value: Any) -> Any:
        match value:
            case [{"asked_by": _}, *_]:
                return upgraded_turn(Field(value).read(list[Entry]))
            case dict():
                return {key: within(own) for key, own in value.items()}
        return list(map(within, value)) if isinstance(value, list) else value

    with suppress(*DAMAGE):
        if isinstance(stored, str) and "asked_by" in stored:
            return compact(within(json.loads(stored)))
        if isinstance(stored, bytes) and b"asked_by" in zlib.decompress(stored):
            return pack(upgraded(unpack(stored)))
    return stored


def _disputed(log: bytes, state: str, number: int, seated: str, part: int) -> bytes | str | None:
    """One part of four: this phone's own log and its ids, and the same for the turns that nobody disputes.

    A dispute whose seat has no notebook any more goes to the earliest phone.
    """
    with suppress(*DAMAGE):
        game = json.loads(state)
        names = {one["id"]: one["name"] for one in game["people"] if one["id"] in json.loads(seated)}
        heir, seconds = names[min(names)], dict[int, list[tuple[int, list[Entry]]]]()
        for turn, entries, against, by in game["rivals"]:
            if names[number] == (by if by in names.values() else heir):
                seconds.setdefault(against, []).append((turn, Field(entries).read(list[Entry])))
        if seconds:
            record = unpack(log)
            turns = zip(game["ids"], (record.log[one.start : one.stop] for one in record.turns), strict=True)
            kept = [one for turn in turns for one in seconds.get(turn[0], [turn])]
            kept = kept if part < 2 else [one for one in kept if one[0] in game["ids"]]
            if part % 2:
                return compact([key for key, _ in kept])
            return pack(record.with_log(entry for _, entries in kept for entry in entries))
    return None
