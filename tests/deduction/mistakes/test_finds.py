"""A card that was stuck behind another, against the real deal. benchmarks/finds.py plays 2,000 such games."""

from itertools import islice

import pytest

from assistant.deduction import Budget, certainties
from assistant.deduction.mistakes import Slip, provisional
from assistant.deduction.mistakes.diagnosis import Parts, locate
from assistant.deduction.mistakes.inquiry import inquire
from assistant.deduction.mistakes.slips import finding
from assistant.record import Holds, Question
from tests.support.records import table
from tests.support.stuck import (
    after_second_look,
    clashing,
    fault,
    is_true,
    later_passes,
    stuck_games,
    true_mend,
)


def allows(record, deal):
    solution = certainties(record)
    return solution.consistent and all(place in solution.possible[card] for card, place in deal.items())


def test_once_the_card_is_found_the_real_deal_fits_and_later_passes_count():
    for game, rng in islice(stuck_games("looks"), 100):
        record, later = after_second_look(game, rng)
        assert is_true(record, game) and allows(record, game.deal)
        assert later_passes(record) == [True] * later


def test_mend_offers_the_true_answer_and_the_real_deal_then_fits():
    for game, rng in islice(stuck_games("mends"), 15):
        mended, _ = true_mend(clashing(game, rng), game, rng)
        assert is_true(mended, game)


def test_before_the_card_is_found_the_provisional_sheet_and_not_sure_allow_the_real_deal():
    for game, rng in islice(stuck_games("clashes"), 15):
        found = locate(record := clashing(game, rng))
        assert allows(provisional(record, found), game.deal)
        assert not found.unsure or allows(found.unsure.apply(record), game.deal)


def test_a_hidden_card_is_tried_with_its_turns_in_order_so_that_every_process_does_the_same_work(monkeypatch):
    passes = [Question(1, ("plum", "dagger", "study"), (2,))] * 12
    record = table([3] * 6, "scarlett rope kitchen", *passes, Holds(2, "plum"))
    parts, read = Parts(record, record.turns, Budget()), []
    clues = parts.layout.clues
    monkeypatch.setattr(parts.layout, "clues", lambda entry, at: read.append(at) or clues(entry, at))
    assert next(parts.hidden_cards({11, 12})).card == "plum"
    assert read[:12] == list(range(12))


@pytest.mark.parametrize("name", ["overlooked-still-solved", "overlooked-answer-crossed-out"])
def test_a_find_in_any_of_the_turns_undoes_the_wrong_answer(name):
    record, deal, seat, entries = fault(name)
    assert not allows(record, deal)
    assert all(allows(finding(record, index, seat).apply(record), deal) for index in entries)


@pytest.mark.parametrize("name", ["mend-solves-wrongly", "mend-not-offered"])
def test_each_true_answer_of_mends_leaves_the_real_deal_and_so_does_not_knowing_who(name):
    record, deal, seat, entries = fault(name)
    inquiry = inquire(record)
    asked = [one for one in inquiry.first + inquiry.more if one.slip is Slip.OVERLOOKED]
    asked = [query for query in asked if query.turn.start in entries]
    true = [answer for query in asked for answer in query.answers if answer.wrong == seat]
    unknown = [query.unknown for query in asked if query.unknown]
    assert true and all(allows(answer.apply(record), deal) for answer in true + unknown)
