"""Records with gaps, against a brute force that follows the format's wording."""

import math
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from assistant.deduction import Budget, certainties, fits, solve, solve_and_draw
from assistant.record import Player, Question, Record, Shown, parse_record, record_to_json
from tests.support.brute_force import odds_of
from tests.support.gaps import fitting_histories, gappy_record
from tests.support.records import positions


def features(record):
    questions = [entry for entry in record.log if isinstance(entry, Question) and not entry.ignored]
    moves = record.departures.values()
    found = {
        "missed card": any(record.missed(one) and len(one.shown) > 1 for one in questions),
        "unknown answerer": any(shown.by is None for one in questions for shown in one.shown),
        "wide range": any(len(player.sizes) > 2 for player in record.players),
        "several leavers": len(moves) > 1,
        "seen, then unseen": any(one.unseen and record.received(one.seat) for one in moves),
        "unseen, then seen": any(not got.card for one in moves for got in record.received(one.seat)),
        "spectator": record.me is None,
        "face down": record.face_down,
    }
    return [name for name, is_there in found.items() if is_there]


def test_small_records_get_the_answers_of_brute_force():
    met = Counter()
    for seed in range(1500):
        record = gappy_record(seed, spare_cards=6)
        if seed >= 350 and "seen, then unseen" not in features(record):
            continue  # That one is rare, so more tables are looked through for it.
        assert parse_record(record_to_json(record)) == record
        histories, solution = fitting_histories(record), solve(record)
        assert solution.consistent is fits(record) is bool(histories), seed
        met.update(features(record) if histories else ["impossible"])
        if histories:
            odds = odds_of([history[-1] for history in histories])
            assert solution.deals == len(histories), seed
            assert solution.possible == {card: set(places) for card, places in odds.items()}, seed
            assert solution.odds == {card: pytest.approx(places) for card, places in odds.items()}, seed
            assert all((1 in places.values()) == (len(places) == 1) for places in solution.odds.values())
            dealt = [Counter(history[0].values()) for history in histories]
            assert list(solution.hand_sizes) == [{one[seat] for one in dealt} for seat in record.seats], seed
    assert len(met) == 9 and min(met.values()) >= 10, met


def test_every_history_that_fits_is_drawn_equally_often():
    statistic = freedom = 0
    for seed in range(80):
        record = gappy_record(seed, lies=0, spare_cards=5)
        histories = fitting_histories(record)
        drawn = solve_and_draw(record, 30 * len(histories), np.random.default_rng(seed))[1]
        times = Counter(map(tuple, np.hstack([*drawn.earlier, drawn.where]).tolist()))
        assert set(times) == {
            tuple(drawn.places.index(deal[card]) for deal in history for card in record.cards)
            for history in histories
        }
        statistic += sum((count - 30) ** 2 / 30 for count in times.values())
        freedom += len(histories) - 1
    assert freedom > 1000
    assert abs(statistic - freedom) < 4 * math.sqrt(2 * freedom)


def test_more_unknown_answerers_than_a_machine_word_has_bits_are_counted_exactly():
    deck = {
        kind: tuple(f"{kind}{number}" for number in range(size))
        for kind, size in zip("abc", (5, 5, 3), strict=True)
    }
    asked = list(product(*deck.values()))[:70]
    log = tuple(Question(0, cards, (), (Shown(None),)) for cards in asked)
    record = Record(deck, (Player("", 1), Player("", 0), Player("", 9)), None, (), log=log)
    assert solve(record).deals == len(fitting_histories(record)) > 1


def test_with_any_budget_no_true_place_or_hand_size_is_ruled_out():
    record = parse_record(positions("gaps")[46]["record"])
    whole = certainties(record)
    found = [solve(record, Budget(units)) for units in (0, *(2**power for power in range(5, 20)))]
    assert found[0].too_hard and not found[-1].too_hard
    for solution in found:
        assert all(whole.possible[card] <= solution.possible[card] for card in record.cards)
        assert all(true <= left for true, left in zip(whole.hand_sizes, solution.hand_sizes, strict=True))


def test_a_range_far_wider_than_the_deck_costs_no_more_than_the_deck():
    record = parse_record(positions("gaps")[20]["record"])
    widest, wide = (replace(record, players=(Player("", (0, most)),) * 4) for most in (2**50, 14))
    assert solve(widest) == solve(wide)
    assert solve(wide).deals > solve(record).deals
