"""A device's games, wins and turns to solve."""

import io
import json
from dataclasses import replace

import pytest

from assistant.store import notes, recovery, results, tables
from assistant.web.game import ending
from tests.support.table_games import asking, scripted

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


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("dice", 3),
        ("solved_in", 0),
        ("game", "chess"),
        ("name", 1),
        ("help", "all"),
        ("level", "wise"),
        ("day", -1),
    ],
)
def test_a_file_with_an_impossible_result_is_refused_at_that_place(room, key, value):
    data, new = json.loads(win(room).client.get("/export").data), room.phone()
    data["results"][0][key] = value
    assert f"results[0].{key}" in imported(new, json.dumps(data).encode()).text
    assert totals(new) is None


def counted_as(room, phone):
    with room.database.read() as db:
        return [(result.level, result.help) for result in results.kept(db, phone.owner)]


def at_the_centre_after_a_clue(room, level):
    """Seat 1 has asked and nobody could answer."""
    moves = [*TWO_ROUNDS[:3], *asking("plum", "rope", "study"), *TWO_ROUNDS[:3], *TWO_ROUNDS[-3:]]
    return room.seat(scripted(3, *moves), "anna", "casual", "sharp", help_levels={"Anna": level})[0]


@pytest.mark.parametrize(
    ("steps", "most"),
    [
        ([], "coach"),
        (["odds", "coach"], "odds"),
        (["deduce"], "deduce"),
        (["advice", "deduce", "coach"], "advice"),
        (["/review"], "coach"),
        (["/review?spoil"], "deduce"),
    ],
)
def test_a_win_counts_with_the_strongest_opponent_and_the_most_help_at_any_time(room, steps, most):
    anna = at_the_centre_after_a_clue(room, "coach")
    for step in steps:
        anna.page(f"/seats/0/sheet{step}") if "/" in step else anna.post("seats/0/sheet/help", help=step)
    anna.move(RIGHT)
    anna.post("seats/0/sheet/help", help="advice")
    new = room.phone()
    imported(new, anna.client.get("/export").data)
    assert counted_as(room, anna) == counted_as(room, new) == [("sharp", most)]


@pytest.mark.parametrize(("opens_advice", "most"), [(False, "coach"), (True, "advice")])
def test_a_level_that_is_left_before_the_first_clue_counts_only_if_its_advice_was_opened(
    room, opens_advice, most
):
    (anna,) = room.seat(scripted(3), "anna", "casual", "casual", help_levels={"Anna": "advice"})
    if opens_advice:
        anna.page("/seats/0/sheet/advice")
    anna.post("seats/0/sheet/help", help="coach")
    anna.move(RIGHT)
    assert counted_as(room, anna) == [("casual", most)]


@pytest.mark.parametrize(
    ("level", "path", "most"),
    [
        ("deduce", "advice", "advice"),
        ("coach", "suppose?card=rope&place=1", "coach"),
        ("coach", "suppose?card=rope&place=1&spoil", "deduce"),
    ],
)
def test_help_counts_once_it_is_opened(room, level, path, most):
    (anna,) = room.seat(scripted(3), "anna", "casual", "casual", help_levels={"Anna": level})
    anna.page(f"/seats/0/sheet/{path}")
    anna.move(RIGHT)
    assert counted_as(room, anna) == [("casual", most)]


def test_a_level_that_is_lowered_on_the_last_games_sheet_still_counts_in_this_one(room):
    anna = at_the_centre_after_a_clue(room, "odds")
    second = room.saved.table.game
    anna.move(RIGHT)
    anna.post("rematch")
    with room.database.write() as db:
        saved = tables.load(db, room.id)
        tables.save(db, saved, replace(saved.table, game=second))
        db.execute("DELETE FROM results")
    anna.post("games/0/people/1/sheet/help", help="coach")
    assert room.saved.table.help_levels == {"Anna": "coach"}
    anna.move("continue")
    anna.move(RIGHT)
    assert counted_as(room, anna) == [("sharp", "odds")]


def test_a_stand_in_counts_as_advice_and_the_next_game_begins_with_no_help_used(room):
    anna = at_the_centre_after_a_clue(room, "coach")
    anna.post("computer", suspect="scarlett", level="master")
    anna.post("computer", suspect="scarlett")
    anna.move(RIGHT)
    anna.post("rematch")
    assert counted_as(room, anna) == [("sharp", "advice")]
    with room.database.read() as db:
        assert notes.load(db, room.id, 0).most_help is None


def test_after_a_win_one_tap_deals_the_next_level_and_a_second_tap_adds_none(room):
    (anna,) = room.seat(scripted(3), "anna", "casual", "casual")
    anna.move(RIGHT)
    assert 'id="next-level"' in anna.page()
    for _ in range(2):
        anna.post("rematch", harder=1)
    assert (room.saved.table.under_way, set(room.saved.table.computers.values())) == (True, {"sharp"})
    (anna,) = room.seat(scripted(3), "anna", "master", "casual")
    anna.move(RIGHT)
    assert 'id="next-level"' not in anna.page()


def test_a_result_from_before_levels_were_counted_stays_apart(room):
    data = json.loads(win(room).client.get("/export").data)
    old = {key: data["results"][0][key] for key in ("deal", "name", "game", "dice", "solved_in", "ended")}
    new = win(room, seats=4)
    imported(new, json.dumps({**data, "games": [], "results": [old]}).encode())
    assert sorted(counted_as(room, new)) == [("", ""), ("casual", "deduce")]
    assert new.client.get("/results").text.count('class="figures"') == 2
