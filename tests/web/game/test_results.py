"""A device's games, wins and turns to solve."""

import io
import json

import pytest

from assistant.store import recovery, results, tables
from assistant.web.game import ending
from tests.support.table_games import scripted

RIGHT, WRONG = "accuse plum rope study", "accuse plum rope garage"
# Each of two seats steps out of the centre and back.
TWO_ROUNDS = [move for to in ("k7", "k7", "centre") for move in ("roll", "dice 1 1", f"walk {to}")]


def kept(room, phone):
    with room.database.read() as db:
        return [(result.name, result.solved_in) for result in results.kept(db, phone.owner)]


def totals(phone):
    """The games won and played, as the home page is given them."""
    with phone.client:
        page = phone.client.get("/").text
        played, won = ending.totals()
    assert (f"Your results: {won} of {played} game" in page) == bool(played)
    return (won, played) if played else None


def win(room, seats=3):
    (anna,) = room.seat(scripted(seats), "anna", *["casual"] * (seats - 1))
    anna.move(RIGHT)
    return anna


def imported(phone, content):
    return phone.client.post("/notebooks/import", data={"file": (io.BytesIO(content), "all.json")})


def test_a_win_counts_once_through_reloads_a_rematch_and_the_tables_expiry(room):
    anna = win(room)
    for _ in range(2):
        assert "Solved in 1 turn." in anna.page()
    anna.post("pace", pace="fast")
    anna.post("rematch")
    with room.database.write() as db:
        tables.expire(db, room.clock.now + 1)
    assert room.saved is None
    assert (kept(room, anna), totals(anna)) == ([("Anna", 1)], (1, 1))


def test_only_my_own_turns_count_towards_solving(room):
    (anna,) = room.seat(scripted(2, *TWO_ROUNDS), "anna", "casual")
    anna.move(RIGHT)
    assert kept(room, anna) == [("Anna", 2)]


def test_a_game_on_a_shared_phone_is_one_game_and_each_name_has_its_result(room):
    phone, cleo = room.seat(scripted(3), "phone", "phone", "cleo")
    phone.post("cover", person=1)
    phone.move(RIGHT)
    assert (sorted(kept(room, phone), key=str), totals(phone)) == ([("Anna", 1), ("Bo", None)], (1, 1))
    assert (kept(room, cleo), totals(cleo)) == ([("Cleo", None)], (0, 1))


def test_a_game_that_a_computer_ends_counts_as_played_and_an_unfinished_one_not_at_all(room):
    (anna,) = room.seat(scripted(3), "anna", "sharp", "sharp")
    anna.move(WRONG)
    anna.move("continue")
    assert totals(anna) is None
    anna.post("pace", pace="skip")
    while not room.game.state.over:
        anna.poll()
    assert totals(anna) == (0, 1)


def test_cleared_results_stay_cleared_and_are_only_this_devices(room):
    anna, bo = room.seat(scripted(3), "anna", "bo", "casual")
    anna.move(RIGHT)
    assert "No results yet" in anna.client.post("/results/clear", follow_redirects=True).text
    anna.post("pace", pace="fast")
    assert "Solved in" not in anna.page()
    assert (totals(anna), totals(bo)) == (None, (0, 1))


def test_a_recovery_code_brings_the_results_together_and_a_game_played_on_both_counts_once(room):
    old, new = room.seat(scripted(3), "old", "new", "casual")
    old.move(RIGHT)
    with room.database.write() as db:
        code = recovery.new_secret(db, old.owner)
    new.client.post("/recovery", data={"code": code})
    assert totals(new) == totals(old) == (1, 1)


def test_results_move_with_export_everything_and_count_once(room):
    content, new = win(room).client.get("/export").data, win(room, seats=4)
    for _ in range(2):
        imported(new, content)
        assert totals(new) == (2, 2)


@pytest.mark.parametrize(("key", "value"), [("dice", 3), ("solved_in", 0), ("game", "chess"), ("name", 1)])
def test_a_file_with_an_impossible_result_is_refused_at_that_place(room, key, value):
    data, new = json.loads(win(room).client.get("/export").data), room.phone()
    data["results"][0][key] = value
    assert f"results[0].{key}" in imported(new, json.dumps(data).encode()).text
    assert totals(new) is None
