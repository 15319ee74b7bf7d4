"""The questions that an impossible log puts to the table, and their order."""

import json
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

from assistant.deduction import Budget, fits, solve
from assistant.deduction.mistakes import Slip
from assistant.deduction.mistakes.inquiry import inquire
from assistant.deduction.mistakes.ranking import chance
from assistant.notebook.edits import edit
from assistant.notebook.mending import mend_name, worded
from assistant.record import (
    Handed,
    Holds,
    Lacks,
    Leaves,
    Names,
    Question,
    Shown,
    parse_record,
    record_to_json,
)
from assistant.record.fields import Field
from tests.support.gaps import fitting_histories, gappy_record
from tests.support.records import table
from tests.support.slips import slipped_games

ASKED = ("plum", "dagger", "study")


def fault(name):
    return parse_record(json.loads((Path(__file__).with_name("faults") / f"{name}.json").read_text("utf-8")))


def six_players(*log):
    return table([3] * 6, "scarlett rope kitchen", *log)


def asked(record, part="first"):
    """For each question, the record that each of its buttons gives."""
    found = {}
    for query in getattr(inquire(record), part):
        words = worded(query, Names(record))
        buttons = [*words.answers, *filter(None, [words.unknown])]
        found[words.text] = {label: correction.apply(record) for label, correction in buttons}
    return found


def all_asked(record):
    return asked(record) | asked(record, "more")


@pytest.mark.parametrize(
    ("name", "turn", "who", "passed", "shown"),
    [("missing", 9, "Oskar", (1,), Shown(2, "candlestick")), ("vague", 3, "Ida", (), Shown(3))],
)
def test_the_true_answerer_is_offered_without_opening_more(name, turn, who, passed, shown):
    record = fault(name)
    mended = asked(record)[f"Who showed a card in turn {turn}?"][who]
    assert mended.log[-1] == replace(record.log[-1], passed=passed, shown=(shown,))


def test_not_knowing_who_showed_keeps_the_card_and_drops_the_passes_that_the_seating_gave():
    record = fault("missing")
    mended = asked(record)["Who showed a card in turn 9?"]["Someone else, I don't know who"]
    assert mended.log[-1] == replace(record.log[-1], passed=(), shown=(Shown(None, "candlestick"),))


def test_not_knowing_which_card_was_named_leaves_that_card_out():
    record = six_players(Holds(2, "plum"), Question(1, ASKED, (2,), (Shown(3),)))
    mended = all_asked(record)["Was it another card than Plum in turn 2?"]["Another card, I don't know which"]
    assert mended.log[1] == Question(1, ("dagger", "study"), (2,), (Shown(3),))


def test_not_knowing_who_asked_names_no_asker():
    record = six_players(Holds(2, "plum"), Question(1, ASKED, (2, 3), (Shown(4),)))
    assert (
        all_asked(record)["Who asked in turn 2?"]["Wrong, but I don't know how: ignore turn 2"].log[1].ignored
    )


def test_a_card_that_was_found_afterwards_stays_found_whoever_showed():
    found = Shown(2, overlooked=True)
    record = six_players(Holds(3, "plum"), Question(1, ASKED, (3,), (Shown(4), found)))
    mended = asked(record)["Who showed a card in turn 2?"]["Player 4"]
    assert mended.log[1] == Question(1, ASKED, (), (Shown(3), found))


def test_where_two_are_logged_with_one_card_each_is_asked_about_and_mended_alone():
    record = six_players(Question(0, ASKED, (), (Shown(1, "plum"), Shown(2, "plum"))))
    (query,) = [query for query in inquire(record).first + inquire(record).more if query.by == 2]
    assert worded(query, Names(record)).text == "Which card did Player 3 show in turn 1?"
    mended = edit(record, Field({"action": "mend", "mend": mend_name(query.unknown)}))
    assert mended.log[0].shown == (Shown(1, "plum"), Shown(2))


def test_a_departure_that_a_later_one_counts_on_is_never_offered_to_be_ignored():
    first = Leaves(1, (Handed(2, "rope"), Handed(2, "plum"), Handed(2, "green")))
    second = Leaves(2, (Handed(3, "plum"), Handed(3, "green"), *[Handed(3)] * 4))
    inquiry = inquire(six_players(first, second))
    assert inquiry.answers
    assert not any(query.unknown and query.unknown.only_ignores for query in inquiry.first + inquiry.more)


def test_answers_are_ranked_by_the_slips_chance_times_the_deals_that_then_fit():
    record = fault("missing")
    answers = [answer for answer in inquire(record).answers if answer.slip is not Slip.OVERLOOKED]
    weights = [chance(answer, record) * solve(answer.apply(record)).deals for answer in answers]
    assert weights == sorted(weights, reverse=True) and weights[-1] > 0
    assert sorted(answers, key=lambda answer: -chance(answer, record)) != list(answers)


def test_a_pass_that_was_looked_at_again_is_doubted_last_and_is_no_longer_confirmed_once_mended():
    passed = Question(1, ASKED, (2,), (Shown(3),), confirmed=(2,))
    record = six_players(passed, Question(0, ASKED, (1,), (Shown(2, "plum"),)))
    assert "Who missed a card in turn 1?" not in asked(record)
    assert all_asked(record)["Who missed a card in turn 1?"]["Player 3"].log[0].confirmed == ()


