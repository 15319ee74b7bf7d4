"""The mistakes of a real table, and what the player is told and offered."""

import pickle
from dataclasses import replace

from assistant.deduction import fits
from assistant.deduction.mistakes import Slip
from assistant.deduction.mistakes.inquiry import inquire
from assistant.deduction.why import sentences
from assistant.notebook.mending import not_sure, worded
from assistant.record import Holds, Lacks, Names, Peek, Question, Rules, Shown
from tests.support.records import table

ASKED = ("plum", "dagger", "study")


def six_players(*log, **other):
    return table([3] * 6, "scarlett rope kitchen", *log, **other)


def shows_me(seat, card, cards):
    return Question(0, tuple(cards.split()), (), (Shown(seat, card),))


def diagnosis_of(record):
    return inquire(record).diagnosis


def why(record, language="en"):
    return [one.text for one in sentences(diagnosis_of(record).steps, Names(record, language))]


def offers(record, slip):
    """The record that each answer of that kind gives, by its first entry, and its wrong and right."""
    inquiry = inquire(record)
    answers = (one for one in (*inquiry.answers, *inquiry.swaps) if one.slip is slip)
    return {(*one.indexes[:1], one.wrong, one.right): one.apply(record) for one in answers}


def labels(record):
    inquiry = inquire(record)
    queries = (worded(query, Names(record)) for query in (*inquiry.first, *inquiry.more))
    return {label: one.apply(record) for words in queries for label, one in words.answers}


def test_a_question_that_passed_me_names_the_card_that_i_hold():
    record = six_players(Question(5, ("plum", "rope", "study"), (0,), (Shown(1),)))
    assert why(record) == [
        "You hold the rope.",
        "You passed on the rope in turn 1.",
        "But you can't pass while holding the rope.",
    ]
    assert why(record, "da")[-1] == "Men du kan ikke melde pas med rebet på hånden."
    assert diagnosis_of(record).doubtful_cards == ("rope",)


def test_a_card_that_was_overlooked_and_later_shown_mends_the_earlier_entry():
    overlooked = Question(1, ASKED, (2, 3), (Shown(4),), extra={"id": "a"})
    between = [Question(4, ("white", "wrench", "garage"), (), (Shown(5),))] * 9
    record = six_players(overlooked, *between, shows_me(2, "plum", "plum pistol bedroom"))
    diagnosis = pickle.loads(pickle.dumps(diagnosis_of(record)))
    assert (diagnosis.conflict, diagnosis.suspects) == ((0, 10), {0, 10})
    assert inquire(record).answers[0].apply(record).log == (
        replace(overlooked, passed=(3,), shown=(Shown(4), Shown(2, overlooked=True, found_at=2))),
        *record.log[1:],
    )


def test_another_answerer_brings_the_passes_that_follow_from_the_seating():
    record = six_players(Holds(2, "plum"), Question(1, ASKED, (2, 3), (Shown(4),)))
    mended = offers(record, Slip.ANSWERER)[1, 4, 2]
    assert mended.log[1] == Question(1, ASKED, (), (Shown(2),))


def test_another_asker_brings_the_passes_that_follow_when_answers_go_right():
    question = Question(4, ASKED, (3, 2), (Shown(1),))
    record = six_players(Holds(2, "plum"), question, rules=Rules(direction="right"))
    assert offers(record, Slip.ASKER)[1, 4, 2].log[1] == Question(2, ASKED, (), (Shown(1),))


def test_a_player_who_was_excused_gets_no_pass_from_a_mend():
    record = six_players(Holds(4, "plum"), Question(1, ASKED, (3, 4), (Shown(5),)), Question(2, ASKED, (3,)))
    assert offers(record, Slip.ANSWERER)[1, 5, 4].log[1].passed == (3,)


def test_where_everyone_answers_a_pass_and_an_answer_can_trade_places():
    question = Question(1, ASKED, (2, 4, 5, 0), (Shown(3),))
    record = six_players(Holds(2, "plum"), question, rules=Rules("everyone"))
    mended = offers(record, Slip.ANSWERER)[1, 3, 2].log[1]
    assert (set(mended.passed), mended.shown) == ({3, 4, 5, 0}, (Shown(2),))


def test_a_wrongly_tapped_shown_card_becomes_another_of_those_asked():
    record = six_players(shows_me(1, "rope", "plum rope study"))
    assert offers(record, Slip.SHOWN_CARD)[0, "rope", "plum"].log[0].shown == (Shown(1, "plum"),)


def test_a_wrongly_tapped_asked_card_is_named_when_only_one_fits():
    record = six_players(Question(5, ("plum", "dagger", "study"), (), (Shown(0),)))
    assert offers(record, Slip.NAMED_CARD)[0, "dagger", "rope"].log[0].cards == (
        "plum",
        "rope",
        "study",
    )


