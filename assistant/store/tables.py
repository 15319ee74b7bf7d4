"""Virtual tables on disk, and their JSON. Each change raises a table's version, which phones poll."""

import json
import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final, TypeVar

from cachetools import LRUCache

from assistant.bots import LEVELS
from assistant.engine import DEFAULT_VARIANT, Game, game_from_json, game_to_json
from assistant.engine.variant import variant_from_json, variant_to_json
from assistant.game.driver import Dealer, next_due, steps_due
from assistant.game.model import LAST_DAY, Saved, Table
from assistant.game.results import GameResult, help_to_note, results_of
from assistant.jobs import Busy
from assistant.language import English, Message, UserError
from assistant.record.fields import Field, compact, fields_of
from assistant.rosters import NOBODY, Claim, Person
from assistant.sheet.notes import HELP_LEVELS
from assistant.store import invitations, notes, results
from assistant.store.database import Database

# Replaying a long game takes milliseconds, so the latest text of each table is kept with its game.
_replayed: LRUCache[str, tuple[str, Game]] = LRUCache(256)
_lock = threading.Lock()
# While skipping, one request makes moves for this long, and the next one carries on.
_SKIP_SECONDS: Final = 0.15
# Only saves work when several phones poll at once. The version check keeps a move from counting twice.
_driving: dict[str, object] = {}
_SEATING_FORMAT: Final = "casefile-table/1"
_Member = TypeVar("_Member", Person, Claim)
_NUMBER: Final[Any] = int | None


class UnreadableTable(UserError):
    def __init__(self) -> None:
        super().__init__(Message("This game is damaged and can't be read. Your others are not affected."))


def create(db: sqlite3.Connection, table: Table) -> Saved:
    table_id, code = secrets.token_hex(10), invitations.free(db) if table.shared else None
    db.execute("INSERT INTO tables VALUES (?, ?, 0, NULL, 0, '', NULL)", (table_id, code))
    saved = save(db, Saved(table_id, code, 0, None, Table(table.shared)), table)
    assert saved
    return saved


def begin(database: Database, table: Table) -> Saved:
    with database.write() as db:
        return create(db, table)


def begin_day(database: Database, table: Table) -> Saved:
    """The try at that day's case that is under way, or else `table`. Only the first try counts."""
    owner, variant = table.people[0].owner, table.variant
    with database.write() as db:
        if (saved := try_of_day(db, owner, table.day)) and saved.table.under_way:
            return saved
        mark = GameResult(
            f"day {table.day}", "", variant.game, variant.dice, None, table.moved, day=table.day
        )
        return create(db, replace(table, is_second_try=not results.add(db, owner, mark)))


def try_of_day(db: sqlite3.Connection, owner: str, day: int) -> Saved | None:
    """A try that is under way, or else the one that counts, since its ending has the line to share."""
    query = """SELECT id FROM tables JOIN table_devices ON table_id = id
        WHERE owner = ? AND instr(seating, ?) ORDER BY updated DESC"""
    tries = []
    for row in db.execute(query, (owner, f'"day":{day},')).fetchall():
        with suppress(UnreadableTable):
            tries.append(load(db, row["id"]))
    return min(
        filter(None, tries), key=lambda one: (not one.table.under_way, one.table.is_second_try), default=None
    )


def ids(db: sqlite3.Connection, owner: str) -> list[str]:
    """The owner's tables, the last used first."""
    rows = db.execute(
        """SELECT id FROM tables WHERE id IN (SELECT table_id FROM table_devices WHERE owner = ?)
        ORDER BY updated DESC""",
        (owner,),
    )
    return [row["id"] for row in rows]


def pulse(db: sqlite3.Connection, table_id: str) -> tuple[int, float | None] | None:
    """A table's version, and when it is next due to move on. It reads no game."""
    row = db.execute("SELECT version, due FROM tables WHERE id = ?", (table_id,)).fetchone()
    return (row["version"], row["due"]) if row else None


def load(db: sqlite3.Connection, table_id: str) -> Saved | None:
    """Raises `UnreadableTable`."""
    row = db.execute("SELECT * FROM tables WHERE id = ?", (table_id,)).fetchone()
    if row is None:
        return None
    table = _read(table_id, row, _devices(db, table_id))
    return Saved(table_id, row["code"], row["version"], row["due"], table)


