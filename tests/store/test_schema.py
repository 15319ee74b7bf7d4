"""Upgrades: numbered, after a backup, and all or nothing."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from assistant.store.database import FILE_NAME, Database
from assistant.store.errors import Unusable
from assistant.store.schema import Schema
from tests.support.disks import run_sql

FIRST = """
CREATE TABLE games (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE moves (game INTEGER REFERENCES games ON DELETE CASCADE);
INSERT INTO games VALUES (1, 'a; b'); -- neither this semicolon; nor that one ends a statement
INSERT INTO moves VALUES (1);
"""
ADD_A_GAME = "INSERT INTO games (name) VALUES ('added');"


@pytest.fixture
def release(tmp_path):
    """The schema of a release with these scripts."""

    def make(*scripts):
        folder = tmp_path / f"release-{len(scripts)}"
        folder.mkdir(exist_ok=True)
        for number, script in enumerate(scripts, 1):
            (folder / f"{number:03}_step.sql").write_text(script)
        return Schema(folder)

    return make


@pytest.fixture
def old(tmp_path, release):
    return Database(tmp_path / "data", release(FIRST)).path


def state(path):
    return run_sql(path, "PRAGMA user_version")[0][0], run_sql(path, "SELECT name FROM games")


def test_the_scripts_are_numbered_from_one_without_gaps():
    schema = Schema()
    assert list(schema.scripts) == list(range(1, schema.latest + 1))


def test_a_new_database_needs_no_backup(old):
    assert state(old) == (1, [("a; b",)])
    assert list(old.parent.glob("*.sqlite3")) == [old]


def test_an_upgrade_runs_each_new_script_once_after_a_backup(old, release):
    for _ in range(2):
        Database(old.parent, release(FIRST, ADD_A_GAME, "UPDATE games SET name = upper(name)"))
    assert state(old) == (3, [("A; B",), ("ADDED",)])
    assert state(old.with_name("casefile-schema-1.sqlite3")) == (1, [("a; b",)])


def test_a_script_that_fails_undoes_the_whole_upgrade(old, release):
    with pytest.raises(sqlite3.OperationalError):
        Database(old.parent, release(FIRST, ADD_A_GAME, "DROP TABLE moves; DROP TABLE nowhere;"))
    assert state(old) == (1, [("a; b",)])
    assert run_sql(old, "SELECT * FROM moves") == [(1,)]


def test_without_a_backup_there_is_no_upgrade(old, release):
    old.with_name("casefile-schema-1.sqlite3").mkdir()
    with pytest.raises(Unusable):
        Database(old.parent, release(FIRST, ADD_A_GAME))
    assert state(old) == (1, [("a; b",)])


def test_a_script_may_rebuild_a_table_that_others_refer_to(old, release):
    rebuild = """CREATE TABLE new (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
        INSERT INTO new SELECT * FROM games; DROP TABLE games; ALTER TABLE new RENAME TO games;"""
    Database(old.parent, release(FIRST, rebuild))
    assert run_sql(old, "SELECT * FROM moves") == [(1,)]


@pytest.mark.parametrize("is_new", [True, False])
def test_servers_that_start_together_upgrade_once(tmp_path, release, is_new):
    first, second = release(FIRST), release(FIRST, ADD_A_GAME)
    together = threading.Barrier(4)

    def start(folder):
        together.wait()
        Database(folder, second)

    for attempt in range(10):
        folder = tmp_path / f"data-{attempt}"
        if not is_new:
            Database(folder, first)
        with ThreadPoolExecutor(4) as servers:
            list(servers.map(start, [folder] * 4))
        assert state(folder / FILE_NAME) == (2, [("a; b",), ("added",)])
