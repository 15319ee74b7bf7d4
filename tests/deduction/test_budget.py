"""Hard records end within the budget, with only what was proven. Real games never need that."""

import numpy as np
import pytest

from assistant.deduction import Budget, OutOfBudget, certainties, fits, solve, solve_and_draw
from tests.support.simulated import (
    SIXTY_CARDS,
    THIRTY_CARDS,
    game,
    pigeonholes,
    without_passes,
    wrong_accusations,
)


def test_any_budget_gives_a_sound_answer():
    record = without_passes(game((6, 6, 9), 6, 25, seed=3, spectator=True))
    full = solve(record)
    stages = set()
    for units in [0, *(int(1.5**power) for power in range(8, 33))]:
        solution = solve(record, Budget(units))
        assert all(solution.possible[card] >= places for card, places in full.possible.items())
        assert solution.too_hard == (solution.odds is None)
        stages.add((solution.consistent, solution.too_hard))
    assert stages == {(None, True), (True, True), (True, False)}


def test_a_search_that_would_take_ages_ends_undecided():
    record = pigeonholes(12)
    solution = certainties(record, Budget(100_000))
    assert (solution.consistent, solution.too_hard) == (None, True)
    assert fits(record, Budget(100_000)) is None
    assert solve_and_draw(record, 1, np.random.default_rng(0), Budget(100_000))[1] is None


def test_a_small_pigeonhole_record_is_found_impossible():
    assert fits(pigeonholes(6)) is False


def test_calls_that_share_a_budget_use_it_up():
    record, budget = game((6, 6, 9), 6, 10, seed=0), Budget(5000)
    answers = [fits(record, budget) for _ in range(200)]
    assert (answers[0], answers[-1]) == (True, None)


def test_an_attempt_that_fails_leaves_half_of_the_budget():
    budget = Budget(100)
    with budget.attempt(80) as part:
        part.spend(51)
    assert budget.left == 50
    with pytest.raises(OutOfBudget):
        budget.spend(51)


@pytest.mark.parametrize("answers", ["first", "everyone"])
@pytest.mark.parametrize(("players", "spectator"), [(3, True), (8, False), (10, False), (10, True)])
def test_every_stage_of_a_thirty_card_game_is_counted_exactly(players, spectator, answers):
    for turns in (5, 10, 20, 40, 80):
        assert solve(game(THIRTY_CARDS, players, turns, turns, answers, spectator)).deals


@pytest.mark.parametrize("turns", [20, 60, 2000])
def test_the_largest_table_is_solved(turns):
    solution = solve(game(SIXTY_CARDS, 12, turns, seed=2, spectator=True))
    assert (solution.consistent, solution.too_hard) == (True, False)


def test_hundreds_of_wrong_accusations_are_solved():
    solution = solve(wrong_accusations((6, 6, 9), 6, 800, seed=0))
    assert solution.deals


@pytest.mark.parametrize("categories", [(1,) * 60, (2,) * 30, (60,)])
def test_any_number_of_categories_is_solved(categories):
    solution = solve(game(categories, 12, 3, seed=0, spectator=True))
    assert all(sum(odds.values()) == pytest.approx(1) for odds in solution.odds.values())
