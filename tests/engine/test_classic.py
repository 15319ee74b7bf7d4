"""The classic board, and each rule in which its game differs from 2012's."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from assistant.engine import (
    BadSetup,
    IllegalMove,
    NotYourTurn,
    Setup,
    StaleMove,
    Variant,
    Walk,
    new_game,
    parse_move,
    play,
    replay,
    routes,
    view,
)
from tests.support.classic import BLUNDER, CLASSIC, DEAL, SOLVE, classic, ends, offered
from tests.support.games import then

BOARD = CLASSIC.board
INTO_THE_LOUNGE = "roll, dice 1 1, walk lounge"


def fresh(seats, seed=1, variant=CLASSIC):
    return new_game(Setup(variant.suspects[:seats], variant=variant), Random(seed))


def test_the_board_has_188_squares_17_doors_and_two_passages():
    assert (BOARD.width, BOARD.height, len(BOARD.squares), len(BOARD.doors)) == (24, 25, 188, 17)
    assert {frozenset((end.room, end.to)) for end in BOARD.passages} == {
        frozenset(("kitchen", "study")),
        frozenset(("conservatory", "lounge")),
    }
    for opening in (*BOARD.doors, *BOARD.passages):
        assert (opening.x, opening.y) in BOARD.areas[opening.room]


def test_the_rooms_are_as_far_apart_as_on_the_printed_board():
    # From each room to those after it, clockwise from the kitchen.
    printed = """7 20 17 23 28 19 19 11    4 6 12 17 13 15 7    7 14 20 20 27 19    4 15 15 22 14
        7 7 14 14    4 17 17    8 8    4"""
    assert [BOARD.distance(*pair) for pair in combinations(BOARD.rooms, 2)] == list(map(int, printed.split()))


def test_peacock_starts_seven_steps_from_a_room_and_the_others_eight():
    for suspect, start in CLASSIC.starts.items():
        assert min(BOARD.distance(start, room) for room in BOARD.rooms) == (7 if suspect == "peacock" else 8)


def test_three_to_six_play_and_without_bonus_cards():
    with pytest.raises(BadSetup, match="three to six"):
        fresh(2)
    assert not any(fresh(seats).setup.bonus_cards for seats in range(3, 7))


def test_all_six_tokens_begin_on_their_starts_and_orchid_on_whites():
    starts = {
        "scarlett": "h25",
        "mustard": "a18",
        "white": "j1",
        "green": "o1",
        "peacock": "x7",
        "plum": "x20",
    }
    assert starts.items() <= fresh(3).state.tokens.items()
    assert fresh(3, variant=Variant("classic", edition="2016")).state.tokens["orchid"] == "j1"


def test_the_weapons_begin_in_six_different_rooms():
    placings = {tuple(map(fresh(3, seed).state.tokens.get, CLASSIC.weapons)) for seed in range(10)}
    assert len(placings) == 10
    assert all(len(set(rooms) & set(CLASSIC.rooms)) == 6 for rooms in placings)


def test_an_unplayed_token_moves_only_when_it_is_named():
    game = then(classic(scarlett="g19"), f"{INTO_THE_LOUNGE}, ask plum rope lounge")
    assert (game.state.tokens["plum"], game.state.tokens["peacock"]) == ("lounge", "x7")


@pytest.mark.parametrize("sizes", [[6] * 3, [5, 5, 4, 4], [4, 4, 4, 3, 3], [3] * 6])
def test_all_cards_are_dealt_from_a_random_dealer_and_everyone_knows_the_hand_sizes(sizes):
    dealt = Counter()
    for seed in range(40):
        game = fresh(len(sizes), seed)
        hands = tuple(map(len, game.deal.hands))
        assert tuple(player.cards for player in view(game, None).record.players) == hands
        assert not game.deal.face_up
        dealt[hands] += 1
    assert set(dealt) == {(*sizes[first:], *sizes[:first]) for first in range(len(sizes))}


def test_a_deal_that_no_dealer_makes_is_refused():
    game = fresh(4)
    small, other_small, big, other_big = sorted(game.deal.hands, key=len)
    with pytest.raises(BadSetup, match="dealt by the rules"):
        replay(game.setup, replace(game.deal, hands=(big, small, other_big, other_small)), ())
    with pytest.raises(BadSetup, match="dealt by the rules"):
        replay(classic().setup, replace(DEAL, weapon_rooms=("hall",) * 6), ())


def test_scarlett_opens_and_play_follows_the_starts_past_the_unplayed():
    assert fresh(6).state.awaited == 0 and fresh(6).state.phase == "start"
    game = new_game(Setup(("mustard", "green", "plum"), variant=CLASSIC), Random(1))
    game = then(game, "roll, dice 1 1, walk c18, end, roll, dice 1 1, walk p2, end")
    assert [event.seat for event in game.events if event.type == "turn_began"] == [0, 1, 2]
    with pytest.raises(BadSetup, match="order"):
        Setup(("green", "mustard", "plum"), variant=CLASSIC)


def test_two_dice_are_rolled():
    assert len(offered(then(classic(), "roll"))) == 36


def test_the_whole_roll_is_walked_never_diagonally_and_on_no_square_twice():
    assert ends(then(classic(), "roll, dice 1 2")) == {"h22", "i23"}
    assert ends(then(classic(), "roll, dice 2 2")) == {"h21", "i22", "h23", "i24"}


def test_a_room_ends_the_move_with_steps_left():
    game = then(classic(scarlett="g19"), "roll, dice 6 6, walk lounge")
    assert game.events[-1].path == ("g19", "lounge") and game.state.phase == "ask"


def test_a_roll_that_cannot_be_walked_and_reaches_no_room_takes_a_longest_walk():
    game = then(classic(mustard="h22", white="i22"), "roll, dice 6 6")
    assert routes(view(game, 0)).paths == {
        "h23": ("h25", "h24", "i24", "i23", "h23"),
        "i24": ("h25", "h24", "h23", "i23", "i24"),
    }
    assert then(game, "walk h23").state.spot(0) == "h23"


def test_a_roll_that_cannot_be_walked_but_reaches_a_room_must_enter_it():
    assert ends(then(classic(scarlett="v14", mustard="t14"), "roll, dice 6 6")) == {
        "library",
        "billiard_room",
    }


def test_an_occupied_square_is_neither_crossed_nor_shared():
    assert ends(then(classic(mustard="h23"), "roll, dice 1 1")) == {"i24"}
    assert ends(then(classic(peacock="h23"), "roll, dice 1 2")) == {"i23"}


def test_a_token_before_a_door_shuts_it_both_ways():
    assert "lounge" not in ends(then(classic(scarlett="g18", mustard="g19"), "roll, dice 3 3"))
    game = then(classic(scarlett="dining_room", mustard="g17"), "roll, dice 3 3")
    assert {path[1] for path in routes(view(game, 0)).paths.values()} == {"i13"}


def test_a_room_holds_any_number():
    crowd = dict.fromkeys(CLASSIC.suspects[1:], "lounge")
    assert then(classic(scarlett="g19", **crowd), INTO_THE_LOUNGE).state.spot(0) == "lounge"


def test_nobody_returns_to_the_room_just_left_or_stays_by_choice():
    assert offered(classic(scarlett="ballroom")) == {"roll", "accuse"}
    assert "ballroom" not in ends(then(classic(scarlett="ballroom"), "roll, dice 6 6"))


def test_whoever_is_shut_in_waits_and_earns_no_question():
    game = classic(mustard="h24")
    assert offered(game) == {"wait", "accuse"}
    game = classic(scarlett="library", mustard="u14", white="q17")
    assert offered(game) == {"wait", "accuse"}
    assert [event.type for event in then(game, "wait").events[1:]] == ["waited", "turn_began"]


def test_a_passage_still_works_for_whoever_is_shut_in():
    assert offered(classic(scarlett="lounge", mustard="g19")) == {"wait", "shortcut conservatory", "accuse"}


def test_a_passage_replaces_the_roll_and_an_entry_brings_one_question():
    game = then(classic(scarlett="kitchen"), "shortcut study")
    assert all(text.startswith("ask") and text.endswith("study") for text in offered(game))
    assert offered(then(game, "ask plum rope study, show rope")) == {"end", "accuse"}


def test_whoever_was_summoned_may_ask_there_without_moving_or_leave():
    game = then(classic(scarlett="g19"), f"{INTO_THE_LOUNGE}, ask mustard rope lounge, show rope, end")
    assert offered(game) == {"roll", "stay", "shortcut conservatory", "accuse"}
    assert then(game, "stay").state.phase == "ask"


@pytest.mark.parametrize(
    "before", ["", "roll, dice 1 1, walk g17, ", f"{INTO_THE_LOUNGE}, ask plum rope lounge, show rope, "]
)
def test_one_accuses_anywhere_naming_any_room_even_after_an_answer(before):
    assert then(classic(scarlett="g19"), before + SOLVE).state.winner == 0


def test_a_wrong_accuser_takes_no_turns_but_answers_and_can_be_summoned():
    game = then(classic(mustard="g19"), f"{BLUNDER}, {INTO_THE_LOUNGE}, ask scarlett pistol lounge")
    assert game.state.tokens["scarlett"] == "lounge"
    game = then(game, "show lounge, end, roll, dice 1 1, walk i2, end")
    assert game.state.turn.seat == 1
    asked = then(classic(mustard="e8"), f"{BLUNDER}, roll, dice 1 1, walk kitchen, ask plum rope kitchen")
    assert asked.state.awaited == 0


def test_a_wrong_accusers_token_goes_into_the_room_whose_door_it_blocks():
    assert then(classic(scarlett="r21"), BLUNDER).state.spot(0) == "study"
    assert then(classic(scarlett="r20"), BLUNDER).state.spot(0) == "r20"


@pytest.mark.parametrize(
    ("tokens", "before", "move", "reason"),
    [
        ({}, "roll, dice 1 2", "walk h24", "whole roll"),
        ({}, "roll, dice 1 2", "walk lounge", "doesn't reach"),
        ({}, "roll, dice 1 2", "walk h25", "where it began"),
        ({"mustard": "h23"}, "roll, dice 1 1", "walk h23", "stands on that square"),
        ({"scarlett": "g18", "plum": "g19"}, "roll, dice 3 3", "walk lounge", "in the way"),
        ({"scarlett": "hall"}, "roll, dice 3 3", "walk hall", "where it began"),
        ({"mustard": "h24"}, "", "roll", "shut you in"),
        ({}, "", "wait", "only wait when"),
        ({"scarlett": "hall"}, "", "stay", "only stay when"),
        ({"scarlett": "hall"}, "", "shortcut study", "No door or secret passage"),
        ({}, "roll, dice 1 2", SOLVE, "choose where to go"),
        ({}, "roll, dice 1 2, walk h22", "roll", "already moved"),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(tokens, before, move, reason):
    game = then(classic(**tokens), before) if before else classic(**tokens)
    with pytest.raises(IllegalMove, match=reason):
        play(game, 0, parse_move(move, CLASSIC), Random(1))


def test_a_stale_move_and_one_out_of_turn_are_refused():
    game = then(classic(), "roll, dice 1 2")
    with pytest.raises(StaleMove, match="moved on"):
        play(game, 0, Walk("h22"), Random(1), number=0)
    with pytest.raises(NotYourTurn, match="another player"):
        play(game, 1, Walk("h22"), Random(1))


def test_a_tap_on_a_room_walks_there_or_as_near_as_the_roll_allows():
    assert "lounge" in routes(view(then(classic(), "roll, dice 4 4"), 0)).paths
    assert routes(view(then(classic(), "roll, dice 3 4"), 0)).towards["lounge"].square == "g19"
    shut = routes(view(then(classic(mustard="g19"), "roll, dice 4 4"), 0))
    assert BOARD.distance(shut.towards["lounge"].square, "g19") == 1
    assert not routes(view(classic(), 0)).towards