def load_for(db: sqlite3.Connection, owner: str, table_id: str) -> Saved | None:
    """A solo game opens only to its player."""
    saved = load(db, table_id)
    return saved if saved and (saved.table.shared or saved.table.people_on(owner)) else None


def load_finished(db: sqlite3.Connection, table_id: str) -> Table | None:
    """The table as it stood before its latest rematch, with no devices. Raises `UnreadableTable`."""
    row = db.execute("SELECT * FROM table_replays WHERE table_id = ?", (table_id,)).fetchone()
    return _read(finished_key(table_id), row, {}) if row else None


def finished_key(table_id: str) -> str:
    """What the game before the latest rematch, and its pencil marks, are kept under."""
    return f"{table_id}/finished"


def save(db: sqlite3.Connection, before: Saved, table: Table, pauses: float = 1) -> Saved | None:
    """None, and nothing is written, if the table has changed since `before` was loaded."""
    # Recovery changes owners without raising the version.
    stored = _devices(db, before.id)
    if set(stored.values()) != set(devices_of(before.table).values()):
        return None
    text, due = game_text(table.game) if table.game else None, next_due(table, pauses)
    if not db.execute(
        """UPDATE tables SET version = version + 1, due = ?, updated = ?, seating = ?, game = ?
        WHERE id = ? AND version = ?""",
        (due, time.time(), seating_text(table), text, before.id, before.version),
    ).rowcount:
        return None
    code = before.code
    if code and table.invitation != before.table.invitation:
        code = invitations.free(db)
        db.execute("UPDATE tables SET code = ? WHERE id = ?", (code, before.id))
    if (devices := devices_of(table)) != stored:
        db.execute("DELETE FROM table_devices WHERE table_id = ?", (before.id,))
        db.executemany(
            "INSERT INTO table_devices VALUES (?, ?, ?)", [(before.id, *d) for d in devices.items()]
        )
    if table.earlier_moves != before.table.earlier_moves:
        notes.move(db, before.id, finished_key(before.id))
        _keep_finished(db, before)
    elif before.table.under_way and table.game and table.game.state.over:
        # Only as it ends, so a result that has been cleared doesn't come back.
        for owner, result in results_of(table, lambda seat: notes.load(db, before.id, seat)):
            results.add(db, owner, result)
    elif table.under_way and before.table.under_way:
        for seat, level in help_to_note(before.table, table):
            notes.save(db, notes.load(db, before.id, seat).having_used(level), before.id, seat)
    if text and table.game:
        with _lock:
            _replayed[before.id] = text, table.game
    return replace(before, code=code, version=before.version + 1, due=due, table=table)


def change(
    database: Database, owner: str, table_id: str, how: Callable[[Table], Table], dealer: Dealer
) -> Saved | None:
    """`how` runs under the write lock, so it must be quick. A table that everyone has left is deleted."""
    with database.write() as db:
        before = load_for(db, owner, table_id)
        if before is None or (table := how(before.table)) == before.table:
            return before
        after = save(db, before, table, dealer.pauses)
        assert after, "the write lock was held since loading"
        if not table.owners:
            delete(db, table_id)
    return after


def moved_on(database: Database, saved: Saved, dealer: Dealer) -> Saved:
    """With whatever is due done, outside the write lock. Requests do it, so a restart is harmless."""
    wheel, until = object(), time.monotonic() + _SKIP_SECONDS
    # If the clock has been put back since the last move, the computers would wait for it to catch up.
    start = replace(saved.table, moved=min(saved.table.moved, now := time.time()))
    is_due = saved.due is not None and (saved.due <= now or start.moved != saved.table.moved)
    if not is_due or _driving.setdefault(saved.id, wheel) is not wheel:
        return saved
    try:
        for table in steps_due(start, dealer, time.time):
            if table.number > saved.table.number and time.monotonic() > until:
                break
        with database.write() as db:
            return save(db, saved, table, dealer.pauses) or load(db, saved.id) or saved
    except Busy:
        return saved
    finally:
        del _driving[saved.id]


def delete(db: sqlite3.Connection, table_id: str) -> None:
    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
    notes.delete(db, table_id)
    notes.delete(db, finished_key(table_id))


