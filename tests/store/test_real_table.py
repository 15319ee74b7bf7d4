"""A share of the games that `benchmarks/merge.py` plays, and proof that they can fail."""

from collections import Counter

import pytest

from assistant.notebook.sharing import lining_up, merge
from assistant.store.database import Database
from tests.support.real_table import Evening
from tests.support.stubborn_table import false_marks

IS_BEFORE = merge.Merge._is_before
KINDS = pytest.mark.parametrize("by_codes", [False, True], ids=["server", "codes"])


@KINDS
def test_every_phone_ends_with_every_turn_once_and_no_false_mark(tmp_path, by_codes):
    database = Database(tmp_path, alone=True)
    evenings = [Evening(database, seed, by_codes) for seed in range(6)]
    assert [evening.faults for evening in evenings] == [[]] * 6
    did = sum((evening.did for evening in evenings), Counter())
    assert all(did[deed] for deed in ("gaps", "slips", "leavers", "double entries"))
    assert did["scans" if by_codes else "dropouts"]


@KINDS
@pytest.mark.parametrize(
    ("owner", "name", "broken"),
    [
        (lining_up.LineUp, "_may_pair", lambda self, mine, theirs: mine.turn.id == theirs.turn.id),
        (merge.Merge, "_is_before", lambda self, *given: bool(IS_BEFORE(self, *given))),
    ],
    ids=["no twins", "no question of order"],
)
def test_a_broken_merge_is_found_out(tmp_path, monkeypatch, by_codes, owner, name, broken):
    monkeypatch.setattr(owner, name, broken)
    database = Database(tmp_path, alone=True)
    assert any(Evening(database, seed, by_codes).faults for seed in range(60))


def test_questions_that_only_look_alike_make_no_false_mark():
    """The last seeds are games in which two such questions would make one, if they were joined unasked."""
    assert not any(map(false_marks, (*range(20), 270, 304, 1413, 3154, 3252, 3907, 4243, 4889, 4969, 5953)))
