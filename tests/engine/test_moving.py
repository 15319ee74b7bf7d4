from random import Random

import pytest

from assistant.engine import (
    CENTRE,
    DEFAULT_VARIANT,
    GameOver,
    IllegalMove,
    NotYourTurn,
    Roll,
    Shortcut,
    StaleMove,
    Stay,
    Walk,
    legal_moves,
    play,
    routes,
    view,
)
from assistant.engine.views import Towards
from tests.support.games import SOLVE, idle, position, then

BOARD = DEFAULT_VARIANT.board


def ends(game):
    return {move.to for move in legal_moves(game) if isinstance(move, Walk)}


def test_a_token_walks_forwards_or_back_but_never_diagonally():
    game = then(position(scarlett="f10"), "roll, dice 1 1")
    assert ends(game) == {"f9", "f8", "f11", "f12", "g10", "g9", "g11"}
    with pytest.raises(IllegalMove, match="doesn't reach"):
        then(game, "walk g8")


def test_no_exact_roll_is_needed_to_enter_a_room_or_stop_on_a_bonus_square():
    assert {"games_room", "f9"} <= ends(then(position(scarlett="f10"), "roll, dice 6 6"))


def test_on_a_roll_too_low_for_the_room_the_token_stops_in_the_corridor():
    game = then(position(scarlett="study"), "roll, dice 1 1")
    assert ends(game) == {"g3", "g2", "g4"}
    game = then(game, "walk g4")
    assert (game.state.spot(0), game.state.awaited) == ("g4", 1)


def test_passing_through_a_door_is_one_step():
    game = then(position(scarlett="study"), "roll, dice 1 2, walk bathroom")
    assert game.events[-1].path == ("study", "g3", "g4", "bathroom")


@pytest.mark.parametrize("start", ["study", "f10", CENTRE])
def test_a_move_cannot_end_where_it_began(start):
    with pytest.raises(IllegalMove, match="where it began"):
        then(position(scarlett=start), f"roll, dice 6 6, walk {start}")


def test_tokens_never_block_each_other():
    game = then(position(scarlett="study", mustard="g3", white="g4"), "roll, dice 1 2")
    assert {"g3", "g4", "bathroom"} <= ends(game)


@pytest.mark.parametrize(
    ("start", "end", "secret"), [("kitchen", "garage", True), ("kitchen", "dining_room", False)]
)
def test_instead_of_rolling_you_may_take_an_adjoining_door_or_a_secret_passage(start, end, secret):
    game = then(position(scarlett=start), f"shortcut {end}")
    assert (game.state.spot(0), game.state.phase, game.events[-1].secret) == (end, "ask", secret)


def test_there_is_no_shortcut_after_rolling_or_from_a_room_without_one():
    assert Shortcut("garage") not in legal_moves(then(position(scarlett="kitchen"), "roll, dice 1 1"))
    with pytest.raises(IllegalMove, match="No door or secret passage"):
        then(position(scarlett="study"), "shortcut kitchen")


def test_nobody_walks_through_a_room_or_the_centre():
    assert BOARD.distance("g12", CENTRE) + BOARD.distance(CENTRE, "n11") == 2
    assert "n11" not in ends(then(position(scarlett="g12"), "roll, dice 4 4"))
    assert "garage" not in ends(then(position(scarlett="o6"), "roll, dice 4 4"))


def test_the_centre_ends_a_move_and_no_question_is_asked_there():
    game = then(position(scarlett="games_room"), "roll, dice 6 6, walk centre")
    assert {move.type for move in legal_moves(game)} == {"accuse", "end"}


def pulled_into_the_study():
    return then(position(scarlett="g3"), "roll, dice 1 1, walk study, ask mustard rope study, show study")


def test_a_pulled_player_may_stay_and_ask_in_that_room():
    game = then(pulled_into_the_study(), "stay")
    assert {move.cards[2] for move in legal_moves(game)} == {"study"}


def test_a_pulled_player_may_stay_on_that_turn_only():
    game = idle(then(pulled_into_the_study(), "stay, ask plum wrench study"), 3)
    assert game.state.awaited == 1
    with pytest.raises(IllegalMove, match="may only stay"):
        then(game, "stay")


def test_a_pulled_player_may_roll_instead():
    assert Roll() in legal_moves(pulled_into_the_study())


def test_being_named_in_the_room_where_you_stand_is_not_being_moved():
    game = position(scarlett="g3", mustard="study")
    game = then(game, "roll, dice 1 1, walk study, ask mustard rope study, show study")
    assert game.state.awaited == 1
    assert Stay() not in legal_moves(game)


def test_naming_your_own_suspect_does_not_let_you_stay():
    game = then(position(scarlett="g3"), "roll, dice 1 1, walk study, ask scarlett rope study, show study")
    assert Stay() not in legal_moves(idle(game, 3))


def test_routes_offer_each_place_in_reach_and_a_square_towards_each_other():
    game = then(position(scarlett="study"), "roll, dice 2 3")
    found = routes(view(game, 0))
    assert set(found.paths) == ends(game)
    assert found.paths["bathroom"] == ("study", "g3", "g4", "bathroom")
    assert set(found.towards) == set(BOARD.areas) - {"study", "bathroom"}
    assert next(iter(found.towards.items())) == ("bedroom", Towards("f6", 1))
    assert found.back.left == BOARD.distance(found.back.square, "study") == 1
    assert all(way.left == BOARD.distance("study", area) - 5 for area, way in found.towards.items())


def test_only_the_walker_gets_routes():
    found = routes(view(then(position(), "roll, dice 2 3"), 1))
    assert (found.paths, found.towards) == ({}, {})


def test_only_the_awaited_seat_may_move():
    with pytest.raises(NotYourTurn):
        play(position(), 1, Roll(), Random(1))


def test_a_move_sent_twice_counts_once():
    before = position()
    after = play(before, 0, Roll(), Random(1), before.number)
    with pytest.raises(StaleMove):
        play(after, 0, Roll(), Random(1), before.number)


def test_no_move_follows_the_end():
    with pytest.raises(GameOver):
        play(then(position(), SOLVE), 1, Roll(), Random(1))


def test_a_move_leaves_the_game_it_was_made_in_unchanged():
    game = position()
    then(game, "roll, dice 6 6, walk garage, ask plum rope garage")
    assert game == position()
