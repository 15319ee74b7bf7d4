"""What "Where to?" offers on the board and in its list."""

import json
import re

import pytest

from assistant.engine import Jump, Shortcut, Walk, apply, legal_moves, move_text, view
from assistant.game.stage.choices import Going
from assistant.game.stage.help import CardStatus
from assistant.record import Names
from assistant.sheet.notes import COACH
from tests.support.classic import classic
from tests.support.games import then as after
from tests.support.going import begun
from tests.support.table_games import asking, scripted


def going(game):
    seen = view(game, game.state.awaited)
    return Going(seen, Names(seen.record), {})


def screen(room, game, **other):
    others = ["sharp"] * (len(game.setup.seats) - 1)
    (anna,) = room.seat(game, "anna", *others, **other)
    return anna.poll().text


def listed(html):
    return re.findall(r'<button class="button way [^>]*data-room="(\w+)"', html)


@pytest.mark.parametrize(
    "game",
    [
        begun("2012", "roll", "dice 2 2"),
        begun("2012", "roll", "dice 3", dice=1),
        begun("2012", dice=0),
        begun("classic", "roll", "dice 6 6"),
        begun("classic", "roll", "dice 1", dice=1),
        begun("classic", dice=0),
    ],
)
def test_every_legal_end_is_on_the_board_and_the_list_names_no_room_twice(room, game):
    html, board = screen(room, game), game.setup.variant.board
    legal = [move for move in legal_moves(game) if isinstance(move, Walk | Jump | Shortcut)]
    lit = re.findall(r'data-spot="(\w+)" class="area lit"', html)
    dots = re.findall(r'<circle data-spot="(\w+)"', html)
    assert sorted(lit + dots) == sorted(move.to for move in legal)
    assert sorted(listed(html)) == sorted(board.areas if game.setup.variant.dice else lit)
    assert set(re.findall(r'value="((?:walk|shortcut) \w+)"', html)) <= set(map(move_text, legal))
    stops = json.loads(re.search("data-stops='(.*?)'", html)[1])
    assert {stop["path"][-1] for stop in stops.values()} == set(dots)


def test_a_room_that_is_too_far_says_how_many_steps_are_left_and_the_nearest_comes_first():
    ways = going(begun("classic", "roll", "dice 4 4")).ways
    assert [(way.area, way.left) for way in ways[:3]] == [("lounge", 0), ("dining_room", 2), ("hall", 4)]


def test_the_way_shown_is_the_way_that_the_token_then_walks():
    game = begun("classic", "roll", "dice 6 5")
    for stop in going(game).stops.values():
        walked = next(e for e in apply(game, Walk(stop["path"][-1])).events if e.type == "walked")
        assert walked.path == stop["path"]


def test_only_a_far_room_or_a_star_goes_ahead_unconfirmed_and_never_the_room_that_one_is_in():
    stops = going(scripted(3, "roll", "dice 2 2", bonus_cards=True)).stops
    meant = {spot for spot, stop in stops.items() if stop.get("meant")}
    assert {"study", "m6"} <= meant
    assert "centre" in stops.keys() - meant
    assert not any(len(spot) <= 3 and not stops[spot].get("draws") for spot in meant)


def test_a_square_before_a_door_says_so_only_where_tokens_block():
    assert (
        going(begun("classic", "roll", "dice 3 4")).stops["g19"]["says"]
        == "Here you block a door to the lounge."
    )
    assert "says" not in going(scripted(3, "roll", "dice 6 6")).stops["g3"]


def test_before_the_roll_only_the_room_behind_a_passage_is_lit_and_nothing_is_shaded(room):
    html = screen(room, classic(scarlett="kitchen"))
    assert re.findall(r'data-spot="(\w+)"', html) == ["study"]
    assert 'class="shade"' not in html
    assert 'value="shortcut study" data-room="study"' in html


@pytest.mark.parametrize(("level", "is_told"), [("deduce", True), (COACH, False)])
def test_the_rooms_tell_a_deduction_only_at_a_level_that_shows_them(room, level, is_told):
    # Nobody answers, and Anna holds neither card, so the study is in the case file.
    others = [f"roll,dice 1 1,walk {square}".split(",") for square in ("k6", "k6")]
    game = scripted(3, *asking("scarlett", "dagger", "study"), *others[0], *others[1], "roll", "dice 6 6")
    html = screen(room, game, help_levels={"Anna": level})
    assert ("guilty" in html[html.index('id="board"') :]) == is_told
    assert html.count('class="status mine"') == 2


def test_the_centre_is_marked_once_the_sheet_has_the_whole_answer():
    seen = view(scripted(3, *("roll", "dice 1 1", "walk k6") * 3, "roll", "dice 1 1"), 0)

    def words(*guilty):
        statuses = dict.fromkeys(guilty, CardStatus("guilty"))
        return Going(seen, Names(seen.record), statuses).tags["centre"].words

    assert (words("plum", "rope"), words("plum", "rope", "study")) == ("", "accuse here")


def test_a_room_says_so_when_every_door_to_it_is_blocked():
    seen = going(after(classic(mustard="g19", white="g17"), "roll, dice 6 6"))
    assert (seen.tags["lounge"].words, seen.tags["dining_room"].words) == ("blocked", "")
    assert seen.stops["lounge"]["says"] == "The way into the lounge is blocked. You wait nearby."


def test_the_room_that_a_question_pulled_me_into_is_lit_since_i_may_stay():
    asked = "roll, dice 1 1, walk library, ask mustard wrench library, show mustard, end"
    assert going(after(classic(scarlett="q17"), asked)).reach == ["library"]
