from assistant.advice import card_to_show, showing_order
from assistant.record import Holds
from tests.support.advice import HAND, asks, four

ASKED = ("scarlett", "candlestick", "courtyard")


def choice(*log, asker=1):
    showing = card_to_show(four(*log), asker, ASKED)
    return showing.card, showing.reason


def test_a_card_that_the_asker_has_seen_is_shown_again():
    log = [
        asks(2, "scarlett rope garage", passed=[3], shows=0, card="scarlett"),
        asks(1, "plum dagger courtyard", passed=[2, 3], shows=0, card="courtyard"),
    ]
    assert choice(*log) == ("courtyard", "seen")
    assert choice(*log, asker=2) == ("scarlett", "seen")


def test_a_card_shown_to_someone_else_comes_before_a_secret_one():
    assert choice(asks(3, "plum rope courtyard", shows=0, card="courtyard")) == (
        "courtyard",
        "seen_by_others",
    )


def test_a_card_that_the_asker_can_work_out_costs_nothing():
    log = [
        asks(3, "scarlett dagger kitchen", shows=0, card="scarlett"),
        asks(3, "plum candlestick study", shows=0, card="candlestick"),
        asks(3, "plum rope garage", passed=[0], shows=1),
    ]
    assert choice(*log) == ("candlestick", "deducible")


def test_a_card_exposed_to_everyone_counts_as_seen():
    assert choice(Holds(0, "courtyard", public=True)) == ("courtyard", "seen")


def test_an_ignored_entry_showed_nothing():
    assert choice(asks(3, "plum rope courtyard", shows=0, card="courtyard", ignored=True)) == choice()


def test_the_whole_hand_is_ranked_with_a_secret_room_last():
    order = [showing.card for showing in showing_order(four(), 1)]
    assert (sorted(order), order[-1]) == (sorted(HAND.split()), "courtyard")


def test_there_is_nothing_to_show_when_i_hold_none_of_the_cards():
    assert card_to_show(four(), 1, ["plum", "rope", "garage"]) is None
