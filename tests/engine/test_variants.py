"""A variant as a value: the house rules, the cards, and what holds in every game."""

import json
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import assistant
from assistant.engine import (
    CENTRE,
    BadSetup,
    IllegalMove,
    MalformedGame,
    MalformedMove,
    Setup,
    Variant,
    game_from_json,
    game_to_json,
    new_game,
    parse_move,
    rewind,
    view,
)
from assistant.engine.variant import DICE_COUNTS, game_ids
from assistant.record import Names, parse_record, record_to_json
from tests.support.classic import classic, offered
from tests.support.games import random_game, then
from tests.support.redeal import redeal

OURS = Variant("classic", 1, "2016", "de", (("orchid", "Mormor"), ("hall", "Skuret")), "Ours")
VARIANTS = [*(Variant(game, dice) for game in game_ids() for dice in DICE_COUNTS), OURS]
every_variant = pytest.mark.parametrize("variant", VARIANTS, ids=lambda one: f"{one.edition}-{one.dice}")


def fresh(variant):
    return new_game(Setup(variant.suspects[:3], variant=variant), Random(1))


@pytest.mark.parametrize("game", game_ids())
def test_a_games_file_fits_its_cards_and_every_spot_can_be_reached(game):
    board = Variant(game).board
    for edition in Variant(game).rules.editions:
        variant = Variant(game, edition=edition)
        assert set(variant.rooms) == set(board.rooms) and set(variant.starts.values()) <= set(board.spots)
    assert all(set(board.paths_from(room)) == set(board.spots) for room in board.rooms)
    assert all(len(set(board.beside(spot))) >= 2 for spot in (*board.areas, *board.starts))
    assert Variant(game).rules.accuse_anywhere or CENTRE in board.areas


@pytest.mark.parametrize("game", game_ids())
def test_with_one_die_a_roll_is_one_to_six(game):
    rolling = then(fresh(Variant(game, 1)), "roll")
    assert offered(rolling) == {f"dice {pips}" for pips in range(1, 7)}
    assert then(rolling, "dice 5").state.turn.steps == 5


def test_with_no_dice_one_goes_to_the_next_room_either_way_or_by_a_passage():
    assert offered(classic(0, scarlett="kitchen")) == {
        "shortcut dining_room",
        "shortcut ballroom",
        "shortcut study",
        "accuse",
    }
    assert offered(classic(0, scarlett="hall")) == {"shortcut study", "shortcut lounge", "accuse"}
    assert then(classic(0, scarlett="hall"), "shortcut study").state.phase == "ask"


def test_with_no_dice_a_start_square_lies_between_two_rooms():
    assert offered(classic(0)) == {"shortcut hall", "shortcut lounge", "accuse"}


def test_with_no_dice_the_centre_is_next_to_every_room_and_there_are_no_bonus_cards():
    variant = Variant(dice=0)
    game = fresh(variant)
    assert offered(game) == {*(f"shortcut {room}" for room in variant.rooms), "accuse"}
    assert set(variant.shortcuts("garage")) == {"courtyard", "games_room", "kitchen", CENTRE}
    assert not game.setup.bonus_cards


@pytest.mark.parametrize(("move", "reason"), [("roll", "without dice"), ("shortcut library", "next room")])
def test_with_no_dice_a_roll_and_a_far_room_are_refused(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        then(classic(0, scarlett="hall"), move)


def test_a_move_of_another_game_is_no_move():
    for text, variant in (("walk h23", Variant()), ("show garage", OURS), ("show white", OURS)):
        with pytest.raises(MalformedMove):
            parse_move(text, variant)


def test_a_seats_record_carries_the_printing_and_the_familys_names():
    names = Names(parse_record(record_to_json(view(fresh(OURS), 0).record)))
    assert [names.card(card) for card in ("orchid", "hall", "rope")] == ["Mormor", "Skuret", "Seil"]


@pytest.mark.parametrize(
    "change",
    [{"game": "../x"}, {"dice": 3}, {"edition": "2012"}, {"printing": "xx"}, {"names": {"garage": "G"}}],
)
def test_a_variant_that_does_not_exist_is_refused_and_so_is_a_game_stored_with_it(change):
    stored = game_to_json(fresh(OURS))
    wrong = {**stored["variant"], **change}
    with pytest.raises(BadSetup):
        Variant(**{**wrong, "names": tuple(wrong["names"].items())})
    with pytest.raises(MalformedGame):
        game_from_json({**stored, "variant": wrong})


@every_variant
def test_a_game_keeps_its_variant_through_storing_rewinding_and_a_worker(variant):
    games = list(random_game(1, 4, variant=variant))
    middle, last = games[len(games) // 2], games[-1]
    assert game_from_json(json.loads(json.dumps(game_to_json(last)))) == last
    assert rewind(last, middle.number) == middle
    assert pickle.loads(pickle.dumps(view(middle, 0))).variant.board is variant.board


@every_variant
def test_a_view_is_the_same_when_all_that_it_cannot_see_is_dealt_again(variant):
    rng, changed = Random(1), 0
    for game in rng.sample(list(random_game(2, 5, rashness=0.005, variant=variant)), 3):
        for seat in (*game.setup.seats, None):
            other = redeal(game, seat, rng)
            assert view(other, seat) == view(game, seat)
            assert view(other, seat).record == view(game, seat).record
            changed += other.deal != game.deal
    assert changed >= 6


def test_no_walk_is_worked_out_at_import():
    program = "import assistant.bots, assistant.engine as e; print(len(e.DEFAULT_VARIANT.board._paths))"
    root = Path(assistant.__file__).parents[1]
    assert subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True) == "0\n"
