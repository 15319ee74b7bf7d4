"""Odds and reasons for a record whose set-up leaves cards unnamed, against every way of naming them."""

import re
from dataclasses import replace
from itertools import combinations

import pytest

from assistant.deduction import solve
from assistant.deduction.why import Fact, Rule, clues_on, explain_each, sentences
from assistant.language import LANGUAGES
from assistant.record import FACE_UP, Names
from tests.support.brute_force import fitting_deals, odds_of, small_record
from tests.support.proof_check import check_steps


def every_deal(whole, opened):
    unnamed = [card for card in whole.cards if card not in opened.hand + opened.face_up]
    for held in combinations(unnamed, len(whole.hand) - len(opened.hand)):
        rest = [card for card in unnamed if card not in held]
        for up in combinations(rest, len(whole.face_up) - len(opened.face_up)):
            yield from fitting_deals(replace(opened, hand=opened.hand + held, face_up=opened.face_up + up))


@pytest.fixture(scope="module")
def opened_records():
    found = []
    for seed in range(60):
        whole = small_record(seed, lies=0, spare_cards=6)
        opened = replace(whole, hand=whole.hand[seed % 3 :], face_up=whole.face_up[1 + seed % 2 :])
        opened = replace(opened, unnamed_face_up=len(whole.face_up) - len(opened.face_up))
        if opened != whole:
            found.append((opened, list(every_deal(whole, opened))))
    return found


def test_the_odds_are_those_of_every_way_to_fill_the_set_up(opened_records):
    for record, deals in opened_records:
        solution, odds = solve(record), odds_of(deals)
        assert solution.deals == len(deals)
        for card in record.cards:
            assert solution.possible[card] == odds[card].keys()
            assert solution.odds[card] == pytest.approx(odds[card])
    assert any(
        record.face_down and FACE_UP in deals[0].values() and not record.face_up
        for record, deals in opened_records
    )


def test_just_the_marks_that_follow_are_explained_and_open_cells_get_their_clues(opened_records):
    for record, deals in opened_records:
        solution, said = solve(record), []
        places = {place for deal in deals for place in deal.values()}
        facts = [Fact(card, place, has) for card in record.cards for place in places for has in (True, False)]
        for fact, explanation in zip(facts, explain_each(record, facts), strict=True):
            follows = all((deal[fact.card] == fact.place) == fact.has for deal in deals)
            assert bool(explanation) == follows
            if explanation:
                check_steps(record, explanation.steps, fact)
                said.append(explanation.steps)
            elif clues := clues_on(record, solution, fact.card, fact.place):
                assert clues[0].rule is Rule.ROOM_LEFT and clues[0].needs[0].number > 0
                said.append(clues)
        for names in (Names(record, language) for language in LANGUAGES):
            text = " ".join(one.text for steps in said for one in sentences(steps, names))
            assert not re.search(r"\b[Yy]ou has\b", text)
