from dataclasses import replace
from itertools import product

import pytest

from assistant.advice import NoAdvice, describe_review, review
from assistant.deduction import Budget, fits
from assistant.engine import view
from assistant.record import Accusation, Cleared, Holds, Lacks, Names, Unclaimed, parse_record
from tests.support import games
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


def told(record, *budget):
    return describe_review(review(record, *budget), Names(record))


@pytest.mark.parametrize("seats", [2, 4])
def test_the_look_after_a_wrong_accusation_is_left_out_of_a_virtual_game(seats):
    record = view(games.then(games.position(seats, False), games.BLUNDER), 0).record
    found = review(record)
    assert (found.known_at, found.out_at, len(set(found.case_files))) == (None, 1, 1)


def test_a_look_noted_later_in_a_notebook_is_left_out_but_what_i_hear_still_counts():
    look = [Unclaimed(card) for card in ("plum", "rope", "garage")]
    heard = asks(1, "plum dagger kitchen", shows=2, card="kitchen", public=True)
    assert review(four(accuses(0, "green rope garage"), heard, *look)).case_files == (120, 120, *[100] * 4)
    assert review(four(accuses(1, "green rope garage"), *look)).known_at == 4


def test_being_wrong_about_one_of_two_case_files_is_not_knowing_the_other():
    rest = "white green dagger lead_pipe pistol rope dining_room garage living_room kitchen bedroom"
    cleared = [Cleared(card, group="a") for card in rest.split()]
    assert review(four(*cleared, accuses(0, "plum wrench bathroom"))).case_files == (120, 2, 2)
    assert review(four(*cleared, accuses(1, "plum wrench bathroom"))).case_files == (120, 2, 1)


def test_hands_laid_open_after_the_ending_are_left_out():
    assert review(four(accuses(1, "plum rope garage", correct=True), Holds(1, "green"))).case_files[-1] == 120


def test_never_is_said_only_of_a_game_that_is_over():
    assert told(four(GAME.log[1])) == ["The clues so far aren't enough to be sure of the case file."]
    assert told(four(accuses(1, "plum rope garage", correct=True)))[0].startswith("You never had enough")


def test_a_rough_count_ranks_no_questions_and_denies_nothing():
    assert told(GAME, Budget(0)) == [
        "The count found no turn after which you could be sure of the case file.",
        "This game was too large to count in full, so some figures are upper limits.",
    ]