def forget(database: Database, table_id: str, owner: str) -> None:
    """Take a table that can't be read off one owner's list. It goes for good with its last device."""
    with database.write() as db:
        mine = db.execute("DELETE FROM table_devices WHERE table_id = ? AND owner = ?", (table_id, owner))
        if mine.rowcount and not _devices(db, table_id):
            delete(db, table_id)


def expire(db: sqlite3.Connection, before: float) -> int:
    """Delete the tables untouched since a time, with their sheet notes, and count them."""
    old = db.execute(
        """SELECT id FROM tables LEFT JOIN arrivals ON arrivals.game = id
        WHERE max(updated, coalesce(arrived, 0)) < ?""",
        (before,),
    ).fetchall()
    for row in old:
        delete(db, row["id"])
    return len(old)


def _read(key: str, row: sqlite3.Row, devices: dict[int, str]) -> Table:
    try:
        game = None if row["game"] is None else _replay(key, row["game"])
        return read_table(Field(json.loads(row["seating"])), devices, game)
    except (ValueError, TypeError, KeyError, AttributeError, UserError) as error:
        raise UnreadableTable from error


def _keep_finished(db: sqlite3.Connection, saved: Saved) -> None:
    if saved.table.game and saved.table.game.state.over:
        row = (saved.id, seating_text(saved.table), game_text(saved.table.game))
        db.execute("INSERT OR REPLACE INTO table_replays VALUES (?, ?, ?)", row)


def _devices(db: sqlite3.Connection, table_id: str) -> dict[int, str]:
    rows = db.execute("SELECT number, owner FROM table_devices WHERE table_id = ?", (table_id,))
    return {row["number"]: row["owner"] for row in rows}


def _replay(key: str, text: str) -> Game:
    with _lock:
        known_text, game = _replayed.get(key, ("", None))
    if game is None or known_text != text:
        game = game_from_json(json.loads(text))
        with _lock:
            _replayed[key] = text, game
    return game


def devices_of(table: Table) -> dict[int, str]:
    members: tuple[Person | Claim, ...] = (*table.people, *table.claims)
    return dict(enumerate(dict.fromkeys(member.owner for member in members if member.owner != NOBODY)))


def seating_text(table: Table) -> str:
    numbers = {owner: number for number, owner in devices_of(table).items()}
    seating = {"format": _SEATING_FORMAT, **fields_of(table), "variant": variant_to_json(table.variant)}
    for key in ("people", "claims"):
        seating[key] = [{**vars(member), "owner": numbers.get(member.owner)} for member in seating[key]]
    del seating["game"]
    if table.variant == DEFAULT_VARIANT:
        del seating["variant"]
    if not table.stand_in_moves:
        del seating["stand_in_moves"]
    if not table.day:
        del seating["day"], seating["par"], seating["is_second_try"]
    return compact(seating)


def game_text(game: Game) -> str:
    return compact(game_to_json(game))


def read_table(seating: Field, devices: Mapping[Any, str], game: Game | None) -> Table:
    """Raises `UserError`."""

    def members(key: str, kind: type[_Member]) -> tuple[_Member, ...]:
        owned = ((one, one.key("owner").read(_NUMBER)) for one in seating.key(key).items())
        return tuple(one.read(kind, owner=devices.get(number, NOBODY)) for one, number in owned)

    seating.key("format").one_of([_SEATING_FORMAT])
    variant = variant_from_json(seating.key("variant")) if "variant" in seating.value else DEFAULT_VARIANT
    people, claims = members("people", Person), members("claims", Claim)
    table = seating.read(Table, people=people, claims=claims, game=game, variant=variant)
    suspects = (*(p.suspect for p in table.people), *table.seats_apart.values(), *table.computers_apart)
    if (
        any(suspect not in variant.suspects for suspect in suspects)
        or any(level not in LEVELS for level in (*table.computers.values(), *table.computers_apart.values()))
        or any(level not in HELP_LEVELS for level in table.help_levels.values())
        or not 0 <= table.day <= (0 if table.shared else LAST_DAY)
        or (game and (game.setup.suspects, game.setup.variant) != (table.suspects, variant))
    ):
        seating.refuse(English("the seats can't be read, or don't fit the game"))
    return table
