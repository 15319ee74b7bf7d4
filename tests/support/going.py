"""Games that stand at the choice of where to go."""

from random import Random

from assistant.engine import Setup, Variant, apply, replay, stored_move
from assistant.engine.setup import deal_cards


def begun(game, *moves, seats=3, **options):
    """A seeded deal with the first seat to play, and then the moves, chance's included."""
    variant = Variant(game, **options)
    setup = Setup(variant.suspects[:seats], variant=variant)
    rolls = (" ".join(["dice", *["1" if seat else "6"] * variant.dice]) for seat in setup.seats)
    first = rolls if variant.rolls_for_first else ()
    made = [stored_move(move, variant) for move in (*first, *moves)]
    return apply(replay(setup, deal_cards(setup, Random(1)), ()), *made)
