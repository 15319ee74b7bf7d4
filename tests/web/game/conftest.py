"""Phones at a table whose game a test has scripted, and a clock that the test turns."""

import hashlib
import secrets
import time

import pytest

from assistant.store import tables
from assistant.web.device import COOKIE
from tests.support.apps import copied_app
from tests.support.table_games import seated
from tests.support.tables import LIVE, offered


class Clock:
    def __init__(self):
        self.now = time.time()


class Phone:
    def __init__(self, app):
        token = secrets.token_urlsafe(32)
        self.client, self.owner = app.test_client(), hashlib.sha256(token.encode()).hexdigest()
        self.client.set_cookie(COOKIE, token)
        self.url = None

    def page(self, path=""):
        reply = self.client.get(self.url + path)
        assert reply.status_code == 200
        return reply.text

    def post(self, action, **form):
        return self.client.post(f"{self.url}/{action}", data=form, headers=LIVE)

    def poll(self, version=""):
        return self.client.get(f"{self.url}/state?version={version}", headers=LIVE)

    def offered(self):
        return offered(self.poll().text)

    def move(self, move, **fields):
        """With the number that the page holds."""
        return self.post("move", move=move, number=self.offered()["number"][0], **fields)


class Room:
    def __init__(self, app, clock):
        self.app, self.clock, self.database = app, clock, app.extensions["database"]

    def phone(self):
        phone = Phone(self.app)
        phone.url = f"/tables/{getattr(self, 'id', '')}"
        return phone

    def seat(self, game, *players, **other):
        """`players` are levels, or labels for phones: the same label twice is a passed phone."""
        phones = {label: Phone(self.app) for label in players if label not in ("casual", "sharp", "master")}
        owners = (phones[label].owner if label in phones else label for label in players)
        with self.database.write() as db:
            self.id = tables.create(db, seated(game, *owners, moved=self.clock.now, **other)).id
        for phone in phones.values():
            phone.url = f"/tables/{self.id}"
        return list(phones.values())

    @property
    def saved(self):
        with self.database.read() as db:
            return tables.load(db, self.id)

    @property
    def game(self):
        return self.saved.table.game

    def wait(self, seconds=5):
        self.clock.now += seconds


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """Each test has a table of its own, so they can share a server."""
    return copied_app(tmp_path_factory.mktemp("game"), game_limit=0)


@pytest.fixture
def room(app, monkeypatch):
    clock = Clock()
    monkeypatch.setattr(time, "time", lambda: clock.now)
    return Room(app, clock)
