"""The search and the count against brute force and against each other, on seeded records."""

import math
from collections import Counter

import numpy as np
import pytest

from assistant.deduction import Budget, certainties, fits, solve, solve_and_draw
from assistant.deduction.clues import Layout
from assistant.deduction.count.counting import count_exactly
from assistant.deduction.search import Grid
from tests.support.brute_force import fitting_deals, is_true, odds_of, small_record
from tests.support.simulated import SIXTY_CARDS, THIRTY_CARDS, game, without_passes


def as_dicts(record, deals):
    return [
        {card: deals.places[at] for card, at in zip(record.cards, row, strict=True)} for row in deals.where
    ]


def test_small_records_get_the_answers_of_brute_force():
    outcomes = Counter()
    for seed in range(500):
        record = small_record(seed)
        deals, solution = fitting_deals(record), solve(record)
        outcomes[bool(deals)] += 1
        assert solution.consistent is fits(record) is bool(deals), seed
        if deals:
            odds = odds_of(deals)
            assert solution.deals == len(deals), seed
            assert solution.possible == {card: set(places) for card, places in odds.items()}, seed
            assert solution.odds == {card: pytest.approx(places) for card, places in odds.items()}, seed
    assert min(outcomes[True], outcomes[False]) > 75


@pytest.mark.parametrize("answers", ["first", "everyone"])
def test_the_search_rules_out_exactly_the_cells_that_the_count_finds_empty(answers):
    ruled_out_by_search = 0
    for seed in range(60):
        turns = 8 + seed % 30 if answers == "first" else 4 + seed % 12
        record = game((6, 6, 9), 4 + seed % 4, turns, seed, answers, seed % 3 > 0, face_down=seed % 2)
        record = without_passes(record) if seed % 5 < 3 else record
        layout = Layout(record)
        grid = Grid.of(layout, layout.log_clues(), Budget())
        grid.narrow(Budget())
        count = count_exactly(grid, Budget())
        possible = certainties(record).possible
        for step, shares in zip(count.course.transitions, count.source.shares(), strict=True):
            places = [layout.lots[count.course.vacancies[taker].place] for taker in step.takers]
            counted = {place for place, share in zip(places, shares, strict=True) if share}
            assert possible[record.cards[step.card]] == counted, seed
            ruled_out_by_search += len(places) - len(counted)
    assert ruled_out_by_search > 100


def test_a_count_beyond_128_bits_is_exact():
    record = game(SIXTY_CARDS, 5, 0, seed=0, spectator=True)
    hands = math.prod(math.factorial(player.cards) for player in record.players)
    assert solve(record).deals == 20**3 * math.factorial(57) // hands > 2**128


def test_every_deal_that_fits_is_drawn_equally_often():
    statistic = freedom = 0
    for seed in range(60):
        record = small_record(seed, lies=0, spare_cards=6)
        deals = fitting_deals(record)
        drawn = solve_and_draw(record, 40 * len(deals), np.random.default_rng(seed))[1]
        times = Counter(map(tuple, drawn.where.tolist()))
        assert set(times) == {
            tuple(drawn.places.index(deal[card]) for card in record.cards) for deal in deals
        }
        statistic += sum((count - 40) ** 2 / 40 for count in times.values())
        freedom += len(deals) - 1
    assert freedom > 1000
    assert abs(statistic - freedom) < 4 * math.sqrt(2 * freedom)


@pytest.mark.parametrize(("categories", "players", "turns"), [(THIRTY_CARDS, 8, 9), (SIXTY_CARDS, 12, 30)])
def test_deals_drawn_at_a_large_table_fit_the_record_and_follow_the_odds(categories, players, turns):
    record = game(categories, players, turns, seed=1, face_down=2)
    deals, odds = solve_and_draw(record, 10_000, np.random.default_rng(1))[1], solve(record).odds
    for deal in as_dicts(record, deals)[:200]:
        assert all(is_true(entry, deal) for entry in record.log)
    for index, size in enumerate(Layout(record).sizes):
        assert ((deals.where == index).sum(axis=1) == size).all()
    for card, column in zip(record.cards, deals.where.T, strict=True):
        expected = [odds[card].get(place, 0) for place in deals.places]
        assert np.bincount(column, minlength=len(expected)) / 10_000 == pytest.approx(expected, abs=0.025)


def test_an_impossible_record_has_no_deals_to_draw():
    record = next(record for seed in range(99) if not fitting_deals(record := small_record(seed)))
    assert solve_and_draw(record, 10, np.random.default_rng(0))[1] is None
