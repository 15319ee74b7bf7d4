"""Transactions, and a database that is full, locked, damaged or too new."""

import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from assistant.store import notebooks
from assistant.store.backup import back_up
from assistant.store.database import FILE_NAME, Database
from assistant.store.errors import Damaged, DiskFull, Locked, TooNew, Unusable
from tests.support.disks import fill_up, locked, run_sql, spoil_table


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
