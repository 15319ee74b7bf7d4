"""The solver against the reference positions."""

import pytest

from assistant.deduction import certainties, fits, solve
from assistant.record import parse_record
from tests.support.records import positions


@pytest.mark.parametrize("name", ["standard", "wide", "large", "gaps"])
def test_every_position_is_solved_exactly(name):
    for position in positions(name):
        record, expected = parse_record(position["record"]), position["expected"]
        solution = solve(record)
        assert (solution.consistent, solution.deals, solution.margin) == (True, expected["deals"], None)
        assert list(solution.odds) == list(record.cards)
        for card, odds in solution.odds.items():
            assert {str(place): share for place, share in odds.items()} == pytest.approx(
                expected["odds"][card]
            )
            assert set(odds) == solution.possible[card]
        assert certainties(record).possible == solution.possible


def test_every_position_with_a_mistake_is_impossible():
    for position in positions("mistakes"):
        record = parse_record(position["record"])
        solution = solve(record)
        assert fits(record) is False
        assert (solution.consistent, solution.possible, solution.odds) == (False, {}, None)
