"""A missed card as `lacks` entries, help by seat and the level "seen", as the two releases wrote them.

The first made `schema-4`. The second opened that, exported it, shared its notebook and made a code.
"""

import io
import json
import shutil
import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from assistant.notebook.codes.codec import game_in
from assistant.record import Question, Shown, parse_record
from assistant.record.older import upgraded
from assistant.run.commands import main
from assistant.store import schema, tables
from assistant.store.database import FILE_NAME, Database
from assistant.store.errors import StorageError
from assistant.web.device import COOKIE
from tests.support.apps import copied_app
from tests.support.disks import run_sql
from tests.support.notebooks import Pad

FOLDER = Path(__file__).parents[1] / "fixtures" / "old-shapes"
OLD = json.loads((FOLDER / "contents.json").read_bytes())
RECORD = parse_record(OLD["record"])
LOG = (
    Question(2, ("peacock", "lead_pipe"), (0, 1)),
    Question(0, ("wrench",), (1,), (Shown(2),)),
    RECORD.log[-1],
)


def opened(folder, version, cookie="o" * 43):
    shutil.copy(FOLDER / f"schema-{version}.sqlite3", folder / FILE_NAME)
    client = copied_app(folder).test_client()
    client.set_cookie(COOKIE, cookie)
    return client


def log_of(client, url):
    return ungrouped(client.get(f"{url}/export").json)


def ungrouped(record):
    return tuple(replace(entry, group=None) for entry in parse_record(record).log)


@pytest.mark.parametrize("version", [4, 8])
def test_a_stored_notebook_and_its_tables_are_migrated(tmp_path, version):
    client = opened(tmp_path, version)
    assert log_of(client, OLD["notebook"])[:3] == LOG
    assert client.get(f"{OLD['notebook']}/export").json["sheet_notes"] == {"help": "coach"}
    assert client.get(OLD["notebook"]).status_code == 200
    with Database(tmp_path).read() as db:
        for key in OLD["tables"].values():
            assert tables.load(db, key).table.help_levels == {"Anna": "coach", "Bo": "advice"}
            assert client.get(f"/tables/{key}").status_code == 200


def test_an_undone_turn_is_migrated_too(tmp_path):
    client = opened(tmp_path, 4)
    client.post(f"{OLD['notebook']}/changes", json={"id": "again", "action": "redo", "base": "u"})
    assert log_of(client, OLD["notebook"]) == (*LOG, Question(2, ("white", "kitchen"), (0,), (Shown(1),)))


def test_a_guests_mend_of_such_a_turn_still_holds_after_the_next_turn(tmp_path):
    client, url = opened(tmp_path, 8, OLD["guest"]["cookie"]), OLD["guest"]["url"]
    turn = {"type": "question", "by": 0, "cards": ["white", "rope", "study"], "shown": [{"by": 2}]}
    assert (
        client.post(f"{url}/changes", json={"id": "x", "action": "add", "entries": [turn]}).status_code == 200
    )
    log = log_of(client, url)
    assert (len(log), log[:3]) == (5, (replace(LOG[0], passed=(1,)), *LOG[1:]))


@pytest.mark.parametrize(
    ("version", "turn", "check"), [(4, 0, "890782e16dee"), (4, 1, "376b7b741f89"), (8, 0, "39790df9616e")]
)
def test_a_waiting_edit_of_such_a_turn_is_done_and_then_stale(tmp_path, version, turn, check):
    """The checks are those that the second release's log gave the phone. In schema 8 the game is shared."""
    client, url, cards = opened(tmp_path, version), OLD["notebook"], ("peacock", "lead_pipe", "study")
    entries = [{"type": "question", "by": 2, "cards": cards, "shown": []}]
    change = {"action": "replace", "turn": turn, "check": check, "entries": entries}
    assert client.post(f"{url}/changes", json={"id": "x", **change}).status_code == 200
    assert log_of(client, url)[turn].cards == cards
    assert client.post(f"{url}/changes", json={"id": "y", **change}).status_code == 422


def test_what_is_damaged_does_not_stop_the_migration(tmp_path):
    shutil.copy(FOLDER / "schema-8.sqlite3", path := tmp_path / FILE_NAME)
    run_sql(
        path, "UPDATE tables SET seating = '{'", "UPDATE shared_games SET log = x'00', state = 'asked_by'"
    )
    Database(tmp_path)
    assert run_sql(path, "SELECT DISTINCT seating, log, state FROM tables, shared_games") == [
        ("{", b"\0", "asked_by")
    ]


def test_a_migration_that_fails_at_its_end_changes_nothing(tmp_path, monkeypatch):
    shutil.copy(FOLDER / "schema-8.sqlite3", path := tmp_path / FILE_NAME)
    before = list(sqlite3.connect(path).iterdump())
    monkeypatch.setattr(schema, "_with_questions", lambda stored: 1 / 0)
    with pytest.raises((StorageError, sqlite3.Error)):
        Database(tmp_path)
    assert (list(sqlite3.connect(path).iterdump()), run_sql(path, "PRAGMA user_version")) == (before, [(8,)])


@pytest.mark.parametrize("file", ["record", "collection"])
def test_an_old_file_is_converted_and_is_the_migrated_game(client, tmp_path, file):
    def upload(client):
        content = io.BytesIO(json.dumps(OLD[file]).encode())
        return client.post("/notebooks/import", data={"file": (content, "old.json")}).location

    upload(client)
    (notebook,) = client.get("/export").json["notebooks"]
    assert (ungrouped(notebook["record"]), notebook["notes"]["help"]) == (LOG, "coach")
    (tmp_path / "old").mkdir()
    assert upload(opened(tmp_path / "old", 4)).endswith("known=1")


def test_an_old_code_and_a_waiting_turn_are_converted(app):
    assert game_in(OLD["code"])[1].record.log == LOG
    pad = Pad(app, RECORD.with_log(()))
    assert pad.change("add", entries=OLD["record"]["log"][:4]).status_code == 200
    assert log_of(pad.client, pad.url) == LOG[:1]


def test_the_commands_keep_a_files_entry_numbers():
    answer = CliRunner().invoke(
        main,
        ["why", "-", "peacock", "--json"],
        input=json.dumps(
            {**OLD["record"], "log": [*OLD["record"]["log"], {"type": "holds", "seat": 2, "card": "peacock"}]}
        ),
    )
    assert json.loads(answer.output)["why"]["peacock"]["entries"] == [6]


@pytest.mark.parametrize("change", [{"asked_by": 9}, {"answered_by": ["Bo"]}, {"answered_by": [1]}, None])
def test_entries_that_no_question_would_state_stay_as_they_are(change):
    log = OLD["record"]["log"][:4]
    record = parse_record({**OLD["record"], "log": [one | change for one in log] if change else log[:3]})
    assert upgraded(record) == record