@pytest.mark.parametrize(
    "slip", [Slip.OVERLOOKED, Slip.ANSWERER, Slip.ASKER, Slip.NAMED_CARD, Slip.HAND_SIZE]
)
def test_what_really_happened_is_always_within_reach(slip):
    for slipped in islice(slipped_games([slip]), 3):
        inquiry = inquire(slipped.record)
        answers = [answer for query in inquiry.first + inquiry.more for answer in query.answers]
        assert any(slipped.is_mended(answer.apply(slipped.record)) for answer in answers)


def test_two_mistakes_that_look_like_one_are_mended_one_at_a_time():
    passes = [Question(asker, ASKED, (2,), (Shown(3),)) for asker in (1, 1)]
    record = six_players(*passes, Question(0, ASKED, (1,), (Shown(2, "plum"),)))
    assert inquire(record).diagnosis.suspects == {2}
    half = asked(record, "long_shots")["Who showed a card in turn 1?"]["Player 3"]
    assert not fits(half)
    assert fits(all_asked(half)["Who showed a card in turn 2?"]["Player 3"])


def test_a_wrong_hand_size_is_set_right_or_left_open():
    four = [Holds(4, card) for card in ("plum", "dagger", "study", "garage")]
    record = table([4, 4, 4, 3, 3], "scarlett white rope kitchen", *four)
    answers = asked(record)["How many cards was each player dealt?"]
    sizes = {
        label.replace("\xa0", " "): [one.cards for one in mended.players] for label, mended in answers.items()
    }
    assert sizes["Player 2: 3, Player 5: 4"] == [4, 3, 4, 3, 4]
    assert sizes["Not as logged, I don't know how many"] == [4, *[(3, 4)] * 4]


def test_a_wrongly_packed_case_file_is_named_only_where_it_would_explain_the_log():
    weapons = ("candlestick", "dagger", "lead_pipe", "pistol", "wrench")
    no_weapon = [Holds(seat, card) for seat, card in enumerate(weapons, 1)] * 2
    two_suspects = [Question(0, (card, "rope", "kitchen"), (1, 2, 3, 4, 5)) for card in ("plum", "green")] * 2
    assert inquire(six_players(*no_weapon)).is_mispacking_likely
    assert inquire(six_players(*two_suspects)).may_be_mispacked
    assert not inquire(six_players(Holds(1, "plum"), Lacks(1, "plum"))).may_be_mispacked


# Player 3 goes to bed after turn 2, and Player 4 is handed the dagger.
BEDTIME = (
    Question(0, ASKED, (1,), (Shown(2, "dagger"),)),
    Question(2, ("white", "wrench", "garage"), (), (Shown(3),)),
    Question(1, ("green", "pistol", "bedroom"), (2,), (Shown(3),)),
    Question(3, ("green", "wrench", "garage"), (), (Shown(4),)),
    Question(0, ASKED, (1, 2), (Shown(3, "dagger"),)),
)


def test_a_log_that_is_impossible_because_a_player_left_points_to_that_player():
    inquiry = inquire(six_players(*BEDTIME))
    assert (inquiry.leavers, inquiry.is_leaving_likely) == ((2,), True)
    assert inquire(six_players(*BEDTIME, Question(2, ASKED, (), (Shown(3),)))).leavers == ()


def test_a_departure_that_was_logged_late_is_moved_and_takes_the_leavers_passes_with_it():
    leaves = Leaves(2, (Handed(3), Handed(4), Handed(5)))
    mended = asked(six_players(*BEDTIME, leaves))["When did Player 3 leave?"]["Before turn 3"]
    assert mended.log[:3] == (*BEDTIME[:2], leaves)
    assert [entry.passed for entry in mended.log[3:]] == [(), (), (1,)]


def test_with_gaps_and_leavers_every_button_gives_a_well_formed_record_that_fits_when_it_says_so():
    records = [record for seed in range(40) if not fits(record := gappy_record(seed, 0.1, spare_cards=4))]
    slips = set()
    for record in records:
        inquiry = inquire(record)
        for query in (*inquiry.first, *inquiry.more, *inquiry.long_shots):
            assert worded(query, Names(record, "da")).text.endswith("?")
            for answer in (*query.answers, *filter(None, [query.unknown])):
                name = json.loads(json.dumps(mend_name(answer)))
                mended = edit(record, Field({"action": "mend", "mend": name}))
                assert parse_record(record_to_json(mended)) == answer.apply(record) != record
                slips.add(answer.slip)
        for answer in inquiry.answers if inquiry.mistakes == 1 else ():
            assert fitting_histories(answer.apply(record))
    assert slips >= set(Slip) - {Slip.HAND, Slip.FACE_UP, Slip.UNSURE, Slip.LEFT_EARLIER}


def test_with_any_budget_each_answer_fits_and_a_short_list_is_said_to_be_short():
    record = fault("missing")
    whole = set(inquire(record).answers)
    for units in (0, 10_000, 40_000, 200_000):
        inquiry = inquire(record, Budget(units))
        assert set(inquiry.answers) <= whole
        assert set(inquiry.answers) == whole or not inquiry.diagnosis.complete