def test_one_wrong_card_in_my_hand_mends_two_entries_at_once():
    shown = Question(5, ASKED, (), (Shown(0, "dagger"),))
    record = six_players(shown, shows_me(1, "rope", "plum rope study"))
    mended = offers(record, Slip.HAND)["rope", "dagger"]
    assert diagnosis_of(record).blames_setup and len(inquire(record).swaps) == 1
    assert mended.hand == ("scarlett", "dagger", "kitchen")
    assert mended.log == record.log
    assert diagnosis_of(record).suspects == {0, 1}


def test_two_separate_mistakes_are_both_asked_about():
    record = six_players(
        Question(1, ASKED, (2,), (Shown(3),)),
        Question(3, ("white", "wrench", "garage"), (4,), (Shown(5),)),
        shows_me(2, "plum", "plum pistol bedroom"),
        shows_me(4, "wrench", "green wrench bedroom"),
    )
    diagnosis = diagnosis_of(record)
    assert (diagnosis.repairs, diagnosis.suspects) == ((), {0, 1, 2, 3})
    assert offers(record, Slip.OVERLOOKED).keys() == {(0, 2, None), (1, 4, None)}
    assert {diagnosis.conflict, *(clash.entries for clash in diagnosis.other_clashes)} == {(0, 2), (1, 3)}


def test_a_player_who_is_not_sure_can_ignore_every_suspect_turn():
    innocent = Question(3, ("white", "wrench", "garage"), (4,), (Shown(5),))
    record = six_players(Question(1, ASKED, (2,)), innocent, shows_me(2, "plum", "plum pistol bedroom"))
    unsure = diagnosis_of(record).unsure
    mended = unsure.apply(record)
    assert not_sure(unsure, Names(record)) == "Not sure: ignore turns 1 and 3."
    assert [entry.ignored for entry in mended.log] == [True, False, True]
    assert diagnosis_of(six_players(Lacks(0, "rope"))).unsure is None


def test_a_card_of_my_hand_and_a_face_up_card_that_were_mixed_up_trade_places():
    shown = Question(3, ASKED, (), (Shown(0, "plum"),))
    passed = Question(3, ("white", "wrench", "garage"), (0,))
    record = table([4] * 4, "white rope kitchen bedroom", shown, passed, face_up="plum pistol")
    mended = offers(record, Slip.HAND)["white", "plum"]
    assert (mended.hand[0], mended.face_up) == ("plum", ("white", "pistol"))


def test_an_entry_that_was_logged_twice_needs_both_copies_mended():
    diagnosis = diagnosis_of(six_players(Lacks(0, "rope"), Lacks(0, "rope")))
    assert (diagnosis.conflict, diagnosis.repairs, diagnosis.suspects) == ((0,), (), {0, 1})


def test_passes_that_were_logged_card_by_card_are_mended_as_one_pass():
    passes = [Lacks(seat, card, group="a") for seat in (2, 3) for card in ("plum", "study")]
    record = six_players(*passes, Holds(2, "plum"), Holds(2, "study"))
    mended = offers(record, Slip.OVERLOOKED)[0, 2, None]
    assert [entry.ignored for entry in mended.log] == [True, True, False, False, False, False]
    assert {0, 1, 2, 3} <= diagnosis_of(record).suspects


def test_one_note_of_an_exposed_hand_can_be_ignored_alone():
    record = six_players(*(Holds(1, card, group="a") for card in ("plum", "rope")))
    mended = labels(record)["Ignore the note about the rope in turn 1."]
    assert [entry.ignored for entry in mended.log] == [False, True]


def test_two_cards_at_one_face_down_position_clash():
    hand = "scarlett white rope dagger kitchen study garage"
    record = table([7, 7], hand, Peek(0, "plum"), Peek(0, "pistol"), face_down=4)
    assert why(record)[-1] == "But the face-down cards never move, so those two looks don't agree."
    assert {"Ignore turn 1.", "Ignore turn 2."} <= labels(record).keys()


def test_a_set_up_that_is_impossible_by_itself_blames_no_entry():
    record = table([4] * 4, "scarlett mustard white green", Holds(1, "rope"), face_up="peacock plum")
    diagnosis = diagnosis_of(record)
    assert (diagnosis.conflict, diagnosis.repairs, diagnosis.suspects) == ((), (), set())
    assert diagnosis.doubtful_cards == record.deck["suspect"]
    assert why(record) == [
        "You hold Scarlett, Mustard, White and Green.",
        "Peacock and Plum lie face up on the table.",
        "But then no suspect is left for the case file.",
    ]


def test_such_a_set_up_is_mended_when_the_log_tells_the_right_card():
    shown = Question(3, ASKED, (), (Shown(0, "dagger"),))
    record = table([4] * 4, "scarlett mustard white green", shown, face_up="peacock plum")
    assert fits(offers(record, Slip.HAND)["green", "dagger"])
