"""A notebook and a table, each put into the store in mid-game and then played over HTTP.

Each remembers what the server confirmed, to be compared with the store afterwards. `write` repeats a
write that got no reply, as a phone does.
"""

import html
import json
import re
import sqlite3
import time
from collections import Counter
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, Protocol
from urllib.parse import urlencode

from assistant import engine
from assistant.engine import CENTRE, DEFAULT_VARIANT, Accuse, Dice, Drawn, Walk, move_text
from assistant.game import lobby
from assistant.game.model import Table
from assistant.record import Record, entry_to_json
from assistant.store import notebooks, tables
from phones.phone import Phone, Reply

_MOVE_FORM = re.compile(r'<form [^>]*/move"[^>]* id="(?:choice|continue)-.*?</form>', re.DOTALL)
_CONTROL = re.compile(r'<(?:input|button)\b[^>]*? name="(\w+)" value="([^"]*)"([^>]*)>')
_ENTRIES = re.compile(r'data-entries="(\d+)"')
_VERSION = re.compile(r'data-version="(\d+)"')
_CONTINUE = "continue"


class Audit(NamedTuple):
    confirmed: int
    lost: int
    doubled: int


def compare(confirmed: list[str], unanswered: list[str], stored: list[str]) -> Audit:
    """A write that got no reply may be there or not. One that is out of order counts as lost."""
    rest = iter(stored)
    lost = (Counter(confirmed) - Counter(stored)).total() or int(not all(item in rest for item in confirmed))
    return Audit(len(confirmed), lost, (Counter(stored) - Counter(confirmed + unanswered)).total())


class Notebook:
    def __init__(self, db: sqlite3.Connection, port: int, game: Record, played: int) -> None:
        """`played` entries are in the notebook already. The phone logs the rest, and then starts over."""
        self.phone = Phone(port)
        self.phones = [self.phone]
        self._id = notebooks.create(db, self.phone.owner, game.with_log(game.log[:played]))
        self.url = f"/notebooks/{self._id}"
        self._game, self._played, self._confirmed, self._sent = game, played, played, played
        self._version = "1"

    async def open(self) -> None:
        await self.phone.send("page", self.url)

    async def write(self) -> None:
        number = self._confirmed
        self._sent = number + 1
        entry = {**entry_to_json(self._game.log[number % len(self._game.log)]), "number": number}
        change = {"id": f"turn-{number}", "action": "add", "entries": [entry]}
        reply = await self.phone.send("turn", f"{self.url}/changes", json.dumps(change))
        self._confirmed, self._version = self._confirmed + 1, reply.headers["casefile-version"]

    async def check(self) -> None:
        await self.phone.send("check", f"{self.url}/live?unless={self._version}", expect=(200, 204))

    def audit(self, db: sqlite3.Connection) -> Audit:
        notebook = notebooks.load(db, self.phone.owner, self._id)
        log = notebook.record.log[self._played :] if notebook else ()
        return compare(
            list(map(str, range(self._played, self._confirmed))),
            list(map(str, range(self._confirmed, self._sent))),
            [str(entry.extra.get("number")) for entry in log],
        )


@dataclass
class Seat:
    """One phone at a table. It has its sheet open, and fetches it again after each new entry."""

    phone: Phone
    url: str
    number: int
    version: int = -1
    entries: str | None = None
    page: str = ""

    async def open(self) -> None:
        self.page = (await self.phone.send("page", self.url)).text
        self.version, self.entries = int(_VERSION.findall(self.page)[0]), _ENTRIES.findall(self.page)[0]

    async def poll(self) -> None:
        path = f"{self.url}/state?version={self.version}"
        await self.show(await self.phone.send("poll", path, expect=(200, 204)))

    async def show(self, reply: Reply) -> None:
        if int(reply.headers.get("table-version", -1)) <= self.version:
            return
        self.version, self.page = int(reply.headers["table-version"]), reply.text
        if (entries := _ENTRIES.findall(self.page)[0]) != self.entries:
            self.entries = entries
            await self.phone.send("sheet", f"{self.url}/seats/{self.number}/sheet")

    def choice(self, rng: Random) -> dict[str, str] | None:
        """The fields for a random one of the moves that the page offers."""
        form = _MOVE_FORM.search(self.page)
        offered: dict[str, list[str]] = {}
        for name, value, rest in _CONTROL.findall(form[0] if form else ""):
            if "disabled" not in rest and value != move_text(Walk(CENTRE)):
                offered.setdefault(name, []).append(html.unescape(value))
        return {name: rng.choice(values) for name, values in offered.items()} if "move" in offered else None


