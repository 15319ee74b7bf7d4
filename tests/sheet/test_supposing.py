"""What a supposition says, against every deal that fits."""

import html
import re
from random import Random

import pytest

from assistant.language import UserError
from assistant.record import CASE_FILE, Holds, Lacks, Names
from assistant.sheet.rows import columns
from assistant.sheet.supposing import settled, suppose
from tests.support.advice import asks, four
from tests.support.brute_force import fitting_deals, is_true, small_record
from tests.support.notebooks import Pad


def certain(record, deals):
    return {
        (card, place, deals[0][card] == place)
        for card in record.cards
        for place in columns(record)
        if len({deal[card] == place for deal in deals}) == 1
    }


def test_what_follows_is_all_that_the_deals_which_fit_agree_on_and_no_more():
    outcomes = []
    for seed in range(120):
        record, rng = small_record(seed, lies=0), Random(seed)
        deals = fitting_deals(record)
        for kind in (Holds, Lacks) * 2:
            guess = kind(rng.choice(record.seats), rng.choice(record.cards))
            left, found = [deal for deal in deals if is_true(guess, deal)], suppose(Names(record), guess)
            truth = None if 0 < len(left) < len(deals) else bool(left)
            assert found.is_so is settled(record, "odds", guess) is truth
            outcomes.append(truth)
            if truth is not None:
                assert found.reasons and not found.follows
                continue
            new = certain(record, left) - certain(record, deals)
            placed = {card for card, _, has in new if has}
            told = {
                (card, one.place, card in one.has) for one in found.follows for card in one.has + one.lacks
            }
            worth_saying = {one for one in new if one[2] or one[1] == CASE_FILE or one[0] not in placed}
            assert told == worth_saying - {(guess.card, guess.seat, kind is Holds)}
            before, after = (
                {frozenset(card for card in deal if deal[card] == CASE_FILE) for deal in some}
                for some in (deals, left)
            )
            assert found.solves == (len(before) > len(after) == 1)
    assert min(map(outcomes.count, (None, True, False))) > 50


def test_a_log_that_clashes_settles_nothing_and_is_not_supposed_on():
    record, guess = four(Holds(1, "plum"), Holds(2, "plum"), Holds(1, "study")), Holds(1, "study")
    assert settled(record, "deduce", guess) is None
    with pytest.raises(UserError):
        suppose(Names(record), guess)


def test_it_changes_nothing_and_the_coach_asks_first_and_settles_only_what_was_seen(app):
    record = four()
    first, second, third = (next(c for c in cards if c not in record.hand) for cards in record.deck.values())
    log = [asks(2, f"{first} {second} {third}", shows=1), Lacks(1, second), Lacks(1, third)]
    pad, guess = Pad(app, record.with_log(log)), {"card": first, "place": 1, "lacks": 1}

    def state():
        return pad.stored, pad.get("/sheet", patient=1).text

    before = state()
    assert 'data-settled="false"' in pad.get("/sheet/supposed", **guess).text
    assert "data-open-ended" in pad.get("/sheet/suppose", card=second, place=2).text
    assert state() == before
    pad.post("/sheet/help", help="coach")
    assert "data-settled" not in pad.get("/sheet/supposed", **guess).text
    assert 'data-settled="false"' in pad.get("/sheet/supposed", card=second, place=1).text
    asked = pad.get("/sheet/suppose", **guess).text
    agreed = pad.client.get(html.unescape(re.search(r'data-panel="([^"]*spoil[^"]*)"', asked)[1])).text
    assert "data-settled" not in asked and 'data-settled="false"' in agreed and 'class="reasons"' in agreed


@pytest.mark.parametrize(
    "query", ["", "card=plum", "card=plum&place=0", "card=plum&place=9", "card=x&place=1"]
)
def test_a_supposition_needs_a_card_and_another_player(app, query):
    pad = Pad(app, four())
    assert {
        pad.client.get(f"{pad.url}/sheet/{path}?{query}").status_code for path in ("suppose", "supposed")
    } == {400}
