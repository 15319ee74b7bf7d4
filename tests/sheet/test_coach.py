"""The coach's marks, hints and checks, with no screen."""

from random import Random

import pytest

from assistant.deduction import certainties
from assistant.deduction.why import Fact, Rule, sentences
from assistant.record import CASE_FILE, Accusation, Names, Question, Shown, parse_record
from assistant.sheet.coach import wording
from assistant.sheet.coach.hints import check_marks, clashing_guess, has_proved_answer, hint_for
from assistant.sheet.coach.marks import CellAt, MarkedSheet, cells_of, own_marks
from assistant.sheet.notes import Notes
from tests.support.proof_check import check_steps
from tests.support.pupil import lessons
from tests.support.records import positions, table
from tests.support.simulated import dealt

HAND = "scarlett rope garage"
# Seat 2 showed Plum, since I hold the other two.
ANSWER = Question(1, ("plum", "rope", "garage"), (), (Shown(2),))
NOBODY = Question(0, ("scarlett", "wrench", "garage"), (1, 2, 3, 4, 5))
RUNGS = (wording.where_to_look, wording.which_turns, wording.rule_as_question)


def game(*log):
    return table([3] * 6, HAND, *log)


def marks(*written):
    return frozenset((CellAt(card, place), mark) for card, place, mark in written)


def said(record, *written):
    hint = hint_for(record, marks(*written))
    return [rung(hint, Names(record)).text() for rung in RUNGS]


def certain_in(position, record):
    """From the reference's odds, which owe nothing to the solver."""
    odds = position["expected"]["odds"]
    chances = {cell: odds[cell.card].get(str(cell.place), 0) for cell in cells_of(record)}
    return {cell: bool(chance) for cell, chance in chances.items() if not chance or len(odds[cell.card]) == 1}


def follow(record, own, certain):
    """Every hint finds only what is certain, by a proof that rests on the log and on proven marks."""
    for before, hint in lessons(record, own):
        says = MarkedSheet(record, before).says
        assert all(certain[cell] is has for cell, has in hint.marks)

        def is_marked(fact, says=says):
            return bool(record.departures) or says[fact[:2]] is certain[fact[:2]] is fact.has

        check_steps(record, hint.steps, Fact(*hint.cell, hint.marks[0][1]), is_marked)
        yield hint


@pytest.mark.parametrize("name", ["standard", "wide", "large", "gaps"])
def test_a_pupil_who_only_follows_hints_reaches_every_certain_mark_and_no_other(name):
    for position in positions(name)[::4]:
        record, own = parse_record(position["record"]), {}
        certain = certain_in(position, record)
        for hint in follow(record, own, certain):
            assert not hint.mends_mark
            for names in (Names(record), Names(record, "da")):
                assert all(rung(hint, names).text(names.language) for rung in RUNGS)
                assert all(sentence.text for sentence in sentences(hint.steps, names))
        assert MarkedSheet(record, frozenset(own.items())).says == certain


@pytest.mark.parametrize("name", ["standard", "gaps"])
def test_a_pupil_who_has_guessed_wildly_is_put_right_first_and_then_gets_there_too(name):
    rng = Random(1)
    for position in positions(name)[::4]:
        record = parse_record(position["record"])
        own = {cell: rng.choice(["yes", "no", "maybe"]) for cell in rng.sample(list(cells_of(record)), 8)}
        certain = certain_in(position, record)
        mended = [hint.mends_mark for hint in follow(record, own, certain)]
        assert mended == sorted(mended, reverse=True)
        sheet = MarkedSheet(record, frozenset(own.items()))
        assert certain.items() <= sheet.says.items()
        assert not check_marks(sheet, certainties(record)).wrong


def test_the_pupil_names_the_case_file_of_games_that_were_played_to_its_end():
    for position in positions("slips")[::8]:
        record, own = parse_record(position["record"]), {}
        solution = certainties(record)
        for _, hint in lessons(record, own):
            assert all((cell.place in solution.possible[cell.card]) is has for cell, has in hint.marks)
        assert has_proved_answer(MarkedSheet(record, frozenset(own.items())), solution)


def test_the_clerical_marks_are_my_hand_and_the_passes_and_the_last_cell_of_a_row_stays_open():
    given = MarkedSheet(game(ANSWER, NOBODY), marks()).given
    assert [given.get(("rope", place)) for place in (0, 1, CASE_FILE)] == [True, False, False]
    assert [given.get(("wrench", place)) for place in (0, 1, 5, CASE_FILE)] == [False, False, False, None]
    assert ("plum", 2) not in given