class FourPhoneTable:
    def __init__(self, db: sqlite3.Connection, port: int, played: int, rng: Random) -> None:
        """`played` moves are made already."""
        self.phones = [Phone(port) for _ in range(4)]
        table = Table(shared=True)
        for number, phone in enumerate(self.phones):
            table = lobby.join(table, phone.owner, f"Player {number + 1}", DEFAULT_VARIANT.suspects[number])
        table = lobby.start(table, self.phones[0].owner, rng, time.time())
        game = table.game
        assert game
        for _ in range(played):
            moves = engine.legal_moves(game)
            going_on = [move for move in moves if not isinstance(move, Accuse) and move != Walk(CENTRE)]
            assert game.state.awaited is not None
            game = engine.play(game, game.state.awaited, rng.choice(going_on), rng)
        table = replace(table, game=game).with_people(lambda person: True, seen=game.number)
        self._id, self._played, self._rng = tables.create(db, table).id, game.number, rng
        self.seats = [Seat(phone, f"/tables/{self._id}", number) for number, phone in enumerate(self.phones)]
        self._confirmed: list[str] = []
        self._unanswered: tuple[Seat, dict[str, str]] | None = None

    async def open(self) -> None:
        for seat in self.seats:
            await seat.open()

    async def write(self) -> None:
        # Sent again, a move that was made the first time is refused as stale.
        expect = (200, 409) if self._unanswered else (200,)
        seat, fields = self._unanswered = self._unanswered or await self._next_move()
        reply = await seat.phone.send("move", f"{seat.url}/move", urlencode(fields), expect)
        self._confirmed.append(_noted(fields))
        self._unanswered = None
        await seat.show(reply)

    async def _next_move(self) -> tuple[Seat, dict[str, str]]:
        latest = max(seat.version for seat in self.seats)
        for seat in self.seats:
            if seat.version < latest:
                await seat.poll()
            while (fields := seat.choice(self._rng)) and fields["move"] == _CONTINUE:
                await seat.show(await seat.phone.send("move", f"{seat.url}/move", urlencode(fields)))
            if fields:
                return seat, fields
        raise LookupError("no phone is offered a move")

    def audit(self, db: sqlite3.Connection) -> Audit:
        saved = tables.load(db, self._id)
        moves = saved.table.game.moves if saved and saved.table.game else ()
        stored = [
            f"{number} {move_text(move)}"
            for number, move in enumerate(moves)
            if number >= self._played and not isinstance(move, Dice | Drawn)
        ]
        return compare(self._confirmed, [_noted(self._unanswered[1])] if self._unanswered else [], stored)


def _noted(fields: dict[str, str]) -> str:
    return " ".join(
        fields[name] for name in ("number", "move", "suspect", "weapon", "room") if name in fields
    )


class Game(Protocol):
    phones: list[Phone]

    async def open(self) -> None: ...

    async def write(self) -> None: ...

    def audit(self, db: sqlite3.Connection) -> Audit: ...


def audit(db: sqlite3.Connection, games: list[Game]) -> Audit:
    return Audit(*map(sum, zip(*(game.audit(db) for game in games), strict=True)))


def hang_up(game: Game) -> None:
    for phone in game.phones:
        phone.hang_up()
