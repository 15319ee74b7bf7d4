"""The rules page's example move: the last suspect's, worked out by the engine."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from assistant.engine import Setup, Spot, Turn, Variant
from assistant.engine.state import opening_state
from assistant.engine.walking import walkways
from assistant.record import Card

# A game that isn't here is shown from its starts.
_MOVED: Mapping[str, Mapping[Card, Spot]] = {
    "2012": {"plum": "l7", "mustard": "g13", "peacock": "garage", "green": "garage", "wrench": "garage"},
    "classic": {"plum": "h8", "mustard": "j9", "peacock": "library", "green": "library"},
}
_ROLLS = {2: (2, 3), 1: (5,), 0: ()}


@dataclass(frozen=True)
class ExampleMove:
    suspect: Card
    tokens: Mapping[Card, Spot]
    roll: tuple[int, ...]
    reach: tuple[Spot, ...]


def example_move(variant: Variant) -> ExampleMove:
    suspect, roll = variant.suspects[-1], _ROLLS[variant.dice]
    rooms = variant.rooms[: len(variant.weapons)] if variant.board.starts else ()
    state = opening_state(Setup(variant.suspects, variant=variant), rooms)
    tokens = {**state.tokens, **_MOVED.get(variant.game, {})}
    if not roll:
        # With no dice, nobody stands in a corridor.
        tokens = {
            token: spot if spot in variant.board.areas else state.tokens[token]
            for token, spot in tokens.items()
        }
        tokens[suspect] = variant.rooms[3]
        return ExampleMove(suspect, tokens, roll, variant.shortcuts(tokens[suspect]))
    state = replace(state, tokens=tokens, turn=Turn(state.setup.seats[-1], tokens[suspect]))
    return ExampleMove(suspect, tokens, roll, tuple(walkways(state, sum(roll))))
