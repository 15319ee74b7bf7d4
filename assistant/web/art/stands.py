"""Where each token stands on a drawn board, so that none hides another."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from assistant.engine import Spot
from assistant.record import Card
from assistant.web.art.plan import FloorPlan
from assistant.web.art.shapes import Box

SUSPECT_SIZE = 28
WEAPON_SIZE = 20
_SUSPECTS_IN_A_ROW = 3

# Each token with its full size.
_Row = Sequence[tuple[Card, int]]


@dataclass(frozen=True)
class Stand:
    """The middle of a token, and how far it shrinks to make room for others."""

    x: float
    y: float
    scale: float


def stands(plan: FloorPlan, tokens: Mapping[Card, Spot], suspects: Collection[Card]) -> dict[Card, Stand]:
    placed: dict[Card, Stand] = {}
    for spot in set(tokens.values()):
        here = [card for card in tokens if tokens[card] == spot]
        if spot in plan.rooms:
            people = [(card, SUSPECT_SIZE) for card in suspects if card in here]
            weapons = [(card, WEAPON_SIZE) for card in here if card not in suspects]
            placed.update(_in_rows(plan.rooms[spot].floor, people, weapons, plan.zoom))
        else:
            placed.update(_in_a_ring(plan.square(spot), here))
    return placed


def _in_rows(space: Box, people: _Row, weapons: _Row, zoom: float) -> Iterator[tuple[Card, Stand]]:
    """Suspects in threes above the weapons, or in fewer rows where the room is too shallow for that."""
    half = len(people) if len(people) <= _SUSPECTS_IN_A_ROW else math.ceil(len(people) / 2)
    layouts = [people[:half], people[half:], weapons], [people, weapons], [[*people, *weapons]]
    fitted = (_fitted(space, [row for row in rows if row], zoom) for rows in layouts)
    rows = max(fitted, key=lambda rows: min(scale for _, scale in rows))
    y = space.middle[1] - sum(row[0][1] * scale for row, scale in rows) / 2
    for row, scale in rows:
        x, height = space.middle[0] - _length(row) * scale / 2, row[0][1] * scale
        for card, size in row:
            yield card, Stand(x + size * scale / 2, y + height / 2, scale)
            x += size * scale
        y += height


def _fitted(space: Box, rows: Sequence[_Row], zoom: float) -> list[tuple[_Row, float]]:
    most = min(zoom, space.height / sum(row[0][1] for row in rows))
    return [(row, min(most, space.width / _length(row))) for row in rows]


def _length(row: _Row) -> int:
    return sum(size for _, size in row)


def _in_a_ring(square: Box, cards: Sequence[Card]) -> Iterator[tuple[Card, Stand]]:
    """Tokens that share a square huddle round its middle, so that each face shows."""
    x, y = square.middle
    radius, scale = (4 + 1.5 * len(cards), 0.85 - 0.04 * len(cards)) if len(cards) > 1 else (0, 0.95)
    for index, card in enumerate(cards):
        angle = math.tau * (index / len(cards) + 0.55)
        yield card, Stand(x + radius * math.cos(angle), y + radius * math.sin(angle), scale)
