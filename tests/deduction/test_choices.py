import random

from assistant.deduction import search, solve
from assistant.record import parse_record
from tests.support.records import positions


def test_the_search_finds_the_same_in_whatever_order_the_assignments_are_listed(monkeypatch):
    records = [parse_record(position["record"]) for position in positions("standard")]
    expected = [solve(record).possible for record in records]
    rng, check, reordered = random.Random(1), search._Dealable.__call__, []

    def shuffled(self, variables, domains, assignments, forwardcheck=False):
        items = rng.sample(list(assignments.items()), len(assignments))
        reordered.append(items[-1] != list(assignments.items())[-1])
        return check(self, variables, domains, dict(items), forwardcheck)

    monkeypatch.setattr(search._Dealable, "__call__", shuffled)
    assert [solve(record).possible for record in records] == expected
    assert any(reordered)
