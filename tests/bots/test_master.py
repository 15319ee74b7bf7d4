from dataclasses import replace
from random import Random

import pytest

from assistant.advice import advise
from assistant.bots import choose_move
from assistant.deduction import certainties
from assistant.engine import Accuse, events, view
from tests.support.games import CASE_FILE, idle, position, then


def choice(level, game, computers=range(4)):
    return choose_move(level, view(game, game.state.awaited, computers=computers), Random(1))


def standing(game, **tokens):
    return replace(game, state=replace(game.state, tokens={**game.state.tokens, **tokens}))


def overheard(shown=("mustard", "dagger", "study")):
    """Nobody could answer Mustard, whose last unseen card may be one of the three. White is next."""
    game = idle(position(mustard="g4"))
    revealed = [events.Revealed(game.number, 1, card) for card in shown]
    game = replace(game, events=(*game.events, *revealed))
    return then(game, "roll, dice 1 1, walk bathroom, ask plum wrench bathroom")


def test_master_accuses_on_a_strong_hunch_where_sharp_waits_for_proof():
    game = overheard()
    assert certainties(view(game, 2).record).place_of("plum") is None
    assert choice("master", game) == Accuse(CASE_FILE)
    assert choice("sharp", game).type == "roll"


def test_against_a_person_master_takes_no_gamble_under_even_odds():
    """Mustard has shown only two cards, so more of the three may be in that hand."""
    game = overheard(shown=("mustard", "dagger"))
    assert advise(view(game, 2).record).accuse.odds < 0.5
    assert choice("master", game) == Accuse(CASE_FILE)
    assert choice("master", game, computers=(0, 2, 3)).type == "roll"


def test_with_no_rival_left_master_waits_for_proof():
    game = overheard()
    alone = replace(game, state=replace(game.state, out=frozenset({0, 1, 3})))
    assert choice("master", alone).type == "roll"


@pytest.mark.parametrize(("spot", "pulled"), [("g12", True), ("study", False)])
def test_master_pulls_a_rival_who_knows_away_from_the_centre(spot, pulled):
    game = then(standing(overheard(), mustard=spot, white="g3"), "roll, dice 1 1, walk study")
    assert (choice("master", game).cards[0] == "mustard") == pulled
