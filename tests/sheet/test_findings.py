"""What a sheet may show at each level of help, and when the log is impossible."""

from itertools import islice

import pytest

from assistant.deduction import fits
from assistant.deduction.mistakes import Slip, provisional
from assistant.record import CASE_FILE, Holds, Lacks, Question, Shown
from assistant.sheet.findings import _diagnosed, _diagnosed_at_a_glance, clashing_entries, findings
from tests.support.gaps import gappy_record
from tests.support.records import table
from tests.support.slips import slipped_games

UNANSWERED = Question(0, ("plum", "rope", "garage"), (1, 2, 3, 4, 5))
SEEN = Question(0, ("green", "dagger", "study"), (), (Shown(1, "dagger"),))


def six_players(*log):
    return table([3] * 6, "scarlett rope garage", *log)


def test_pencil_and_paper_shows_what_was_seen_and_deduces_nothing():
    found = findings(six_players(SEEN, UNANSWERED), "coach")
    assert (found.solution.place_of("dagger"), found.solution.place_of("plum")) == (1, None)
    assert (found.is_deduced, found.solution.odds) == (False, None)


@pytest.mark.parametrize(("level", "has_odds"), [("deduce", False), ("odds", True), ("advice", True)])
def test_the_higher_levels_deduce_and_only_two_give_odds(level, has_odds):
    found = findings(six_players(UNANSWERED), level, patient=True)
    assert found.solution.place_of("plum") == CASE_FILE
    assert (found.solution.odds is not None, found.is_pending) == (has_odds, False)


def test_an_impossible_log_trusts_neither_of_the_clashing_turns_and_keeps_the_rest():
    record = six_players(Holds(1, "plum"), Holds(2, "pistol"), Lacks(1, "plum"))
    found = findings(record, "deduce")
    assert clashing_entries(record) == {0, 2}
    assert found.solution.place_of("pistol") == 2
    assert {1, 2} <= found.solution.possible["plum"]


def test_a_clash_that_is_seen_at_a_glance_is_seen_as_with_all_the_time_in_the_world():
    slips = ([Slip.OVERLOOKED], [Slip.ANSWERER], [Slip.HAND], [Slip.OVERLOOKED, Slip.ANSWERER])
    records = [one.record for some in slips for one in islice(slipped_games(some), 5)]
    records += [record for seed in range(25) if not fits(record := gappy_record(seed, 0.15))]
    glanced = [record for record in records if _diagnosed_at_a_glance(record)]
    assert len(records) / 3 < len(glanced) < len(records)
    for record in glanced:
        (quick, mend), (whole, likeliest) = _diagnosed_at_a_glance(record), _diagnosed(record)
        assert (provisional(record, quick), quick.smallest) == (provisional(record, whole), whole.smallest)
        assert (mend, quick.hidden, quick.complete) == (likeliest, whole.hidden, True)
