"""The news and the tiles, held against the real deal and the solver."""

import random

import pytest

from assistant.deduction import certainties
from assistant.language import LANGUAGES
from assistant.record import CASE_FILE, Accusation, Holds, Lacks, Names, Question, Shown
from assistant.sheet.news import (
    Weight,
    before_this_round,
    first_turns,
    headline,
    in_the_log,
    lead,
    the_rest,
    turn_by_turn,
)
from assistant.sheet.notes import Notes
from assistant.sheet.whole import sheet_of
from tests.support import simulated
from tests.support.records import table

ANSWER = Question(1, ("plum", "rope", "garage"), (), (Shown(2),))


def six(*log):
    return table([3] * 6, "scarlett rope garage", *log)


def sheet(record, notes=None):
    return sheet_of(Names(record), notes or Notes("odds"), with_grid=False)


def tiles(shown):
    return {tile.card: tile for group in shown.tiles for tile in group.tiles}


def is_true(one, deal):
    is_there = any(deal[card] == one.place for card in one.cards)
    return is_there != (one.weight in (Weight.CLEARED, Weight.CROSS))


@pytest.mark.parametrize("seed", range(12))
def test_every_turns_news_is_true_new_and_complete(seed):
    players, face_down = [(3, 0), (4, 0), (6, 0), (2, 4)][seed % 4]
    game = simulated.game((6, 6, 9), players, 24, seed, face_down=face_down)
    _, deal = simulated.dealt((6, 6, 9), players, random.Random(seed), face_down=face_down)
    logged, before = turn_by_turn(game), certainties(first_turns(game, 0))
    for count in range(1, 25):
        record = first_turns(game, count)
        after, shown = certainties(record), sheet(record)
        found = shown.news.found
        assert shown.news.is_whole and all(is_true(one, deal) for one in found)
        assert [one.weight for one in found] == sorted(one.weight for one in found)
        placed = {card for card in deal if before.place_of(card) != after.place_of(card)}
        kinds = (Weight.ANSWER, Weight.PLACED, Weight.TRACED)
        assert {one.cards[0] for one in found if one.weight in kinds} == placed
        assert any(one.weight is not Weight.CLUE for one in found) == (before.possible != after.possible)
        assert logged[count - 1] == found
        assert bool(in_the_log(found, Names(record))) == bool(found)
        assert all(headline(one, Names(record, code)).text(code) for one in found for code in LANGUAGES)
        for card, tile in tiles(shown).items():
            assert tile.place == after.place_of(card) and tile.place in (None, deal[card])
            assert (tile.state in ("open", "answer")) == (CASE_FILE in after.possible[card])
            assert tile.flag == "new" or card not in placed
        before = after


def test_the_answer_leads_and_the_rest_is_counted():
    others = (Holds(seat, card) for seat, card in enumerate(("white", "mustard", "peacock"), 3))
    record = six(*others, Question(1, ("green", "rope", "garage"), (), (Shown(2),)))
    found = sheet(record).news.found
    assert str(headline(found[0], Names(record))) == "Plum is in the case file!"
    assert str(the_rest(found)) == "1 more card is placed."


def test_two_answers_of_one_turn_are_both_named():
    record = six(Holds(1, "green"), Question(0, ("scarlett", "dagger", "study"), (1, 2, 3, 4, 5)))
    found = sheet(record).news.found
    assert str(lead(found, Names(record))) == "The dagger and the study are in the case file!"
    assert the_rest(found) is None


def test_passes_are_told_of_the_card_that_came_nearest_to_the_case_file():
    passes = Question(1, ("plum", "rope", "study"), (2, 3, 4))
    record = six(Lacks(2, "plum"), passes)
    told = lead(found := sheet(record).news.found, Names(record))
    assert str(told) == "3 players don't have the study."
    assert in_the_log(found, Names(record)) == [(Weight.CROSS, told)]


def test_no_card_is_named_as_the_answer_before_it_is_certain():
    shown = sheet(six(*(Lacks(seat, "plum") for seat in (1, 2, 3, 4))))
    assert [(group.answer, group.left) for group in shown.tiles] == [(None, 5), (None, 5), (None, 8)]


@pytest.mark.parametrize(
    ("askers", "count"), [((), 0), ((1, 2), 0), ((5, 0, 1, 5), 1), ((0, 1, 5, 0), 3), ((0, 1, 4, 2, 3), 3)]
)
def test_the_round_begins_with_my_turn_even_if_i_asked_nothing(askers, count):
    log = [Accusation(by, ANSWER.cards, False) if by == 4 else Question(by, ANSWER.cards) for by in askers]
    assert before_this_round(six(*log, Holds(1, "plum"))) == count


def test_the_coach_tells_only_what_was_seen():
    shown = sheet(six(ANSWER), Notes("coach"))
    assert [(one.weight, one.cards) for one in shown.news.found] == [(Weight.CLUE, ANSWER.cards)]
    assert (tiles(shown)["plum"].state, shown.tiles[0].left, shown.news.is_whole) == ("open", 5, False)


@pytest.mark.parametrize("seat", [2, 3])
def test_the_coach_notices_my_tick_right_or_wrong_until_the_next_turn(seat):
    notes = Notes("coach").with_mark("plum", str(seat), "yes", turns=1)
    shown = sheet(six(ANSWER), notes)
    assert shown.news.is_own and shown.news.found == [(Weight.PLACED, ("plum",), seat)]
    assert (tiles(shown)["plum"], shown.tiles[0].left) == (("plum", "placed", seat, "new"), 4)
    assert not sheet(six(ANSWER, Lacks(1, "green")), notes).news.is_own
    assert shown.news.is_forced == (seat == 2)


OTHER_SUSPECTS = [(card, CASE_FILE, "no") for card in ("mustard", "white", "green", "peacock")]


@pytest.mark.parametrize(
    ("marks", "is_forced"),
    [
        ([*OTHER_SUSPECTS, ("plum", CASE_FILE, "yes")], True),
        ([*OTHER_SUSPECTS[1:], ("plum", CASE_FILE, "yes")], False),
        ([*(("plum", place, "no") for place in (CASE_FILE, 1, 2, 3, 4)), ("plum", 5, "yes")], True),
        ([("plum", CASE_FILE, "yes"), ("green", CASE_FILE, "yes")], False),
        ([("plum", CASE_FILE, "no")], False),
    ],
)
def test_the_coach_praises_only_a_tick_that_my_own_sheet_forces(marks, is_forced):
    notes = Notes("coach")
    for card, place, mark in marks:
        notes = notes.with_mark(card, str(place), mark, turns=1)
    assert sheet(six(Lacks(1, "study")), notes).news.is_forced == is_forced


def test_trying_ticks_brings_out_nothing_that_only_the_solver_knows():
    record = six(
        *(Holds(1, card) for card in ("mustard", "white", "green")),
        *(Lacks(seat, "plum") for seat in (2, 3, 4, 5)),
    )
    assert certainties(record).place_of("plum") == CASE_FILE
    for card in ("plum", "peacock"):
        news = sheet(record, Notes("coach").with_mark(card, CASE_FILE, "yes", turns=7)).news
        assert (news.is_own, news.is_forced) == (True, False)


def test_a_missed_cards_long_clue_is_no_headline():
    shown = sheet(six(Question(1, ("plum", "study"), (2,), (Shown(3),))))
    assert shown.known.clues and {one.weight for one in shown.news.found} == {Weight.CROSS}
