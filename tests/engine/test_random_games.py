"""Seeded games of random legal moves."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from assistant.engine import (
    Event,
    IllegalMove,
    Phase,
    apply,
    events,
    game_from_json,
    game_to_json,
    legal_moves,
    open_view,
    rewind,
    stored_move,
    view,
)
from assistant.engine.moves import BONUS_COPIES
from assistant.record import (
    Accusation,
    Cleared,
    Holds,
    Peek,
    Question,
    Unclaimed,
    parse_record,
    record_to_json,
)
from tests.support.games import random_game
from tests.support.redeal import redeal

SEEDS = range(20)
CLASSIC_ONLY = {events.Waited, events.ClearedDoor}


@cache
def positions(seed):
    return list(random_game(seed, seats=2 + seed % 5))


def is_true(entry, deal):
    match entry:
        case Question():
            holders = {deal.places[card] for card in entry.cards}
            return holders.isdisjoint(entry.passed) and all(
                deal.places[shown.card] == shown.by if shown.card else shown.by in holders
                for shown in entry.shown
            )
        case Holds():
            return deal.places[entry.card] == entry.seat
        case Peek():
            return deal.face_down[entry.position] == entry.card
        case Unclaimed():
            return isinstance(deal.places[entry.card], str)
        case Cleared():
            return entry.card not in deal.case_file
        case Accusation():
            return (entry.cards == deal.case_file) == entry.correct


def test_the_games_cover_every_event_and_both_endings():
    games = [positions(seed)[-1] for seed in SEEDS]
    assert {type(event) for game in games for event in game.events} == set(
        Event.__subclasses__()
    ) - CLASSIC_ONLY
    assert {game.state.winner is None for game in games} == {True, False}


@pytest.mark.parametrize("seed", SEEDS)
def test_every_game_can_go_on_or_has_ended(seed):
    for game in positions(seed):
        state = game.state
        assert bool(legal_moves(game)) == (state.awaited is not None) == (not state.over)
        assert state.awaited not in state.out or state.phase in (Phase.ANSWER, Phase.REVEAL)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_true_deal_fits_every_seats_record_and_the_log_only_grows(seed):
    last = positions(seed)[-1]
    for seat in (*last.setup.seats, None):
        record = view(last, seat).record
        assert parse_record(record_to_json(record)) == record
        assert all(is_true(entry, last.deal) for entry in record.log)
        for game in positions(seed)[::25]:
            log = view(game, seat).record.log
            assert log == record.log[: len(log)]


@pytest.mark.parametrize("seed", [seed for seed in SEEDS if seed % 5])
def test_no_bonus_card_is_lost_or_made(seed):
    for game in positions(seed):
        bonus = game.state.bonus
        in_hand = [game.state.turn.drawn] if game.state.phase is Phase.PLAY_OR_KEEP else []
        assert Counter([*bonus.pile, *bonus.discards, *sum(bonus.kept, ()), *in_hand]) == BONUS_COPIES


@pytest.mark.parametrize("seed", range(10))
def test_a_view_is_the_same_when_all_that_it_cannot_see_is_dealt_again(seed):
    rng = Random(seed)
    changed = 0
    for game in rng.sample(positions(seed), 6):
        for seat in (*game.setup.seats, None):
            other = redeal(game, seat, rng)
            assert view(other, seat) == view(game, seat)
            assert view(other, seat).record == view(game, seat).record
            changed += other.deal != game.deal
    assert changed >= 6


@pytest.mark.parametrize("seed", range(5))
def test_any_other_move_is_refused_with_a_reason(seed):
    texts = "roll,stay,end,draw,keep,walk g4,shortcut garage,jump study,show rope,look 0,pick 1,dice 6 6"
    texts += ",drawn spy,play spy,play reveal,play add_six,ask plum rope study,accuse plum rope study"
    for game in positions(seed)[::3]:
        for move in set(map(stored_move, texts.split(","))) - set(legal_moves(game)):
            with pytest.raises(IllegalMove) as refusal:
                apply(game, move)
            assert refusal.value.message.text("da") != refusal.value.message.text("en")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_survives_storing_and_can_be_rewound(seed):
    middle, last = positions(seed)[len(positions(seed)) // 2], positions(seed)[-1]
    assert game_from_json(game_to_json(last)) == last
    assert rewind(last, middle.number) == middle
    assert middle.events == tuple(event for event in last.events if event.move <= middle.number)


def test_the_open_view_hides_nothing():
    game = positions(1)[-2]
    seen = open_view(game)
    assert seen.deal == game.deal
    assert {event.card is None for event in seen.events if event.type == "showed"} == {False}


@pytest.mark.parametrize("seat", [-1, 3])
def test_there_is_no_view_for_a_seat_that_does_not_exist(seat):
    with pytest.raises(ValueError, match="no seat"):
        view(positions(1)[0], seat)
