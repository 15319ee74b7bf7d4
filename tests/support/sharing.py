"""Phones at one shared notebook, for Flask's test client."""

import hashlib
import re
import secrets
from dataclasses import replace

from flask import Flask

from assistant.record import Player
from assistant.web.device import COOKIE
from tests.support.notebooks import Pad, logged_turns, question
from tests.support.records import table

NAMES = ("Ann", "Bo", "Cy", "Di")
HANDS = (
    "plum green rope dagger study garage",
    "white mustard pistol kitchen bedroom bathroom",
    "scarlett wrench candlestick courtyard dining_room games_room",
)


def named(record):
    return replace(
        record,
        players=tuple(Player(name, one.cards) for name, one in zip(NAMES, record.players, strict=False)),
    )


def owner_of(token):
    return hashlib.sha256(token.encode()).hexdigest()


class Seated(Pad):
    """A phone that has opened the invitation. It has no notebook until it sits."""

    def __init__(self, app, link):
        self.client, self.database, self.link = app.test_client(), app.extensions["database"], link
        token = secrets.token_urlsafe(32)
        self.client.set_cookie(COOKIE, token)
        self.owner = owner_of(token)

    def sit(self, seat, hand):
        reply = self.client.post(self.link, data={"player": seat, "hand": hand.split()})
        return self.arrive(reply) if reply.status_code == 303 else reply

    def arrive(self, reply=None):
        self.url = (reply or self.client.get(self.link)).location
        self.id = self.url.removeprefix("/notebooks/")
        return self


def invite(host):
    assert host.post("/table").status_code == 303
    return re.search(r'class="link" readonly value="http://[^/]+(/[^"]+)"', host.get("/table").text)[1]


def three_phones(app, *log, hands=HANDS):
    host = Pad(app, named(table([6] * 3, hands[0], *log)))
    host.link = invite(host)
    return host, *(Seated(app, host.link).sit(seat, hands[seat]) for seat in (1, 2))


def prompts(phone):
    return phone.state["shared"]["prompts"]


def asked(phone):
    return [prompt["text"] for prompt in prompts(phone)]


def tap(phone, label):
    """An option of the prompt that the pad shows."""
    [option] = [option for option in prompts(phone)[0]["options"] if option["label"] == label]
    reply = phone.change(**option["does"]["change"])
    assert reply.status_code == 200, reply.text
    return reply


def log(phone, *entries, saw=None, waited=0, **more):
    """As the pad sends a turn. `saw` is from an earlier look at the notebook, and `waited` in seconds."""
    saw = phone.state["shared"]["saw"] if saw is None else saw
    reply = phone.change("add", entries=entries, saw=saw, made=1, sent=1 + int(waited * 1000), **more)
    assert reply.status_code == 200, reply.text
    return reply


def change_turn(phone, index, action, **details):
    turn = logged_turns(phone)[index]
    reply = phone.change(action, turn=turn["turn"], check=turn["check"], **details)
    assert reply.status_code == 200, reply.text
    return reply


def settle(phone, *picks):
    """Goes through Catch up, with a pick for each question in turn. Gives the questions' kinds."""
    picks, kinds, path = list(picks), [], f"{phone.url}/table/differences"
    while "differences" in path:
        page = phone.client.get(path).text
        form = dict(re.findall(r'name="([^"]+)" value="([^"]*)"(?: checked|>)', page))
        for key in re.findall(r'<fieldset id="((?:changed|order|gone|dropped|setup)[^"]*)"', page):
            if key not in form or ("?" not in path and picks):
                form[key] = picks.pop(0)
                kinds.append(key.partition("-")[0])
        path = phone.client.post(f"{phone.url}/table/differences", data=form).location
    assert not picks
    return kinds


def news(phone):
    return [text for _, text in phone.state["shared"]["news"]]


def share_a_game(app: Flask) -> list[dict[str, object]]:
    """One with some of all that a shared game stores. Gives what each phone should find there later."""
    phones = ann, bo, cy = three_phones(app)
    log(bo, question(0, "scarlett rope courtyard", 2))
    tap(ann, "Scarlett")
    log(cy, {"type": "lacks", "seat": 1, "card": "peacock"})
    cy.change("look", entry=0, seat=1, cards=["scarlett", "rope", "courtyard"], had=True)
    log(ann, question(1, "peacock dagger study", 0), saw=1)
    log(cy, question(1, "peacock dagger garage", 0), saw=1)
    Seated(app, ann.link).client.post(f"{ann.link}/claim", data={"player": 2})
    return [
        {
            "cookie": phone.client.get_cookie(COOKIE).value,
            "url": phone.url,
            "record": phone.get("/export").json,
            "topics": [prompt["topic"] for prompt in prompts(phone)],
        }
        for phone in phones
    ]
