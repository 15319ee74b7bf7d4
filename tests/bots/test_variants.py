"""The computers on the classic board, and under the house rules."""

from dataclasses import replace
from random import Random

import pytest

from assistant.bots import LEVELS, choose_move
from assistant.bots.arena import play_match
from assistant.bots.bot import PATIENCE
from assistant.bots.planning import Plan
from assistant.engine import Accuse, Shortcut, Stay, Variant, Wait, Walk, events, play, view
from assistant.engine.variant import DICE_COUNTS, game_ids
from tests.support.classic import CLASSIC, DEAL, classic
from tests.support.games import then

every_level = pytest.mark.parametrize("level", LEVELS)


def choice(level, game):
    return choose_move(level, view(game, game.state.awaited), Random(1))


def seen_all_but(game, *unseen):
    """Every card in a hand, except these, has been shown to everyone."""
    hands = enumerate(DEAL.hands)
    shown = [events.Revealed(0, seat, card) for seat, hand in hands for card in hand if card not in unseen]
    return replace(game, events=(*shown, *game.events))


@pytest.mark.parametrize("game", game_ids())
@pytest.mark.parametrize("dice", DICE_COUNTS)
@pytest.mark.parametrize("line_up", [["casual"] * 6, ["sharp", "casual", "master"]], ids=["six", "three"])
def test_every_game_ends(game, dice, line_up):
    def choose(level, seen, rng):
        assert seen.number < 3000
        return choose_move(level, seen, rng)

    assert play_match(line_up, 1, 0, choose=choose, variant=Variant(game, dice)).game.state.over


@every_level
def test_a_computer_takes_the_passage_to_the_room_that_it_needs(level):
    game = seen_all_but(classic(scarlett="kitchen"), "study", "rope", "dagger")
    assert choice(level, game) == Shortcut("study")


@every_level
def test_a_computer_stays_where_it_was_summoned_if_it_needs_that_room(level):
    game = seen_all_but(classic(scarlett="hall"), "hall")
    summoned = replace(game.state, turn=replace(game.state.turn, may_stay=True))
    assert choice(level, replace(game, state=summoned)) == Stay()


@every_level
def test_a_computer_heads_for_the_other_door_when_a_wrong_accuser_bars_the_way(level):
    def step(**tokens):
        game = seen_all_but(classic(1, scarlett="r14", **tokens), "billiard_room")
        game = replace(game, state=replace(game.state, out=frozenset({1})))
        return choice(level, then(game, "roll, dice 1"))

    assert step(mustard="hall") == Walk("s14")
    assert step(mustard="t14") != Walk("s14")


def test_a_roll_is_worth_nothing_towards_a_room_whose_door_is_shut():
    plan = Plan({"lounge": 1.0}, CLASSIC, frozenset())
    shut, free = (plan.appeal_of_rolling("dining_room", frozenset(blocked)) for blocked in ({"g19"}, ()))
    assert shut < 0.7 * free


@every_level
def test_a_computer_that_is_shut_in_takes_the_passage_or_waits(level):
    assert choice(level, classic(scarlett="lounge", mustard="g19")) == Shortcut("conservatory")
    assert choice(level, classic(mustard="h24")) == Wait()


@every_level
def test_a_computer_that_knows_accuses_where_it_stands(level):
    assert choice(level, seen_all_but(classic(scarlett="i18"))) == Accuse(DEAL.case_file)


@every_level
def test_a_computer_that_is_walled_in_for_good_guesses_rather_than_stall(level):
    game, rng = classic(mustard="h24"), Random(1)
    game = replace(game, state=replace(game.state, out=frozenset({1, 2})))
    for _ in range(PATIENCE + 1):
        game = play(game, 0, choice(level, game), rng)
    assert game.state.over


def test_master_asks_its_question_before_it_gambles():
    game = seen_all_but(classic(scarlett="g19"), "rope")
    assert choice("master", game).type == "roll"
    assert choice("master", then(game, "roll, dice 1 1, walk g17")).type == "accuse"
