from dataclasses import replace
from random import Random

import pytest

from assistant.engine import BadSetup, Variant
from assistant.game import lobby, play
from assistant.game.model import Table
from assistant.game.variants import set_variant, with_game, with_own_deck
from assistant.record import Names
from assistant.record.custom import DeckChanges, changed
from assistant.record.deck import CATEGORIES, Deck
from assistant.rosters import Refused
from tests.support.classic import CLASSIC

ORCHID = Variant("classic", edition="2016")


def friends():
    return lobby.join(lobby.join(Table(shared=True), "a", "Anna", "white"), "b", "Bo", "plum")


def test_only_the_host_chooses_the_game_and_only_before_the_deal():
    with pytest.raises(Refused, match="Only the host"):
        set_variant(friends(), "b", CLASSIC)
    with pytest.raises(Refused, match="already been dealt"):
        set_variant(lobby.start(friends(), "a", Random(1), 0), "a", CLASSIC)


def test_orchid_takes_whites_seat_with_its_score_and_gives_it_back():
    table = replace(friends(), computer_winners=("white",))
    changed_over = set_variant(table, "a", ORCHID)
    assert (changed_over.suspects, changed_over.computer_winners) == (("orchid", "plum"), ("orchid",))
    assert set_variant(changed_over, "a", Variant()) == table


def test_two_sides_are_too_few_for_the_classic_game():
    table = set_variant(lobby.set_teams(friends(), "a", True), "a", CLASSIC)
    assert not table.teams
    with pytest.raises(Refused, match="three to six"):
        lobby.set_teams(table, "a", True)
    with pytest.raises(BadSetup, match="three to six"):
        lobby.start(table, "a", Random(1), 0)


def test_a_computer_that_opens_waits_for_friends_to_read_their_cards():
    table = lobby.seat_computer(set_variant(friends(), "a", CLASSIC), "a", "scarlett", "casual")
    assert play.computer_due(lobby.start(table, "a", Random(1), 100)) == 112


def test_another_game_keeps_the_house_rule_and_any_printing_that_it_has():
    assert with_game(Variant("classic", 0, "2016", "fr"), "2012") == Variant("2012", 0, printing="fr")
    assert with_game(Variant("classic", 1, printing="sv"), "2012") == Variant("2012", 1)


def test_a_renamed_deck_keeps_its_edition_and_its_other_printed_names():
    deck = changed(Deck.printed("2016"), DeckChanges({"plum": "Far"}), "en")
    variant = with_own_deck(CLASSIC, replace(deck, printing="de", title="Ours"), "en")
    assert variant == Variant("classic", 2, "2016", "de", (("plum", "Far"),), "Ours")


def test_a_pasted_decks_cards_take_the_free_places_and_known_ones_keep_their_own():
    text = """Suspects: Ann, Bo, Cy, Di, Ed, Flo
        Weapons: Rope, Fork, Pan, Mop, Hose, Boot
        Rooms: Shed, Attic, Porch, Loft, Den, Nook, Cellar, Yard, Kitchen"""
    lists = DeckChanges(added=dict(zip(CATEGORIES, text.splitlines(), strict=True)), replaces=True)
    names = Names(with_own_deck(CLASSIC, changed(Deck.printed("2012"), lists, "en"), "en").record())
    shown = (
        "Ann Bo Cy Di Ed Flo Fork Pan Mop Hose Rope Boot Kitchen Shed Attic Porch Loft Den Nook Cellar Yard"
    )
    assert list(map(names.card, CLASSIC.cards)) == shown.split()


def test_a_deck_of_another_shape_is_refused():
    with pytest.raises(Refused, match="six suspects, six weapons and nine rooms"):
        with_own_deck(CLASSIC, Deck.printed("2008"), "en")
