"""What each kind of entry states, on tables small enough to follow."""

import pickle

import numpy as np
import pytest

from assistant.deduction import Budget, certainties, fits, solve, solve_and_draw
from assistant.deduction.clues import Layout
from assistant.deduction.search import clues_fit
from assistant.record import (
    CASE_FILE,
    FACE_DOWN,
    FACE_UP,
    Accusation,
    Cleared,
    Holds,
    Peek,
    Question,
    Shown,
    Unclaimed,
)
from tests.support.records import table

HAND = "scarlett candlestick kitchen"
ASKED = ("plum", "rope", "study")


def six_players(*log):
    return table([3] * 6, HAND, *log)


def two_players(*log):
    return table([7, 7], f"{HAND} green dagger garage bedroom", *log, face_down=4)


def test_a_player_with_two_cards_who_answers_three_questions_sharing_only_plum_holds_plum():
    asked = [ASKED, ("plum", "dagger", "garage"), ("plum", "wrench", "bedroom")]
    log = [Question(2, cards, (), (Shown(1),)) for cards in asked]
    assert certainties(table([3, 2, 4, 3, 3, 3], HAND, *log)).place_of("plum") == 1
    assert certainties(table([3, 2, 4, 3, 3, 3], HAND, *log[:2])).place_of("plum") is None
    assert certainties(six_players(*log)).place_of("plum") is None


def test_cards_that_nobody_answers_may_be_the_askers_own_or_face_down():
    solution = certainties(two_players(Question(1, ASKED, (0,))))
    assert [solution.possible[card] for card in ASKED] == [{1, CASE_FILE, FACE_DOWN}] * 3
    solution = certainties(six_players(Question(1, ASKED, (2, 3, 4, 5, 0))))
    assert [solution.possible[card] for card in ASKED] == [{1, CASE_FILE}] * 3


def test_my_unanswered_cards_are_in_the_case_file_unless_mine_or_face_up():
    question = Question(0, ("scarlett", "rope", "study"), (1, 2, 3))
    solution = certainties(table([4] * 4, f"{HAND} green", question, face_up="rope garage"))
    assert [solution.place_of(card) for card in question.cards] == [0, FACE_UP, CASE_FILE]


def test_a_wrong_accusation_clears_its_last_card_once_the_others_are_known():
    unanswered = Question(0, ("plum", "rope", "kitchen"), (1, 2, 3, 4, 5))
    assert CASE_FILE in certainties(six_players(unanswered)).possible["study"]
    assert (
        CASE_FILE not in certainties(six_players(unanswered, Accusation(1, ASKED, False))).possible["study"]
    )


def test_a_right_accusation_solves_the_case():
    odds = solve(six_players(Accusation(1, ASKED, True))).odds
    assert [odds[card] for card in ASKED] == [{CASE_FILE: 1.0}] * 3


def test_a_card_that_is_unclaimed_and_cleared_lies_face_down():
    assert certainties(two_players(Unclaimed("rope"))).possible["rope"] == {CASE_FILE, FACE_DOWN}
    assert certainties(two_players(Unclaimed("rope"), Cleared("rope"))).place_of("rope") == FACE_DOWN


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        (Peek(0, "rope"), True),
        (Peek(1, "plum"), True),
        (Peek(0, "plum"), False),
        (Peek(1, "rope"), False),
        (Peek(1, "rope", ignored=True), True),
    ],
)
def test_peeks_must_agree_on_which_card_lies_where(second, expected):
    assert fits(two_players(Peek(0, "rope"), second)) is expected
    assert solve(two_players(Peek(0, "rope"), second)).consistent is expected


def test_the_face_down_pile_is_unordered():
    assert solve(two_players(Peek(2, "rope"))) == solve(two_players(Unclaimed("rope"), Cleared("rope")))


@pytest.mark.parametrize("card", [None, "rope"])
def test_a_seat_cannot_both_pass_and_show(card):
    assert fits(six_players(Question(0, ASKED, (1,), (Shown(1, card),)))) is False


def test_a_seat_without_cards_cannot_answer():
    assert fits(table([3, 0, 15], HAND, Question(0, ASKED, (), (Shown(2),)))) is True
    assert fits(table([3, 0, 15], HAND, Question(0, ASKED, (), (Shown(1),)))) is False


def test_a_hand_with_a_whole_category_is_impossible_before_any_entry():
    assert fits(table([6] * 3, "scarlett mustard white green peacock plum")) is False


def test_a_placement_can_be_supposed_or_denied():
    layout = Layout(six_players(Holds(1, "rope")))
    log = layout.log_clues()
    assert clues_fit(layout, [*log, layout.has("plum", CASE_FILE), layout.lacks("study", 2)], Budget())
    assert not clues_fit(layout, [*log, layout.lacks("rope", 1)], Budget())
    assert not clues_fit(layout, [*log, layout.has("rope", CASE_FILE)], Budget())


def test_results_can_be_sent_to_another_process():
    solution, deals = solve_and_draw(six_players(), 5, np.random.default_rng(0))
    solution_again, deals_again = pickle.loads(pickle.dumps((solution, deals)))
    assert solution_again == solution
    assert deals_again.where.tolist() == deals.where.tolist()
