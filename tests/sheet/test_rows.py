from dataclasses import replace

import pytest

from assistant.deduction import solve
from assistant.record import Holds, Lacks, Question, Shown, parse_record
from assistant.sheet import rows as laid_out
from assistant.sheet.findings import quick_solve
from assistant.sheet.rows import rows_of
from tests.support.records import positions, table

ANSWER = Question(1, ("plum", "dagger", "study"), (), (Shown(2),))


def letters(*log):
    record = table([3] * 6, "scarlett rope garage", *log)
    rows = rows_of(record, solve(record), None, with_letters=True)
    return {
        (row.card, cell.place): cell.letters for row in rows.values() for cell in row.cells if cell.letters
    }


def test_an_unseen_answer_marks_the_cards_that_it_can_have_been():
    assert letters(ANSWER, Lacks(2, "study")) == {("plum", 2): "a", ("dagger", 2): "a"}


def test_the_letters_go_once_the_answer_is_explained():
    assert letters(ANSWER, Holds(2, "plum")) == {}


@pytest.mark.parametrize(
    ("chance", "figure"), [(1e-9, "<1"), (0.004, "<1"), (0.5, "50"), (0.996, ">99"), (1.0, ">99")]
)
def test_an_uncertain_odd_never_reads_as_0_or_100(chance, figure):
    assert laid_out.percent_figure(chance) == figure


@pytest.mark.parametrize(
    ("chance", "words"), [(0.1, "1 chance in 10"), (0.3, "3 chances in 10"), (0.95, "19 chances in 20")]
)
def test_odds_are_given_in_words(chance, words):
    assert words in laid_out.in_words(chance).text()


def test_a_clue_keeps_its_letter_when_an_earlier_one_is_explained_or_ignored():
    second = Question(1, ("green", "pistol", "kitchen"), (), (Shown(2),))
    kept = {(card, 2): "b" for card in second.cards}
    assert kept.items() < letters(ANSWER, second).items()
    assert letters(ANSWER, second, Holds(2, "plum")) == letters(replace(ANSWER, ignored=True), second) == kept


def test_the_quick_answer_has_every_certainty_and_only_exact_odds():
    for position in positions("large"):
        solution = quick_solve(parse_record(position["record"]))
        expected = position["expected"]
        assert {card: set(map(str, places)) for card, places in solution.possible.items()} == {
            card: set(places) for card, places in expected["odds"].items()
        }
        assert solution.odds is None or solution.deals == expected["deals"]
