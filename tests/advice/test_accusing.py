from dataclasses import replace

import pytest

from assistant.advice import accusing_bar, advise, weights
from assistant.record import Cleared, Player, Record
from tests.support.advice import accuses, asks, four

SOLVING = asks(0, "plum rope garage", passed=[1, 2, 3])
# Plum and the rope are proven. The garage is in the case file, unless the second player was bluffing.
CLOSE_RACE = (
    asks(1, "plum rope courtyard", passed=[2, 3], shows=0, card="courtyard"),
    asks(2, "plum rope study", passed=[3, 0, 1]),
    asks(3, "plum candlestick garage", shows=0, card="candlestick"),
    asks(1, "scarlett rope garage", passed=[2, 3], shows=0, card="scarlett"),
    asks(0, "mustard candlestick kitchen", passed=[1], shows=2, card="kitchen"),
)


def test_a_proven_case_is_accused_at_once_on_any_turn():
    verdict = advise(four(SOLVING, asks(1, "green dagger kitchen", shows=2))).accuse
    assert (verdict.cards, verdict.odds, verdict.chance) == (("plum", "rope", "garage"), 1, 1)
    assert (verdict.now, verdict.set_off) == (True, None)


def test_the_odds_of_the_best_guess_are_exact():
    verdict = advise(four()).accuse
    assert (verdict.odds, verdict.exact, verdict.ready) == (pytest.approx(1 / (4 * 5 * 6)), True, False)


def test_the_odds_are_those_of_the_whole_guess_and_not_a_product():
    deck = {"who": ("a", "b"), "how": ("x", "y")}
    record = Record(deck, (Player("", 0), Player("", 2)), 0, (), log=(accuses(1, "a x"),))
    assert advise(record).accuse.odds == pytest.approx(1 / 3)


def test_in_a_close_race_i_accuse_on_a_hunch_but_ask_first():
    after_asking = advise(four(*CLOSE_RACE)).accuse
    assert after_asking.cards == ("plum", "rope", "garage")
    assert after_asking.odds < after_asking.chance < 1
    assert after_asking.now
    before_asking = advise(
        four(*CLOSE_RACE, asks(3, "plum rope courtyard", shows=0, card="courtyard"))
    ).accuse
    assert (before_asking.ready, before_asking.now) == (True, False)


def test_in_the_2012_game_the_advice_is_when_to_set_off():
    def set_off(*log):
        return advise(four(*log, edition="2012")).accuse.set_off

    assert (set_off(), set_off(*CLOSE_RACE), set_off(SOLVING)) == (False, True, True)


def test_the_bar_falls_as_the_danger_rises():
    assert (
        1 == accusing_bar(0) > accusing_bar(0.1) > accusing_bar(0.2) > accusing_bar(1) == weights.LOWEST_BAR
    )


@pytest.mark.parametrize(
    "record",
    [
        four(accuses(0, "green rope garage"), SOLVING),
        four(accuses(1, "plum rope garage", correct=True)),
        replace(four(accuses(1, "plum rope garage", correct=True)), me=None, hand=()),
        replace(four(Cleared("rope")), me=None, hand=()),
    ],
)
def test_nobody_who_is_out_or_watching_is_told_to_accuse(record):
    advice = advise(replace(record, edition="2012"))
    assert (advice.playing, advice.accuse.now, advice.accuse.set_off) == (False, False, False)
    assert len(advice.questions) == 9
