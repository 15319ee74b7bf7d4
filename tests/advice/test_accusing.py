from dataclasses import replace

import pytest

from assistant.advice import accusing_bar, advise, believe, verdict, weights
from assistant.record import Cleared, Player, Record
from benchmarks.boardless.people import PEOPLE
from benchmarks.boardless.table import play
from tests.support.advice import accuses, asks, computers, four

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
    after_asking = advise(computers(four(*CLOSE_RACE))).accuse
    assert after_asking.cards == ("plum", "rope", "garage")
    assert after_asking.odds < after_asking.chance < 1
    assert after_asking.now
    before_asking = advise(
        computers(four(*CLOSE_RACE, asks(3, "plum rope courtyard", shows=0, card="courtyard")))
    ).accuse
    assert (before_asking.ready, before_asking.now) == (True, False)


def pet_room():
    """Plum and the rope are proven. The second player holds the garage, and names it whenever she can."""
    others = ["white", "green", "peacock", "dagger", "lead_pipe", "pistol", "wrench"]
    cleared = [Cleared(card, group="a") for card in others]
    pet = [asks(1, "scarlett rope garage", passed=[2, 3], shows=0, card="scarlett")] * 4
    return four(*cleared, *pet, asks(0, "plum rope kitchen", passed=[1], shows=2, card="kitchen"))


@pytest.mark.parametrize("edition", [None, "2012"])
@pytest.mark.parametrize("people", [(1,), (3,), (1, 2, 3)])
def test_a_room_that_is_named_again_and_again_is_no_gamble_with_a_person_at_the_table(people, edition):
    record = replace(pet_room(), edition=edition)
    players = tuple(Player("", 4, computer=seat not in people) for seat in record.seats)
    found = advise(replace(record, players=players)).accuse
    assert found.chance == found.odds < 0.5
    assert not (found.ready or found.now or found.set_off)


def test_a_person_who_repeats_a_room_is_read_more_cautiously_than_a_computer():
    assert advise(pet_room()).hunches == ()
    assert believe(pet_room()).chance("garage") < believe(computers(pet_room())).chance("garage") - 0.1


def test_against_people_a_gamble_has_even_odds_and_the_forecast_is_the_odds():
    gambles = []
    for seed in "abcdef":
        record = play([PEOPLE["family"]] * 4, seed, 0).records[0]
        for end in range(len(record.log))[-8:]:
            found = verdict(believe(record.with_log(record.log[:end]), 600))
            assert found.chance == found.odds
            gambles += [found.odds] if found.ready and not found.proven else []
    assert gambles and min(gambles) >= 0.5


def test_in_the_2012_game_the_advice_is_when_to_set_off():
    def set_off(*log):
        return advise(computers(four(*log, edition="2012"))).accuse.set_off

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
