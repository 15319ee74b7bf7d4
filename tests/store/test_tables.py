import json
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import pytest

from assistant import rosters
from assistant.game import absence
from assistant.store import invitations, notes, tables
from assistant.store.database import Database
from tests.support import jobs
from tests.support.table_games import asking, scripted, seated, then

TABLE = rosters.claim(
    seated(scripted(3, *asking("mustard", "rope", "study")), "anna", "bo", "sharp"), "new", 2, 5
)


@pytest.fixture
def db(tmp_path):
    with Database(tmp_path).write() as connection:
        yield connection


def test_a_table_comes_back_as_it_was_saved_also_in_another_process(tmp_path):
    with Database(tmp_path).write() as db:
        saved = tables.create(db, absence.leave(TABLE, "bo"))
        assert tables.load(db, saved.id) == saved
    with ProcessPoolExecutor(1, get_context("spawn")) as other:
        assert other.submit(jobs.load_table, tmp_path, saved.id).result() == saved


def test_a_save_from_an_older_version_changes_nothing(db):
    first = tables.create(db, TABLE)
    second = tables.save(db, first, replace(TABLE, game=then(TABLE.game, "show mustard")))
    assert tables.save(db, first, replace(TABLE, fast=True)) is None
    assert tables.load(db, first.id) == second
    assert tables.pulse(db, first.id) == (first.version + 1, None)


def test_a_seat_follows_its_owner_through_recovery_and_a_slower_save_does_not_undo_that(db):
    saved = tables.create(db, TABLE)
    db.execute("UPDATE table_devices SET owner = 'recovered' WHERE owner = 'bo'")
    assert tables.save(db, saved, replace(TABLE, fast=True)) is None
    assert tables.load(db, saved.id).table.member("recovered").name == "Bo"
    assert (tables.ids(db, "recovered"), tables.ids(db, "bo")) == ([saved.id], [])


def test_a_code_is_found_however_it_is_typed_and_a_solo_game_has_none(db):
    saved = tables.create(db, TABLE)
    assert invitations.find(db, f" {saved.code[:3].lower()}-{saved.code[3:]}") == ("table", saved.id, None)
    assert tables.create(db, replace(TABLE, shared=False)).code is None
    assert invitations.find(db, "") is None


@pytest.mark.parametrize("column", ["seating", "game"])
@pytest.mark.parametrize("text", ["", "[]", "7", '{"format": "later/9"}', b"\xff\x00"])
def test_a_damaged_table_is_named_as_such(db, column, text):
    saved = tables.create(db, TABLE)
    db.execute(f"UPDATE tables SET {column} = ?", (text,))
    with pytest.raises(tables.UnreadableTable):
        tables.load(db, saved.id)


@pytest.mark.parametrize(
    "key", ["moved", "earlier_moves", "computers", "winners", "help_levels", "seats_apart", "fast"]
)
def test_a_value_of_the_wrong_kind_is_damage_too(db, key):
    saved = tables.create(db, TABLE)
    seating = json.loads(db.execute("SELECT seating FROM tables").fetchone()[0])
    db.execute("UPDATE tables SET seating = ?", (json.dumps({**seating, key: "x"}),))
    with pytest.raises(tables.UnreadableTable):
        tables.load(db, saved.id)


def test_a_rematch_keeps_the_pencil_marks_with_the_last_game_until_the_table_is_deleted(db):
    saved, marks = tables.create(db, TABLE), notes.Notes(None, {"rope": {"1": "maybe"}})
    notes.save(db, marks, saved.id, 0)
    tables.save(db, saved, replace(TABLE, game=None, earlier_moves=9))
    assert notes.load(db, saved.id, 0) == notes.Notes()
    assert notes.load(db, tables.finished_key(saved.id), 0) == marks
    tables.delete(db, saved.id)
    assert db.execute("SELECT * FROM sheet_notes").fetchall() == []


def test_tables_untouched_since_a_time_expire_with_their_notes(db):
    old, fresh = tables.create(db, TABLE), tables.create(db, TABLE)
    for saved in (old, fresh):
        notes.save(db, notes.Notes("coach"), saved.id, 0)
    db.execute("UPDATE tables SET updated = 1 WHERE id = ?", (old.id,))
    assert tables.expire(db, time.time() - 60) == 1
    assert tables.ids(db, "anna") == [fresh.id]
    assert [notes.load(db, saved.id, 0).help for saved in (old, fresh)] == [None, "coach"]
