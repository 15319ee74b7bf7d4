from assistant.advice import Advice
from assistant.record import CASE_FILE, Holds, Lacks, Names, Question
from assistant.sheet.notes import Notes
from assistant.sheet.whole import sheet_of
from tests.support.records import table


def names(*log):
    return Names(table([3] * 6, "scarlett rope garage", *log))


def test_a_question_that_nobody_answers_solves_the_case_unless_deductions_are_off():
    asked = names(Question(0, ("plum", "dagger", "study"), (1, 2, 3, 4, 5)))
    sheet = sheet_of(asked, Notes("deduce"))
    assert sheet.is_solved and sheet.rows["plum"].place == CASE_FILE
    assert [group.answer for group in sheet.tiles] == ["plum", "dagger", "study"]
    assert not sheet_of(asked, Notes("coach")).is_solved


def test_advice_is_left_for_the_patient_look():
    first, second = (sheet_of(names(), Notes("advice"), patient) for patient in (False, True))
    assert (first.advice, first.is_pending) == (None, True)
    assert isinstance(second.advice, Advice) and not second.is_pending


def test_an_impossible_log_names_its_clash_and_gets_no_advice():
    sheet = sheet_of(names(Holds(1, "plum"), Lacks(1, "plum")), Notes("advice"), patient=True)
    assert str(sheet.clash.step) == "Check turns 1 and 2."
    assert (sheet.wants_advice, sheet.advice) == (False, None)


def test_the_stamp_changes_with_the_log_and_the_notes_but_not_with_patience():
    notes = Notes("odds")
    stamp = sheet_of(names(), notes).stamp
    assert sheet_of(names(), notes, patient=True).stamp == stamp
    assert sheet_of(names(Lacks(1, "plum")), notes).stamp != stamp
    assert sheet_of(names(), notes.with_mark("plum", "1", "no")).stamp != stamp
