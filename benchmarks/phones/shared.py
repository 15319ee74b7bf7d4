"""A notebook that four phones share, put into the store in mid-game and then played over HTTP."""

import json
import re
import sqlite3
from dataclasses import dataclass, field
from random import Random
from typing import Any

from assistant.notebook.sharing import seats
from assistant.notebook.sharing.public import public_side
from assistant.record import Card, Place, entry_to_json
from assistant.store import notebooks, shared, shared_changes
from assistant.store.shared_changes import Cause, FanOut
from phones.games import Audit, compare
from phones.phone import Phone, Reply
from tests.support import simulated

PHONES = 4
_DECK = (6, 6, 9)
_STATE = re.compile(r'id="pad-state"[^>]*>(.*?)</script>')


@dataclass
class Member:
    """It polls, fetches the notebook when that has changed, and names the card when it is asked."""

    phone: Phone
    url: str
    deal: dict[Card, Place]
    state: dict[str, Any] = field(default_factory=dict)
    answers: int = 0

    async def poll(self) -> None:
        path = f"{self.url}/table/pulse?unless={self.state['version']}"
        if (await self.phone.send("pulse", path, expect=(204, 205))).status == 205:
            self.show(await self.phone.send("news", f"{self.url}/live"))
        elif prompts := [one for one in self.state["shared"]["prompts"] if "cards" in one]:
            change = prompts[0]["options"][0]["does"]["change"]
            card = next(card for card in prompts[0]["cards"] if self.deal[card] == change["seat"])
            self.answers += 1
            body = json.dumps({**change, "card": card, "id": f"card-{self.answers}"})
            self.show(await self.phone.send("card", f"{self.url}/changes", body))

    def show(self, reply: Reply) -> None:
        self.state = json.loads(_STATE.findall(reply.text)[0])


class SharedNotebook:
    def __init__(self, db: sqlite3.Connection, port: int, players: int, played: int, seed: int) -> None:
        """`played` turns of a simulated game are logged already. The phones take turns to log the rest."""
        self.phones = [Phone(port) for _ in range(PHONES)]
        host, deal = (
            simulated.game(_DECK, players, 40, seed),
            simulated.dealt(_DECK, players, Random(seed))[1],
        )
        owner = self.phones[0].owner
        notebook = notebooks.load(db, owner, notebooks.create(db, owner, host.with_log(host.log[:played])))
        assert notebook
        self._id, self._log, self._played = shared_changes.share(db, owner, notebook), host.log, played
        for seat, phone in zip(
            (seat for seat in host.seats if seat != host.me), self.phones[1:], strict=False
        ):
            stored = self._stored(db)
            game = seats.sit(stored.game, phone.owner, seat, [card for card in deal if deal[card] == seat])
            FanOut(stored, seats.without_old_blanks(game, str(seat)), Cause(phone.owner)).write(db)
        urls = {berth.owner: f"/notebooks/{berth.notebook}" for berth in self._stored(db).berths.values()}
        self.seats = [Member(phone, urls[phone.owner], deal) for phone in self.phones]
        self._confirmed = self._sent = played

    async def open(self) -> None:
        for seat in self.seats:
            seat.show(await seat.phone.send("page", seat.url))

    async def write(self) -> None:
        number = self._confirmed
        self._sent, seat = number + 1, self.seats[number % PHONES]
        # Each has seen the turn before, as the table has waited for it.
        change = {"id": f"turn-{number}", "action": "add", "entries": [self._entry(number)], "saw": number}
        seat.show(await seat.phone.send("shared", f"{seat.url}/changes", json.dumps(change)))
        self._confirmed += 1

    def audit(self, db: sqlite3.Connection) -> Audit:
        """Of the phone that fared worst."""
        confirmed, unanswered = (
            [json.dumps(self._entry(number)) for number in numbers]
            for numbers in (range(self._played, self._confirmed), range(self._confirmed, self._sent))
        )
        audits = []
        for berth in self._stored(db).berths.values():
            notebook = notebooks.load(db, berth.owner, berth.notebook or "")
            log = notebook.record.log[self._played :] if notebook else ()
            audits.append(
                compare(confirmed, unanswered, [json.dumps(entry_to_json(public_side(one))) for one in log])
            )
        return max(audits, key=lambda audit: audit.lost + audit.doubled)

    def _entry(self, number: int) -> dict[str, Any]:
        return entry_to_json(public_side(self._log[number % len(self._log)]))

    def _stored(self, db: sqlite3.Connection) -> shared.StoredGame:
        stored = shared.load(db, self._id)
        assert stored
        return stored
