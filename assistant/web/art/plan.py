"""Where everything lies on the drawn board, in SVG units, worked out from the engine's floor plan."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from assistant.engine import BOARD, SUSPECTS, WEAPONS, Spot
from assistant.engine.board import SIDES, Door
from assistant.record import Card

CELL = 20
SUSPECT_SIZE = 28
WEAPON_SIZE = 20
_WALL_CLEARANCE = 3
_NAME_HEIGHT = 19
_SIGN_HEIGHT = 14
_SUSPECTS_IN_A_ROW = 3


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def trimmed(self, all_round: float = 0, *, top: float = 0, bottom: float = 0) -> "Box":
        return Box(
            self.x + all_round,
            self.y + all_round + top,
            self.width - 2 * all_round,
            self.height - 2 * all_round - top - bottom,
        )

    @property
    def numbers(self) -> str:
        return f"{self.x:g} {self.y:g} {self.width:g} {self.height:g}"

    @property
    def outline(self) -> str:
        return f"M{self.x:g} {self.y:g}h{self.width:g}v{self.height:g}h{-self.width:g}z"


@dataclass(frozen=True)
class Stand:
    """The middle of a token, and how far it shrinks to make room for others."""

    x: float
    y: float
    scale: float


WHOLE = Box(0, 0, BOARD.width * CELL, BOARD.height * CELL)


def cell_box(x: int, y: int) -> Box:
    return Box(x * CELL, y * CELL, CELL, CELL)


def box(spot: Spot) -> Box:
    if area := BOARD.areas.get(spot):
        return Box(area.x * CELL, area.y * CELL, area.width * CELL, area.height * CELL)
    return cell_box(*BOARD.squares[spot])


def doorway(door: Door) -> Box:
    """The stretch of wall that a door takes up."""
    (x, y), (dx, dy) = cell_box(door.x, door.y).middle, SIDES[door.side]
    width, height = (4.5, 15) if dx else (15, 4.5)
    return Box(x + (dx * CELL - width) / 2, y + (dy * CELL - height) / 2, width, height)


def sign_row(area: Spot) -> Box | None:
    """The strip along the top or bottom wall for a secret passage's sign."""
    inside = box(area).trimmed(_WALL_CLEARANCE)
    for passage in BOARD.passages:
        if passage.room == area:
            at_top = passage.y == BOARD.areas[area].y
            y = inside.y if at_top else inside.y + inside.height - _SIGN_HEIGHT
            return Box(inside.x, y, inside.width, _SIGN_HEIGHT)
    return None


def name_row(area: Spot) -> Box:
    inside = _clear_of_sign(area)
    return Box(inside.x, inside.y + 2, inside.width, _NAME_HEIGHT - 2)


def floor(area: Spot) -> Box:
    """The part of a room that tokens may cover."""
    return _clear_of_sign(area).trimmed(top=_NAME_HEIGHT)


def stands(tokens: Mapping[Card, Spot]) -> dict[Card, Stand]:
    placed: dict[Card, Stand] = {}
    for spot in set(tokens.values()):
        suspects = [card for card in SUSPECTS if tokens.get(card) == spot]
        weapons = [card for card in WEAPONS if tokens.get(card) == spot]
        if spot in BOARD.areas:
            placed.update(_in_rows(floor(spot), suspects, weapons))
        else:
            placed.update(_in_a_ring(box(spot), suspects + weapons))
    return placed


def _clear_of_sign(area: Spot) -> Box:
    inside, sign = box(area).trimmed(_WALL_CLEARANCE), sign_row(area)
    if sign is None:
        return inside
    return inside.trimmed(top=sign.height) if sign.y == inside.y else inside.trimmed(bottom=sign.height)


def _in_rows(space: Box, suspects: Sequence[Card], weapons: Sequence[Card]) -> Iterator[tuple[Card, Stand]]:
    """One or two rows of suspects above a row of weapons, each as large as the space allows."""
    count = math.ceil(len(suspects) / _SUSPECTS_IN_A_ROW)
    weapon_size = min(WEAPON_SIZE, space.width / len(weapons)) if weapons else 0
    suspect_size = min(SUSPECT_SIZE, (space.height - weapon_size) / count) if count else 0
    across = math.ceil(len(suspects) / count) if count else 0
    rows = [(suspects[row * across : (row + 1) * across], suspect_size, SUSPECT_SIZE) for row in range(count)]
    x, y = space.middle
    y -= (count * suspect_size + weapon_size) / 2
    for cards, size, full_size in [*rows, (weapons, weapon_size, WEAPON_SIZE)]:
        for index, card in enumerate(cards):
            yield card, Stand(x + (index - (len(cards) - 1) / 2) * size, y + size / 2, size / full_size)
        y += size


def _in_a_ring(square: Box, cards: Sequence[Card]) -> Iterator[tuple[Card, Stand]]:
    """Tokens that share a square huddle round its middle, so that each face shows."""
    x, y = square.middle
    radius, scale = (4 + 1.5 * len(cards), 0.85 - 0.04 * len(cards)) if len(cards) > 1 else (0, 0.95)
    for index, card in enumerate(cards):
        angle = math.tau * (index / len(cards) + 0.55)
        yield card, Stand(x + radius * math.cos(angle), y + radius * math.sin(angle), scale)