def test_a_tick_crosses_out_its_row_and_in_the_case_file_its_kind():
    says = MarkedSheet(game(), marks(("plum", CASE_FILE, "yes"))).says
    assert [says.get(cell) for cell in [("plum", 3), ("green", CASE_FILE), ("green", 3)]] == [
        False,
        False,
        None,
    ]


def test_marks_that_go_against_my_hand_or_each_other_stand_out_without_a_check():
    written = marks(("rope", 2, "yes"), ("plum", 1, "yes"), ("plum", 2, "yes"), ("green", 1, "yes"))
    assert MarkedSheet(game(), written).at_odds == {("rope", 2), ("plum", 1), ("plum", 2)}


def test_the_rungs_name_the_card_then_the_turn_then_the_rule():
    assert said(game(ANSWER)) == [
        "Look at Plum.",
        "Read turn 1 again.",
        "Player 3 showed one of three cards. Which two can't it be?",
    ]


def test_a_wrong_mark_comes_before_an_easier_step():
    assert said(game(NOBODY), ("rope", 2, "yes")) == [
        "One of your marks is wrong. Look at the rope.",
        "You don't need the log for this. It is all on your sheet.",
        "A card can be in only one place. Where is this one?",
    ]


def test_the_easiest_step_comes_first_and_a_hint_that_is_begun_is_kept_to():
    record = game(ANSWER, NOBODY)
    assert hint_for(record, marks()).cell == ("wrench", CASE_FILE)
    assert hint_for(record, marks(), CellAt("plum", 2)).cell == ("plum", 2)


def test_a_proven_mark_is_built_on_and_a_guess_is_not():
    second = Question(1, ("plum", "dagger", "garage"), (2,), (Shown(3),))
    first = Question(4, ("plum", "rope", "garage"), (), (Shown(5),))
    hint = hint_for(game(first, second), marks(("plum", 5, "yes")))
    assert (hint.cell, hint.entries) == (("dagger", 3), (1,))
    assert Rule.MARKED in [step.rule for step in hint.steps]
    assert hint_for(game(second), marks(("plum", 5, "yes"))) is None


def test_a_check_tells_wrong_from_not_yet_provable_and_leaves_maybes_alone():
    record = game(ANSWER)
    written = marks(("plum", 2, "yes"), ("rope", 3, "yes"), ("green", 1, "no"), ("plum", 4, "maybe"))
    checked = check_marks(MarkedSheet(record, written), certainties(record))
    assert (checked.proven, checked.wrong, checked.unproven) == (
        (("plum", 2),),
        (("rope", 3),),
        (("green", 1),),
    )


def test_a_right_accusation_fills_the_case_file_in():
    sheet = MarkedSheet(game(Accusation(1, ("plum", "dagger", "study"), True)), marks())
    assert (sheet.answer("weapon"), sheet.says["wrench", CASE_FILE]) == ("dagger", False)


def test_a_mark_remembers_its_turn_until_it_changes():
    notes = Notes().with_mark("plum", "2", "no", 3).with_mark("plum", "2", "no", 5)
    assert notes.marked_at == {"plum": {"2": 3}}
    assert notes.with_mark("plum", "2", "yes", 7).marked_at == {"plum": {"2": 7}}
    assert notes.with_mark("plum", "2", "", 7) == Notes()
    assert own_marks(game(), notes.with_mark("gone", "9", "no", 1)) == marks(("plum", 2, "no"))


@pytest.mark.parametrize("seed", range(6))
def test_guesses_from_the_real_deal_never_clash_and_one_against_them_always_does(seed):
    rng = Random(seed)
    record, deal = dealt((4, 4, 5), 3, rng, face_down=seed % 3)
    guesses = [(cell, deal[cell.card] == cell.place) for cell in cells_of(record)]
    rng.shuffle(guesses)
    assert clashing_guess(record, guesses) is None
    assert MarkedSheet(record, frozenset((at, "yes" if has else "no") for at, has in guesses)).misfit is None
    for cell in rng.sample([cell for cell, has in guesses if not has], 5):
        assert clashing_guess(record, [*guesses, (cell, True)]) == cell.card
