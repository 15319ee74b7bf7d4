"""What a clash leads with, and the cards that stay placed, against games with a known slip."""

from dataclasses import replace
from itertools import islice

import pytest

from assistant.deduction.mistakes import Slip, provisional
from assistant.deduction.mistakes.inquiry import inquire
from assistant.record import Accusation, Holds, Names, Player, Question, Shown
from assistant.sheet.notes import Notes
from assistant.sheet.seen import seen_only
from assistant.sheet.whole import sheet_of
from tests.support.records import table
from tests.support.slips import slipped_games

PASSED = Question(1, ("plum", "dagger", "study"), (2,), (Shown(3),))
SLIPS = [Slip.OVERLOOKED, Slip.ANSWERER, Slip.ASKER, Slip.SHOWN_CARD, Slip.NAMED_CARD, Slip.HAND]


def sheet(*log, level="deduce"):
    record = table([3] * 6, "scarlett rope garage", *log)
    players = (*record.players[:2], Player("Mia Berg", 3), *record.players[3:])
    return sheet_of(Names(replace(record, players=players)), Notes(level))


def doubted(shown):
    return {one.card: one.place for group in shown.tiles for one in group.tiles if one.flag == "doubt"}


@pytest.mark.parametrize("level", ["coach", "deduce"])
def test_a_pass_on_a_card_that_i_was_then_shown_names_the_player_and_keeps_the_card(level):
    shown = sheet(
        PASSED, Question(0, ("white", "dagger", "bedroom"), (1,), (Shown(2, "dagger"),)), level=level
    )
    assert list(map(str, shown.clash)) == ["Mia may have missed a card.", "Ask Mia to look again."]
    assert doubted(shown) == {"dagger": 2}


def test_the_coach_names_nobody_where_that_takes_a_deduction():
    log = (PASSED, Question(1, ("scarlett", "dagger", "garage"), (), (Shown(2),)))
    assert sheet(*log).clash.trouble.values == {"who": "Mia"}
    assert list(map(str, sheet(*log, level="coach").clash)) == [
        "Something doesn't add up.",
        "Check turns 1 and 2.",
    ]


def test_a_log_that_fits_has_no_clash_and_nothing_in_doubt():
    fitting = sheet(PASSED, Holds(3, "plum"))
    assert (fitting.clash, doubted(fitting)) == (None, {})


@pytest.mark.parametrize("slip", SLIPS)
def test_the_lead_is_the_panels_first_answer_and_a_seen_card_is_true_or_marked(slip):
    for slipped in islice(slipped_games([slip]), 3):
        record, inquiry = slipped.record, inquire(slipped.record)
        shown, seen = sheet_of(Names(record), Notes("deduce")), seen_only(record)
        assert shown.found.record == provisional(record, inquiry.diagnosis)
        if not inquiry.diagnosis.blames_setup:
            lead, first = shown.found.mend, inquiry.answers[0]
            assert (lead.slip, lead.wrong, lead.right) == (first.slip, first.wrong, first.right)
        for card in record.cards:
            if (place := seen.place_of(card)) is not None and doubted(shown).get(card) != place:
                assert shown.found.solution.place_of(card) == place == slipped.deal[card]


@pytest.mark.parametrize("level", ["coach", "odds"])
def test_a_card_in_doubt_is_marked_in_the_grid_and_still_counts_as_left(level):
    shown = sheet(
        PASSED, Question(0, ("white", "dagger", "bedroom"), (1,), (Shown(2, "dagger"),)), level=level
    )
    marked = [(card, one.place) for card, row in shown.rows.items() for one in row.cells if one.is_doubted]
    assert (marked, [group.left for group in shown.tiles]) == ([("dagger", 2)], [5, 5, 8])
    assert [group.least_left for group in shown.tiles] == [5, 4, 8]


@pytest.mark.parametrize("level", ["coach", "deduce"])
def test_the_cards_of_a_win_are_the_answer_though_the_log_clashes(level):
    won = Accusation(1, ("green", "dagger", "study"), True)
    shown = sheet(Holds(2, "green"), won, level=level)
    answers = [one.card for group in shown.tiles for one in group.tiles if one.state == "answer"]
    assert shown.clash and answers == list(won.cards)
