"""One device with some of everything that the server stores, made through the app where that is quick."""

import hashlib
import io
import json
import re
import time
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import parse_qs, urlsplit

from flask import Flask
from flask.testing import FlaskClient

from assistant import engine
from assistant.bots import choose_move
from assistant.game import lobby
from assistant.store import tables
from assistant.web.device import COOKIE

POSITIONS = Path(__file__).parents[1] / "positions"
_OWN_DECK = {
    "title": "Sommerhuset",
    "way": "paste",
    "add-suspect": "Mor, Far, Søren",
    "add-weapon": "økse, åre, pude",
    "add-room": "loft, skur, bad",
    "new_category": "Times",
    "new_cards": "dawn, dusk",
}


@dataclass(frozen=True)
class Household:
    """The games are by what they show, and each is the path of its page."""

    cookie: str
    recovery_code: str
    deck: str
    notebooks: dict[str, str]
    tables: dict[str, str]

    def phone(self, app: Flask) -> FlaskClient:
        phone = app.test_client()
        phone.set_cookie(COOKIE, self.cookie)
        return phone


def move_in(app: Flask) -> Household:
    phone = app.test_client()
    deck = parse_qs(urlsplit(_post(phone, "/decks/new", **_OWN_DECK)).query)["deck"][0]
    cookie = phone.get_cookie(COOKIE)
    assert cookie
    code = re.findall(r"\w{4}-\w{4}-\w{4}", phone.post("/recovery/code").text)[0]
    return Household(cookie.value, code, deck, _notebooks(phone), _tables(app, phone, cookie.value))


def _post(phone: FlaskClient, path: str, **form: object) -> str:
    reply = phone.post(path, data=form)
    assert reply.status_code < 400, reply.text
    return reply.location


def _position(file: str, line: int) -> dict[str, Any]:
    record: dict[str, Any] = json.loads((POSITIONS / file).read_text("utf-8").splitlines()[line])["record"]
    return record


def _every_key() -> dict[str, Any]:
    """Each kind of entry and each optional key, on a small deck of one's own."""
    cards = ["far", "åre", "skur"]
    return {
        "format": "casefile/1",
        "deck": {
            "who": ["mor", "far", "søn"],
            "how": ["økse", "åre", "pude"],
            "room": ["loft", "skur", "bad"],
        },
        "names": {"cards": {"søn": "Søren <3"}, "categories": {"who": "Hvem"}},
        "edition": "classic",
        "players": [{"name": "Åse", "cards": 2, "first_seat": 1}, {"name": "", "cards": 2, "first_seat": 0}],
        "me": 0,
        "hand": ["mor", "økse"],
        "face_up": ["bad"],
        "face_down": 1,
        "rules": {"answers": "everyone", "direction": "right"},
        "from_another_program": [1, {"kept": None}],
        "log": [
            {"type": "question", "by": 0, "cards": cards, "passed": [], "shown": [{"by": 1, "card": "far"}]},
            {"type": "holds", "seat": 1, "card": "far", "public": True},
            {"type": "lacks", "seat": 1, "card": "pude", "group": "one turn"},
            {"type": "unclaimed", "card": "pude", "group": "one turn"},
            {"type": "cleared", "card": "søn", "ignored": True},
            {"type": "peek", "position": 0, "card": "pude"},
            {"type": "accusation", "by": 1, "cards": cards, "correct": False},
        ],
    }


def _notebooks(phone: FlaskClient) -> dict[str, str]:
    example = _post(phone, "/notebooks/example")
    for number, card in enumerate(("scarlett", "plum")):
        change = {"id": f"turn {number}", "action": "add", "entries": [{"type": "cleared", "card": card}]}
        assert phone.post(f"{example}/changes", json=change).status_code == 200
    undo = {"id": "undo", "action": "undo", "base": "turn 1"}
    assert phone.post(f"{example}/changes", json=undo).status_code == 200
    _post(phone, f"{example}/sheet/mark", card="rope", place="1", mark="maybe")
    _post(phone, f"{example}/sheet/help", help="advice")
    paths = {"example": example}
    for name, record in (("every-key", _every_key()), ("impossible", _position("mistakes.jsonl", 0))):
        file = (io.BytesIO(json.dumps(record).encode()), "game.json")
        paths[name] = _post(phone, "/notebooks/import", file=file)
    return paths


def _tables(app: Flask, phone: FlaskClient, cookie: str) -> dict[str, str]:
    waiting, playing = (_post(phone, "/tables", name="Åse", suspect="plum") for _ in range(2))
    for table in (waiting, playing):
        _post(app.test_client(), f"{table}/sit", name="Bo", suspect="green")
        _post(phone, f"{table}/computer", suspect="white", level="casual")
    _post(phone, f"{playing}/start")
    owner = hashlib.sha256(cookie.encode()).hexdigest()
    solo = {"solo": _solo(app, owner, moves=60), "finished": _solo(app, owner, moves=10_000)}
    # Two of the three seats are the computers', and refuse.
    for table in solo.values():
        for seat in range(3):
            phone.post(f"{table}/seats/{seat}/sheet/help", data={"help": "advice"})
    return {"lobby": waiting, "shared": playing, **solo}


def _solo(app: Flask, owner: str, moves: int) -> str:
    """Played until it is over, or awaits its player after that many moves."""
    rng = Random(moves)
    table = lobby.start(
        lobby.solo_table(owner, "plum", ["casual", "sharp"], True, rng), owner, rng, time.time()
    )
    game, mine = table.game, table.seat_of(table.people[0])
    assert game
    while (seat := game.state.awaited) is not None and (game.number < moves or seat != mine):
        game = engine.play(game, seat, choose_move("sharp", engine.view(game, seat), rng), rng)
    table = replace(table, game=game).with_people(lambda person: True, seen=game.number)
    with app.extensions["database"].write() as db:
        return f"/tables/{tables.create(db, table).id}"
