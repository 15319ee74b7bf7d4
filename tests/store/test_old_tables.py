"""Shared games as the second release stored them, on a server and on a phone alone."""

import io
import json
import shutil
import sqlite3
from pathlib import Path

import pytest

from assistant.language import Message
from assistant.store import schema, shared
from assistant.store.database import FILE_NAME, Database
from assistant.store.errors import StorageError
from assistant.web.device import COOKIE
from tests.support.alone import CodePhone, alone_app
from tests.support.apps import new_app
from tests.support.notebooks import question
from tests.support.sharing import asked, news, owner_of, prompts, settle

FIXTURES = Path(__file__).parents[1] / "fixtures"
OLD = json.loads((FIXTURES / "old-tables" / "contents.json").read_bytes())


def opened(folder, file, seats, make=new_app):
    shutil.copy(FIXTURES / file, folder / FILE_NAME)
    app, phones = make(folder), []
    for seat in seats:
        phone = object.__new__(CodePhone)
        phone.client, phone.database = app.test_client(), app.extensions["database"]
        phone.client.set_cookie(COOKIE, seat["cookie"])
        phone.owner, phone.url, phone.id = owner_of(seat["cookie"]), seat["url"], seat["url"].split("/")[-1]
        phones.append(phone)
    return phones


def on_the_server(folder, game):
    return opened(folder, "old-tables/server.sqlite3", OLD[game])


def is_apart(phone):
    return "apart" in [prompt["topic"] for prompt in prompts(phone)]


def rooms(phone):
    return [entry.cards[2] for entry in phone.stored.record.log if entry.type == "question"]


@pytest.mark.parametrize(("pick", "room"), [("mine", "courtyard"), ("theirs", "study")])
def test_a_dispute_goes_to_the_seat_that_logged_its_second_version(tmp_path, pick, room):
    phones = ann, bo, cy = on_the_server(tmp_path, "disputed")
    assert [*map(is_apart, phones)] == [False, False, True]
    assert [phone.get("/export").json for phone in (ann, bo)] == [
        one["record"] for one in OLD["disputed"][:2]
    ]
    assert (rooms(cy), any("set aside" in text for text in asked(ann))) == (["courtyard", "garage"], False)
    assert settle(cy, pick) == ["changed"]
    assert [*map(rooms, phones)] == [[room, "garage"]] * 3
    # Ann had logged the second version too, and noted her card on it.
    for phone in (ann, cy):
        card = phone.stored.record.log[0].shown[0].card
        assert card == "courtyard" if pick == "mine" else any("set aside" in text for text in asked(phone))


def test_so_does_one_from_schema_10(tmp_path):
    seats = json.loads((FIXTURES / "schema-10" / "contents.json").read_bytes())["shared"]
    phones = _, _, cy = opened(tmp_path, f"schema-10/{FILE_NAME}", seats)
    assert ([*map(is_apart, phones)], rooms(cy)[-1]) == ([False, False, True], "garage")
    settle(cy, "theirs")
    assert [phone.get("/export").json for phone in phones] == [seat["record"] for seat in seats]


def test_a_dispute_of_a_phone_that_has_left_goes_to_the_host(tmp_path):
    ann, bo = on_the_server(tmp_path, "orphaned")
    assert (is_apart(ann), rooms(ann), is_apart(bo), rooms(bo)) == (True, ["courtyard"], False, ["study"])


def test_old_notices_read_in_their_languages_and_else_in_english(tmp_path):
    ann, *_ = on_the_server(tmp_path, "disputed")
    assert news(ann)[-3:] == OLD["news"]
    with ann.database.read() as db:
        english, danish, other = (shared.news(db, ann_game(db), "0", code) for code in ("en", "da", "xx"))
    assert english == other != danish
    assert danish[0][1] == Message("%(who)s has joined the table.", who="Bo").text("da")


def ann_game(db):
    notebook = OLD["disputed"][0]["url"].split("/")[-1]
    return db.execute("SELECT game FROM shared_phones WHERE notebook = ?", (notebook,)).fetchone()[0]


@pytest.mark.parametrize("times", [{}, {"made": 1, "sent": 90_001}], ids=["schema 8", "schema 10"])
@pytest.mark.parametrize("is_reloaded", [True, False])
def test_turns_that_waited_through_the_upgrade_go_in_once_with_their_corrections(
    tmp_path, times, is_reloaded
):
    """Only a page that has been reloaded since says whether more are waiting."""
    ann, _, cy = on_the_server(tmp_path, "behind")
    turn = {"action": "add", "saw": OLD["saw"], **times}
    waiting = [
        {**turn, "id": "a", "entries": [question(1, "peacock dagger living_room", 0)]},
        {**turn, "id": "b", "entries": [question(0, "white lead_pipe kitchen", 1)]},
        {"id": "c", "action": "asker", "by": 2, "base": "b"},
        {"id": "d", "action": "seen", "request": "b", "by": 2, "seat": 1, "card": "white"},
    ]
    for change in waiting:
        more = {"more": change is not waiting[-1]} if is_reloaded else {}
        assert cy.client.post(f"{cy.url}/changes", json=change | more).status_code == 200
    assert [entry.by for entry in ann.stored.record.log] == [0, 1, 2]
    assert cy.stored.record.log[-1].shown[0].card == "white"


def test_a_phone_alone_keeps_its_game_and_catches_up_from_an_old_link(tmp_path):
    host, guest = opened(tmp_path, "old-tables/phone.sqlite3", OLD["coded"], alone_app)
    assert [phone.get("/export").json for phone in (host, guest)] == [one["record"] for one in OLD["coded"]]
    file = io.BytesIO(json.dumps(OLD["collection"]).encode())
    assert guest.client.post("/notebooks/import", data={"file": (file, "all.json")}).location.endswith(
        "known=2"
    )
    guest.catch_up(OLD["link"])
    assert guest.link() == host.link() == OLD["link"]
    assert host.change("undo").status_code == 200 and len(host.stored.record.log) == 7


def test_a_migration_that_fails_at_the_disputes_changes_nothing(tmp_path, monkeypatch):
    shutil.copy(FIXTURES / "old-tables" / "server.sqlite3", path := tmp_path / FILE_NAME)
    before = list(sqlite3.connect(path).iterdump())
    monkeypatch.setattr(schema, "_disputed", lambda *values: 1 / 0)
    with pytest.raises((StorageError, sqlite3.Error)):
        Database(tmp_path)
    assert list(sqlite3.connect(path).iterdump()) == before
