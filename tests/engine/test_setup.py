from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from assistant.engine import CENTRE, BadSetup, Setup, events, new_game, replay
from tests.support.deck import CARDS, DECK, SUSPECTS, WEAPONS
from tests.support.games import DEALS, dealt, idle, position, then


@pytest.mark.parametrize(
    "suspects", [(), ("plum",), (*SUSPECTS, "plum"), ("plum", "plum"), ("plum", "rope"), ("plum", "orchid")]
)
def test_two_to_six_play_and_each_picks_a_suspect(suspects):
    with pytest.raises(BadSetup):
        Setup(suspects)


def test_all_twelve_tokens_start_in_the_centre_however_many_play():
    game = new_game(Setup(("plum", "white")), Random(1))
    assert game.state.tokens == dict.fromkeys((*SUSPECTS, *WEAPONS), CENTRE)


def test_one_suspect_one_weapon_and_one_room_go_into_the_case_file():
    files = [new_game(Setup(SUSPECTS), Random(seed)).deal.case_file for seed in range(80)]
    assert [set(cards) for cards in zip(*files, strict=True)] == [set(cards) for cards in DECK.values()]


@pytest.mark.parametrize(
    ("seats", "each", "up", "down"), [(2, 7, 0, 4), (3, 6, 0, 0), (4, 4, 2, 0), (5, 3, 3, 0), (6, 3, 0, 0)]
)
def test_the_other_cards_are_dealt_evenly_and_leftovers_lie_face_up(seats, each, up, down):
    deal = new_game(Setup(SUSPECTS[:seats]), Random(1)).deal
    assert [len(hand) for hand in deal.hands] == [each] * seats
    assert (len(deal.face_up), len(deal.face_down)) == (up, down)
    assert set(deal.places) == set(CARDS)


@pytest.mark.parametrize(
    "change",
    [
        {"case_file": ("wrench", "plum", "bathroom")},
        {"face_up": ("peacock", "peacock")},
        {"face_up": (), "face_down": ("peacock", "bedroom")},
        {"hands": DEALS[4].hands[:3], "face_up": DEALS[4].face_up + DEALS[4].hands[3]},
    ],
)
def test_a_deal_against_the_rules_is_refused(change):
    with pytest.raises(BadSetup):
        replay(Setup(SUSPECTS[:4]), replace(DEALS[4], **change), ())


def test_there_are_thirteen_bonus_cards_unless_they_are_left_out():
    assert Counter(dealt().state.bonus.pile) == {
        "another_turn": 2,
        "add_six": 2,
        "any_room": 3,
        "ask_anywhere": 2,
        "reveal": 2,
        "spy": 2,
    }
    assert dealt(bonus_cards=False).state.bonus.pile == ()


def test_the_highest_roll_of_two_dice_starts():
    game = then(dealt(), "dice 6 1, dice 2 2, dice 4 4, dice 1 5")
    assert (game.state.phase, game.state.awaited) == ("start", 2)


def test_those_who_tie_for_first_turn_roll_again():
    game = then(dealt(), "dice 1 1, dice 5 4, dice 3 6, dice 4 5")
    game = then(game, "dice 2 2, dice 1 2, dice 1 3")
    game = then(game, "dice 1 1, dice 1 2")
    rollers = [event.seat for event in game.events if isinstance(event, events.RolledForFirst)]
    assert rollers == [0, 1, 2, 3, 1, 2, 3, 1, 3]
    assert game.state.awaited == 3


def test_play_goes_clockwise():
    assert [idle(position(), turns).state.awaited for turns in range(6)] == [0, 1, 2, 3, 0, 1]
