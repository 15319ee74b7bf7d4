"""What a player is told when the server can't do as asked, and that nothing is lost by it."""

import errno
import sqlite3

import pytest

from assistant.jobs import Busy
from assistant.store import notebooks
from tests.support.apps import new_app
from tests.support.disks import fill_up, locked, run_sql, spoil_table
from tests.support.notebooks import Pad
from tests.support.records import table

TURN = {"id": "1", "action": "add", "entries": [{"type": "cleared", "card": "rope"}]}
RECORD = table([6, 6, 6], "plum green rope dagger study garage")


@pytest.fixture
def pad(app):
    return Pad(app, RECORD)


def send(pad, change=TURN, language="en"):
    headers = {"HX-Request": "true", "Accept-Language": language}
    return pad.client.post(f"{pad.url}/changes", json=change, headers=headers)


def test_a_turn_that_meets_a_full_disk_is_saved_when_it_is_sent_again(pad):
    turn = {**TURN, "entries": [{**TURN["entries"][0], "note": repr([7**power for power in range(300)])}]}
    fill_up(pad.database)
    reply = send(pad, turn)
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")
    assert "disk is full" in reply.text and "disk er fuld" in send(pad, turn, "da").text
    assert pad.get().status_code == 200 and pad.stored.record.log == ()
    fill_up(pad.database, pages=10**6)
    assert send(pad, turn).status_code == 200 and len(pad.stored.record.log) == 1


def test_an_upload_that_meets_a_full_disk_is_explained(client, monkeypatch):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    client.application.testing = False
    monkeypatch.setattr("werkzeug.formparser.SpooledTemporaryFile", no_room)
    reply = client.post("/notebooks/import", data={"file": (__file__, "game.json")})
    assert (reply.status_code, "disk is full" in reply.text) == (503, True)


def test_a_turn_that_meets_a_lock_is_saved_when_it_is_sent_again(tmp_path, monkeypatch):
    monkeypatch.setattr("assistant.store.database.LOCK_SECONDS", 0.05)
    pad = Pad(new_app(tmp_path), RECORD)
    with locked(pad.database.path):
        reply = send(pad)
        assert (reply.status_code, "locked" in reply.text, "Retry-After" in reply.headers) == (
            503,
            True,
            True,
        )
        assert pad.get().status_code == 200
    assert send(pad).status_code == 200 and len(pad.stored.record.log) == 1


@pytest.mark.parametrize("spoilt", ["devices", "notebooks"])
def test_damage_while_running_is_explained_and_shown_to_a_monitor(pad, spoilt):
    assert pad.client.get("/health").text == "ok\n"
    run_sql(pad.database.path, "INSERT INTO devices VALUES ('another', 'device')")
    spoil_table(pad.database.path, {"devices": "sqlite_autoindex_devices_1"}.get(spoilt, spoilt))
    for reply in (send(pad), pad.get()):
        assert (reply.status_code, "database is damaged" in reply.text) == (500, True)
    assert pad.client.get("/health").status_code == 503


def test_a_database_that_a_newer_server_upgraded_is_shown_to_a_monitor(pad):
    run_sql(pad.database.path, "PRAGMA user_version = 999")
    assert "newer Casefile" in send(pad).text
    assert pad.client.get("/health").status_code == 503


def test_one_unreadable_game_leaves_the_others_working(pad):
    with pad.database.write() as db:
        broken = notebooks.create(db, pad.owner, RECORD)
        db.execute("UPDATE notebook_states SET record = x'00' WHERE notebook = ?", (broken,))
    broken_table, sound_table = (pad.client.post("/play").location for _ in range(2))
    run_sql(pad.database.path, f"UPDATE tables SET game = '{{' WHERE id = '{broken_table.split('/')[-1]}'")
    for path in (f"/notebooks/{broken}", broken_table):
        assert "damaged" in pad.client.get(path).text
    assert [pad.client.get(path).status_code for path in ("/", pad.url, sound_table)] == [200] * 3


def failing(folder, error):
    app = new_app(folder)

    @app.get("/secret/<link>")
    def view(link):
        raise error

    app.testing = False
    return app.test_client().get("/secret/" + "xyz" * 2)


def test_a_busy_server_says_when_to_try_again(tmp_path):
    reply = failing(tmp_path, Busy())
    assert (reply.status_code, reply.headers["Retry-After"], "busy" in reply.text) == (503, "5", True)


@pytest.mark.parametrize("error", [sqlite3.OperationalError("inner workings"), OSError("inner workings")])
def test_a_fault_is_logged_without_the_link_and_shown_without_the_details(tmp_path, caplog, error):
    reply = failing(tmp_path, error)
    assert (reply.status_code, "Nothing that was saved is lost" in reply.text) == (500, True)
    assert "inner workings" not in reply.text
    assert "/secret/<link>" in caplog.text and "inner workings" in caplog.text and "xyzxyz" not in caplog.text


def test_a_refusal_on_an_open_page_is_a_toast(client):
    reply = client.get("/preferences", headers={"HX-Request": "true"})
    assert (reply.status_code, reply.headers["HX-Retarget"], "POST" in reply.allow) == (405, "#toast", True)
    assert "<html" not in reply.text and "<html" in client.get("/preferences").text
