from dataclasses import replace
from itertools import product

import pytest

from assistant.advice import NoAdvice, review
from assistant.deduction import Budget, fits
from assistant.record import Accusation, Cleared, Holds, Lacks, parse_record
from tests.support.advice import accuses, asks, four
from tests.support.records import positions

GAME = four(
    asks(0, "green dagger kitchen", shows=1, card="green"),
    asks(1, "plum rope garage", shows=2),
    asks(0, "green dagger kitchen", shows=1, card="green"),
    asks(0, "white rope bedroom", passed=[1, 2, 3]),
    asks(0, "green rope bedroom", shows=1, card="green"),
)


def test_the_case_files_are_counted_as_combinations_after_each_turn():
    # The second turn rules out one combination, though no card.
    assert review(GAME).case_files == (120, 90, 89, 89, 1, 1)


def test_the_review_names_when_i_could_have_known_and_my_best_and_worst_questions():
    found = review(GAME)
    assert (found.known_at, found.best.turn, found.worst.turn, found.complete) == (4, 4, 3, True)
    assert (found.best.cards, found.best.before, found.best.after) == (("white", "rope", "bedroom"), 89, 1)


def test_entries_logged_together_are_one_turn():
    record = four(*(Cleared(card, group="a") for card in ("plum", "green")))
    assert review(record).case_files == (120, 60)


def test_being_told_the_answer_is_not_knowing_it():
    found = review(four(accuses(1, "plum rope garage", correct=True)))
    assert (found.case_files, found.known_at, found.best, found.worst) == ((120, 120), None, None, None)


@pytest.mark.parametrize("line", positions("standard")[5::30])
def test_the_counts_agree_with_trying_every_case_file(line):
    record = parse_record(line["record"])
    counts = review(record).case_files
    for turn in len(record.log) // 2, len(record.log):
        tried = (
            fits(record.with_log([*record.log[:turn], Accusation(0, cards, True)]))
            for cards in product(*record.deck.values())
        )
        assert counts[turn] == sum(tried)


@pytest.mark.parametrize("units", [0, 500, 5000])
def test_past_its_budget_the_review_gives_falling_upper_limits_and_says_so(units):
    rough, exact = review(GAME, Budget(units)), review(GAME)
    assert not rough.complete
    assert all(limit >= count for limit, count in zip(rough.case_files, exact.case_files, strict=True))
    assert list(rough.case_files) == sorted(rough.case_files, reverse=True)


def test_an_impossible_game_has_no_review():
    with pytest.raises(NoAdvice):
        review(replace(GAME, log=(Holds(1, "rope"), Lacks(1, "rope"))))
