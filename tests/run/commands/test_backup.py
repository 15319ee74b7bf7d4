"""`casefile backup FILE` and `casefile restore FILE`."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from click.testing import CliRunner

from assistant.record import parse_record
from assistant.run.commands import main
from assistant.store import notebooks
from assistant.store.database import FILE_NAME, Database
from tests.support.disks import STRANGERS, run_sql, spoil_table
from tests.support.records import positions

COUNTS = "SELECT (SELECT count(*) FROM devices), (SELECT count(*) FROM attempts)"
# Windows lets nobody copy these while they are locked.
SHUT = ["casefile.lock", f"{FILE_NAME}-shm"]


@pytest.fixture
def database(tmp_path):
    database = Database(tmp_path / "data")
    add_a_pair(database)
    return database


def add_a_pair(database):
    with database.write() as db:
        db.execute("INSERT INTO devices VALUES (hex(randomblob(500)), '')")
        db.execute("INSERT INTO attempts VALUES (hex(randomblob(500)), 0)")


def backup(file, folder, language="C"):
    return CliRunner(env={"LC_ALL": language}).invoke(main, ["backup", str(file), "--data", str(folder)])


def test_a_backup_is_one_file_that_a_server_opens(database, tmp_path):
    (tmp_path / "restored").mkdir()
    file = tmp_path / "restored" / FILE_NAME
    assert backup(file, database.path.parent).output == f"The backup is in {file}.\n"
    assert list(file.parent.iterdir()) == [file]
    with Database(file.parent).read() as db:
        assert tuple(db.execute(COUNTS).fetchone()) == (1, 1)


def test_a_backup_made_during_writes_holds_whole_transactions(database, tmp_path):
    done = threading.Event()

    def keep_writing():
        while not done.is_set():
            add_a_pair(database)

    writer = threading.Thread(target=keep_writing)
    writer.start()
    seen = set()
    try:
        while len(seen) < 8 and writer.is_alive():
            assert backup(tmp_path / "copy", database.path.parent).exit_code == 0
            seen.update(run_sql(tmp_path / "copy", COUNTS))
    finally:
        done.set()
        writer.join()
    assert len(seen) == 8
    assert all(devices == attempts for devices, attempts in seen)


def test_a_damaged_database_does_not_replace_a_good_backup(database, tmp_path):
    backup(tmp_path / "copy", database.path.parent)
    spoil_table(database.path, "devices")
    result = backup(tmp_path / "copy", database.path.parent)
    assert (result.exit_code, "damaged" in result.output) == (1, True)
    assert run_sql(tmp_path / "copy", COUNTS) == [(1, 1)]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy", "data"]


@pytest.mark.parametrize("kind", STRANGERS)
def test_a_file_that_is_empty_or_another_programs_does_not_replace_a_good_backup(database, tmp_path, kind):
    backup(tmp_path / "copy", database.path.parent)
    run_sql(tmp_path / FILE_NAME, *STRANGERS[kind])
    result = backup(tmp_path / "copy", tmp_path)
    assert (result.exit_code, "empty or is not Casefile's" in result.output) == (1, True)
    assert run_sql(tmp_path / "copy", COUNTS) == [(1, 1)]


def test_a_database_with_no_games_replaces_only_a_backup_with_none(database, tmp_path):
    new = Database(tmp_path / "new").path.parent
    assert [backup(tmp_path / "copy", new).exit_code for _ in range(2)] == [0, 0]
    with database.write() as db:
        notebooks.create(db, "Ada", parse_record(positions("standard")[0]["record"]))
    backup(tmp_path / "copy", database.path.parent)
    result = backup(tmp_path / "copy", new)
    assert (result.exit_code, "holds no games" in result.output) == (1, True)
    assert run_sql(tmp_path / "copy", "SELECT count(*) FROM notebooks") == [(1,)]


@pytest.mark.parametrize("name", [FILE_NAME, f"{FILE_NAME}-wal", "letter.txt"])
def test_only_a_backup_is_overwritten(database, name):
    folder = database.path.parent
    (folder / "letter.txt").write_text("Dear Ada")
    before = (folder / name).stat().st_ino
    result = backup(folder / name, folder)
    assert (result.exit_code, "Choose another name" in result.output) == (1, True)
    assert (folder / name).stat().st_ino == before


def test_a_wrong_folder_is_named_and_not_created(database, tmp_path):
    assert f"no database in {tmp_path / 'typo'}" in backup(tmp_path / "copy", tmp_path / "typo").output
    assert "typo doesn't exist" in backup(tmp_path / "typo" / "copy", database.path.parent).output
    assert not (tmp_path / "typo").exists()


@pytest.mark.parametrize("language", ["da_DK.UTF-8", "Danish_Denmark.1252"])
def test_the_command_speaks_the_systems_language(database, tmp_path, language):
    assert "Sikkerhedskopien" in backup(tmp_path / "copy", database.path.parent, language).output


def restore(file, folder):
    return CliRunner(env={"LC_ALL": "C"}).invoke(main, ["restore", str(file), "--data", str(folder)])


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def crashed(database, tmp_path):
    """The folder of a killed server: 1 pair is in the backup `copy`, and 30 more are only in the log."""
    backup(tmp_path / "copy", database.path.parent)
    for _ in range(30):
        add_a_pair(database)
    folder = shutil.copytree(database.path.parent, tmp_path / "crashed", ignore=lambda *_: SHUT)
    (folder / "casefile.lock").touch()
    assert (folder / f"{FILE_NAME}-wal").stat().st_size
    return folder


def test_a_restore_is_whole_beside_forgotten_logs_and_can_be_taken_back(crashed, tmp_path):
    shutil.copy(crashed / f"{FILE_NAME}-wal", tmp_path / "copy-wal")
    result = restore(tmp_path / "copy", crashed)
    [kept] = crashed.glob("replaced-*")
    assert result.exit_code == 0 and str(kept) in result.output
    assert run_sql(crashed / FILE_NAME, COUNTS) == [(1, 1)]

    assert restore(kept / FILE_NAME, crashed).exit_code == 0
    assert len(list(crashed.glob("replaced-*"))) == 2
    assert tuple(Database(crashed).look_up(COUNTS)) == (31, 31)


@pytest.mark.parametrize("there", ["no folder", "a log alone", "a damaged file"])
def test_a_restore_needs_no_sound_database_to_replace(crashed, tmp_path, there):
    (crashed / FILE_NAME).unlink()
    if there == "a damaged file":
        (crashed / FILE_NAME).write_text("not a database, " * 100)
    folder = tmp_path / "new" / "data" if there == "no folder" else crashed
    assert restore(tmp_path / "copy", folder).exit_code == 0
    assert tuple(Database(folder).look_up(COUNTS)) == (1, 1)


@pytest.mark.parametrize("fault", ["spoilt", "cut short", "an export", "too new", *STRANGERS])
def test_a_bad_copy_is_named_and_changes_nothing(crashed, tmp_path, fault):
    copy, before = tmp_path / "copy", contents(crashed)
    if fault == "spoilt":
        spoil_table(copy, "attempts")
    elif fault == "too new":
        run_sql(copy, "PRAGMA user_version = 999")
    else:
        copy.write_bytes({"cut short": copy.read_bytes()[:-5000], "an export": b"{}"}.get(fault, b""))
    if fault in STRANGERS:
        run_sql(copy, *STRANGERS[fault])
    result = restore(copy, crashed)
    assert result.exit_code == 1 and str(copy) in result.output
    assert contents(crashed) == before


def test_a_restore_is_refused_while_a_server_runs_even_an_idle_one(crashed, tmp_path):
    server = Database(crashed)
    result = restore(tmp_path / "copy", crashed)
    assert (result.exit_code, "Stop it first" in result.output) == (1, True)
    add_a_pair(server)
    assert restore(tmp_path / "copy", crashed).exit_code == 1
    assert tuple(server.look_up(COUNTS)) == (32, 32)


@pytest.mark.skipif(os.name == "nt", reason="Windows refuses the move instead")
def test_a_restore_is_refused_while_a_server_that_knows_no_lock_file_has_the_database_open(crashed, tmp_path):
    program = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); print(*db.execute(input())); input()"
    command = [sys.executable, "-uc", program, crashed / FILE_NAME]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        print(COUNTS, file=server.stdin, flush=True)
        server.stdout.readline()
        result = restore(tmp_path / "copy", crashed)
        server.communicate("\n")
    assert (result.exit_code, run_sql(crashed / FILE_NAME, COUNTS)) == (1, [(31, 31)])


def test_a_file_that_windows_will_not_let_go_of_leaves_all_as_it_was(crashed, tmp_path, monkeypatch):
    def replace(path, target, move=Path.replace):
        if path == crashed / f"{FILE_NAME}-wal":
            raise PermissionError(13, "The file is being used by another process")
        return move(path, target)

    before = contents(crashed)
    monkeypatch.setattr(Path, "replace", replace)
    result = restore(tmp_path / "copy", crashed)
    assert (result.exit_code, "another process" in result.output) == (1, True)
    assert contents(crashed) == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no root")
def test_what_root_restores_goes_to_the_folders_owner(crashed, tmp_path, monkeypatch):
    given = {}
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(os, "chown", lambda path, user, group, **_: given.update({path.stat().st_ino: user}))
    restore(tmp_path / "copy", crashed)
    assert given == {path.stat().st_ino: crashed.stat().st_uid for path in crashed.iterdir()}
