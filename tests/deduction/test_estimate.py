"""The estimate, against exact odds on positions that can also be counted."""

import pytest

from assistant.deduction import Budget, solve
from assistant.deduction.clues import Layout
from assistant.deduction.count.counting import count_exactly, estimate
from assistant.deduction.search import Grid, find_deal, settle
from assistant.record import CASE_FILE, Lacks, Question, Shown, parse_record
from tests.support.records import positions
from tests.support.simulated import SIXTY_CARDS, THIRTY_CARDS, game, wrong_accusations


def settled(record):
    layout = Layout(record)
    grid = Grid.of(layout, layout.log_clues(), Budget())
    settle(grid, find_deal(grid, None, Budget()), Budget())
    return grid


def test_estimates_are_within_two_points_and_keep_to_their_margin():
    records = [parse_record(position["record"]) for position in positions("large") + positions("wide")]
    records += [game(THIRTY_CARDS, 10, turns, turns, spectator=True) for turns in range(12, 28, 2)]
    records += [wrong_accusations((6, 6, 9), 4, 150, seed=1)]
    errors_in_margins = []
    for grid in map(settled, records):
        exact, estimated = count_exactly(grid, Budget()).odds(), estimate(grid, Budget())
        assert estimated.deals is None
        assert estimated.margin <= 0.02
        for card, odds in estimated.odds().items():
            assert odds == pytest.approx(exact[card], abs=0.02)
            if len(odds) > 1:
                errors_in_margins += [
                    abs(odds[place] - exact[card][place]) / estimated.margin for place in odds
                ]
    assert sum(error > 1 for error in errors_in_margins) < len(errors_in_margins) / 100
    assert max(errors_in_margins) > 0.5, "the margin is needlessly wide"


def test_estimates_of_the_reference_positions_with_gaps_keep_to_their_margin():
    for position in positions("gaps")[::2]:
        grid = settled(parse_record(position["record"]))
        if grid.placed != grid.layout.all_cards:
            count = estimate(grid, Budget())
            for card, odds in count.odds().items():
                expected = pytest.approx(position["expected"]["odds"][card], abs=1.6 * count.margin)
                assert {str(place): share for place, share in odds.items()} == expected


def test_the_largest_opening_is_estimated_close_to_its_known_odds_and_always_alike():
    record = game(SIXTY_CARDS, 12, 0, seed=0, spectator=True)
    solution = solve(record)
    expected = {seat: 0.95 * player.cards / 57 for seat, player in enumerate(record.players)} | {
        CASE_FILE: 0.05
    }
    assert (solution.deals, solution.too_hard) == (None, False)
    assert all(odds == pytest.approx(expected, abs=solution.margin) for odds in solution.odds.values())
    assert solve(record) == solution


@pytest.mark.parametrize("method", [count_exactly, estimate])
def test_a_place_that_is_nearly_certain_is_neither_certain_nor_alone(method):
    setup = game(SIXTY_CARDS, 3, 0, seed=0, spectator=True)
    first, second, third = setup.deck.values()
    # Without the first card, the seat needs 18 others.
    log = [Question(0, (first[0], second[n], third[n]), (), (Shown(1),)) for n in range(18)]
    log += [Lacks(1, card) for card in third[:18]]
    odds = method(settled(setup.with_log(log)), Budget()).odds()[first[0]]
    assert set(odds) == {0, 1, 2, CASE_FILE}
    assert 0.999999 < odds[1] < 1
    assert min(odds.values()) > 0
