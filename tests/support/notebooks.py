"""Puts a notebook into a store for a test's device, and uses it as the entry pad does."""

import hashlib
import json
import re
import secrets
from dataclasses import replace

from assistant.notebook.setup_change import correct
from assistant.record import Record, parse_record
from assistant.record.setup_draft import SetupDraft
from assistant.sheet.notes import Notes
from assistant.store import notebooks, notes
from assistant.web.device import COOKIE


def _plant(database, token, record):
    record = record if isinstance(record, Record) else parse_record(record)
    owner = hashlib.sha256(token.encode()).hexdigest()
    with database.write() as db:
        return owner, notebooks.create(db, owner, record)


class Pad:
    """One notebook, for a Flask test client."""

    def __init__(self, app, record):
        self.client, self.database, token = (
            app.test_client(),
            app.extensions["database"],
            secrets.token_urlsafe(32),
        )
        self.client.set_cookie(COOKIE, token)
        self.owner, self.id = _plant(self.database, token, record)
        self.url = f"/notebooks/{self.id}"

    @property
    def stored(self):
        with self.database.read() as db:
            return notebooks.load(db, self.owner, self.id)

    def change(self, action, **details):
        change = {"id": secrets.token_hex(8), "action": action, "base": self.stored.version, **details}
        return self.client.post(f"{self.url}/changes", json=change, headers={"HX-Request": "true"})

    def add(self, *entries):
        reply = self.change("add", entries=entries)
        assert reply.status_code == 200, reply.text
        return reply

    def get(self, path="", **query):
        return self.client.get(self.url + path, query_string=query)

    def post(self, path, **form):
        return self.client.post(self.url + path, data=form)

    @property
    def state(self):
        return state_in(self.get("/live"))

    def cells(self, **query):
        """The classes of each cell, by card and place."""
        rows = re.findall(r'<tr data-card="(\w+)"(.*?)</tr>', self.get("/sheet", **query).text, re.DOTALL)
        cell = r'data-place="(\w+)" tabindex="\S+" class="([^"]*)"'
        return {(card, place): kinds.split() for card, row in rows for place, kinds in re.findall(cell, row)}


def state_in(reply):
    return json.loads(re.search(r'id="pad-state"[^>]*>(.*?)</script>', reply.text)[1])


def logged_turns(pad):
    """What the log's page tells the phone about each turn."""
    return [json.loads(turn) for turn in re.findall(r"data-turn='(.*?)'", pad.get("/sheet/log").text)]


def reseat(database, owner, notebook_id, *order):
    """Corrects the set-up, so that the players of these seats sit in this order."""
    with database.write() as db:
        notebook = notebooks.load(db, owner, notebook_id)
        draft = SetupDraft.of(notebook.record)
        draft = replace(draft, rows=(*(draft.rows[seat] for seat in order), *draft.rows[len(order) :]))
        notebooks.save(db, notebook, correct(notebook.record, draft).record)


def question(by, cards, answerer=None, card=None, **other):
    """As the pad sends it, with the passes left to the seating."""
    shown = [] if answerer is None else [{"by": answerer, "card": card}]
    return {"type": "question", "by": by, "cards": cards.split(), "shown": shown, **other}


def give_notebook(page, server, record, url=None):
    """Makes the browser a new device with this notebook, unopened. Returns its owner and its id."""
    token = secrets.token_urlsafe(32)
    page.context.add_cookies([{"name": COOKIE, "value": token, "url": url or server.url}])
    return _plant(server.database, token, record)


def open_notebook(page, server, record, url=None, level=None):
    """Opens a new notebook in a browser. Returns a function that reads its record from the disk."""
    database, url = server.database, url or server.url
    owner, notebook_id = give_notebook(page, server, record, url)
    if level:
        notes.change(database, lambda _: Notes(level), notebook_id)
    page.goto(f"{url}/notebooks/{notebook_id}")

    def stored():
        with database.read() as db:
            return notebooks.load(db, owner, notebook_id).record

    return stored
