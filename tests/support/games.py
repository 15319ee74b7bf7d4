"""Virtual games for tests: positions set up by hand on known deals, and random play."""

from dataclasses import replace
from random import Random

from assistant.engine import (
    DEFAULT_VARIANT,
    Accuse,
    Deal,
    Setup,
    apply,
    legal_moves,
    new_game,
    play,
    replay,
    stored_move,
)
from assistant.engine.setup import draw_seats
from tests.support.deck import CARDS, SUSPECTS

CASE_FILE = ("plum", "wrench", "bathroom")
SOLVE = "accuse plum wrench bathroom"
BLUNDER = "accuse plum wrench study"


def _deal(*hands, up="", down=""):
    deal = Deal(
        CASE_FILE, tuple(tuple(hand.split()) for hand in hands), tuple(up.split()), tuple(down.split())
    )
    assert sorted(deal.places) == sorted(CARDS)
    return deal


DEALS = {
    2: _deal(
        "scarlett mustard candlestick dagger courtyard games_room study",
        "white green lead_pipe pistol dining_room garage living_room",
        down="peacock rope kitchen bedroom",
    ),
    4: _deal(
        "scarlett candlestick courtyard games_room",
        "mustard dagger study dining_room",
        "white lead_pipe garage living_room",
        "green pistol rope kitchen",
        up="peacock bedroom",
    ),
}


def then(game, moves):
    """The game after these moves, chance's included, with commas between."""
    return apply(game, *(stored_move(text.strip(), game.setup.variant) for text in moves.split(",")))


def dealt(seats=4, bonus_cards=True):
    """Before the roll for first turn. The seats are Scarlett, Mustard, White and Green."""
    return replay(Setup(SUSPECTS[:seats], bonus_cards), DEALS[seats], ())


def position(seats=4, bonus_cards=True, kept=(), **tokens):
    """The start of Scarlett's turn, with these tokens moved and these bonus cards in her hand."""
    game = then(dealt(seats, bonus_cards), "dice 6 6" + ", dice 1 1" * (seats - 1))
    state = game.state
    pile = list(state.bonus.pile)
    for card in kept:
        pile.remove(card)
    bonus = replace(state.bonus, pile=tuple(pile), kept=(tuple(kept), *state.bonus.kept[1:]))
    tokens = {**state.tokens, **tokens}
    turn = replace(state.turn, origin=tokens["scarlett"])
    return replace(game, state=replace(state, tokens=tokens, turn=turn, bonus=bonus))


def idle(game, turns=1):
    """Each of the next players takes one step along the corridor, and does nothing more."""
    for _ in range(turns):
        game = then(game, "roll, dice 1 1")
        game = apply(game, legal_moves(game)[0])
        if game.state.phase == "finish":
            game = then(game, "end")
    return game


def random_game(seed, seats, rashness=0.02, variant=DEFAULT_VARIANT):
    """Each position of a game of random legal moves, to its end."""
    rng = Random(seed)
    game = new_game(Setup(draw_seats(variant, seats, rng), variant=variant), rng)
    yield game
    while not game.state.over:
        moves = legal_moves(game)
        accusations = [move for move in moves if isinstance(move, Accuse)]
        if accusations and rng.random() < rashness * game.number / 10:
            moves = rng.choice([accusations, accusations, [Accuse(game.deal.case_file)]])
        else:
            moves = [move for move in moves if not isinstance(move, Accuse)]
        game = play(game, game.state.awaited, rng.choice(moves), rng)
        yield game
