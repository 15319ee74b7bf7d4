"""Transactions, and a database that is full, locked, damaged or too new."""

import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from assistant.store import notebooks
from assistant.store.backup import back_up
from assistant.store.database import FILE_NAME, Database
from assistant.store.errors import Damaged, DiskFull, Locked, NotCasefile, TooNew, Unusable
from tests.support.disks import STRANGERS, fill_up, locked, run_sql, spoil_table
from tests.support.server import ROOT


def count(database):
    with database.read() as db:
        return len(notebooks.ids(db, "Ada"))


@pytest.fixture
def closed_file(database, tmp_path):
    """A database file that no connection has open."""
    (tmp_path / "closed").mkdir()
    back_up(database.path, tmp_path / "closed" / FILE_NAME)
    return tmp_path / "closed" / FILE_NAME


def test_a_write_is_synced_to_disk_before_its_block_ends(database):
    with database.write() as db:
        assert db.execute("PRAGMA synchronous").fetchone()[0] == 2
        assert db.execute("PRAGMA journal_mode").fetchone()[0] == "wal"


def test_a_write_that_fails_halfway_leaves_nothing(database, record):
    with pytest.raises(KeyError), database.write() as db:
        notebooks.create(db, "Ada", record)
        raise KeyError
    assert count(database) == 1


def test_threads_that_read_and_then_write_lose_no_update(database):
    def raise_version(_):
        with database.write() as db:
            version = db.execute("SELECT version FROM notebooks").fetchone()[0]
            db.execute("UPDATE notebooks SET version = ?", (version + 1,))

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(raise_version, range(40)))
    assert run_sql(database.path, "SELECT version FROM notebooks") == [(41,)]


def test_a_full_disk_refuses_the_write_and_keeps_the_rest(database, record):
    fill_up(database)
    with pytest.raises(DiskFull), database.write() as db:
        for _ in range(100):
            notebooks.create(db, "Ada", record)
    assert count(database) == 1
    fill_up(database, pages=10**6)
    with database.write() as db:
        notebooks.create(db, "Ada", record)
    assert count(database) == 2


def test_a_locked_database_can_be_opened_and_read_but_not_written(database, monkeypatch):
    monkeypatch.setattr("assistant.store.database.LOCK_SECONDS", 0.05)
    with locked(database.path):
        second = Database(database.path.parent)
        assert count(second) == 1
        with pytest.raises(Locked), second.write():
            pass
    with second.write() as db:
        assert db.in_transaction


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(b"a shopping list\n" * 500),
        lambda path: path.write_bytes(path.read_bytes()[:10_000]),
        lambda path: spoil_table(path, "notebook_states"),
    ],
    ids=["another file", "cut short", "one bad page"],
)
def test_a_damaged_database_is_refused_untouched(closed_file, spoil):
    spoil(closed_file)
    before = closed_file.read_bytes()
    with pytest.raises(Damaged):
        Database(closed_file.parent)
    assert closed_file.read_bytes() == before


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("kind", STRANGERS)
def test_a_file_that_is_empty_or_another_programs_is_refused_untouched(tmp_path, kind, alone):
    run_sql(tmp_path / FILE_NAME, *STRANGERS[kind])
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(NotCasefile):
        Database(tmp_path, alone=alone)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_alone_a_missing_file_is_a_new_database_and_the_only_file(tmp_path):
    assert count(Database(tmp_path, alone=True)) == 0
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]


@pytest.mark.parametrize("at", ["PRAGMA synchronous", "CREATE TABLE decks", "COMMIT", "journal_mode = WAL"])
def test_a_crash_during_the_first_start_leaves_a_folder_that_starts(tmp_path, at):
    crash = """if True:
        import os, pathlib, sqlite3, sys
        from assistant.store.database import Database
        def connect(*given, real=sqlite3.connect, **named):
            db = real(*given, **named)
            db.set_trace_callback(lambda statement: sys.argv[2] in statement and os._exit(9))
            return db
        sqlite3.connect = connect
        Database(pathlib.Path(sys.argv[1]))"""
    assert subprocess.run([sys.executable, "-c", crash, tmp_path, at], cwd=ROOT, check=False).returncode == 9
    assert count(Database(tmp_path)) == 0
    assert not list(tmp_path.glob("*.new*"))


def test_the_log_of_a_database_that_was_moved_away_is_set_aside(database, tmp_path):
    log = database.path.with_name(f"{FILE_NAME}-wal").read_bytes()
    (tmp_path / f"{FILE_NAME}-wal").write_bytes(log)
    assert count(Database(tmp_path)) == 0
    assert (tmp_path / f"{FILE_NAME}-wal.old").read_bytes() == log != b""


def test_no_other_server_writes_until_a_commit_and_its_checkpoint_have_returned(database):
    """SQLite's own lock is gone by the time of the checkpoint, and the WAL-reset bug needs a commit then."""
    other_server = """if True:
        import pathlib, sys
        from assistant.store import database
        database.LOCK_SECONDS = 0.05
        with database.Database(pathlib.Path(sys.argv[1])).write():
            pass"""

    def try_to_write():
        command = [sys.executable, "-c", other_server, database.path.parent]
        return subprocess.run(command, cwd=ROOT, check=False, capture_output=True, text=True).stderr

    with database.write() as db:
        db.commit()
        assert "errors.Locked" in try_to_write()
    assert try_to_write() == ""


def test_a_backup_never_checkpoints(database, tmp_path):
    """It takes no write lock, so it must leave the log alone, even as the last connection to close."""
    files = {name: database.path.with_name(name).read_bytes() for name in (FILE_NAME, f"{FILE_NAME}-wal")}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    back_up(tmp_path / FILE_NAME, tmp_path / "copy")
    assert run_sql(tmp_path / "copy", "SELECT count(*) FROM notebooks") == [(1,)]
    assert {name: (tmp_path / name).read_bytes() for name in files} == files


def test_the_log_beside_an_emptied_database_is_kept(tmp_path):
    (tmp_path / FILE_NAME).touch()
    log = tmp_path / f"{FILE_NAME}-wal"
    log.write_bytes(b"the latest turns")
    with pytest.raises(Damaged):
        Database(tmp_path)
    assert log.read_bytes() == b"the latest turns"


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_newer_database_is_refused_untouched(closed_file, journal):
    run_sql(closed_file, f"PRAGMA journal_mode = {journal}", "PRAGMA user_version = 999")
    before = closed_file.read_bytes()
    with pytest.raises(TooNew):
        Database(closed_file.parent)
    assert closed_file.read_bytes() == before


def test_a_running_server_stops_writing_once_a_newer_one_has_upgraded(database):
    run_sql(database.path, "PRAGMA user_version = 999")
    with pytest.raises(TooNew), database.write():
        pass


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Unusable):
        Database(tmp_path / "file" / "data")


def test_a_folder_may_have_any_name(tmp_path):
    folder = tmp_path / "Søren's 100% #1 games"
    Database(folder)
    assert Database(folder).path.is_file()


def test_a_mistake_in_sql_is_not_blamed_on_the_disk(database):
    with pytest.raises(sqlite3.OperationalError), database.read() as db:
        db.execute("SELECT * FROM nowhere")


def test_the_data_folder_is_private(database):
    assert os.name == "nt" or database.path.parent.stat().st_mode & 0o077 == 0
