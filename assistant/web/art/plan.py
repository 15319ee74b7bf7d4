"""Where rooms and tokens lie on a drawn board, in SVG units, worked out from the engine's floor plan."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from assistant.engine import Board, Spot
from assistant.engine.board import SIDES, Door
from assistant.record import Card
from assistant.web.art.shapes import CELL, Box, cell_box, largest_box, outline, row_through

_WALL_CLEARANCE = 3
# The sizes here suit a board of this many cells across. On a larger one they grow, to look the same.
_USUAL_WIDTH = 20
_NAME_HEIGHT = 17
_SIGN_HEIGHT = 14

SUSPECT_SIZE = 28
WEAPON_SIZE = 20
_SUSPECTS_IN_A_ROW = 3

# Each token with its full size.
_Row = Sequence[tuple[Card, int]]


@dataclass(frozen=True)
class RoomPlan:
    """Strips for the name and for a secret passage's sign, and the `floor` that tokens may cover."""

    outline: str
    name_row: Box
    sign_row: Box | None
    floor: Box


class FloorPlan:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.whole = Box(0, 0, board.width * CELL, board.height * CELL)
        self.zoom = max(board.width / _USUAL_WIDTH, 1)
        self._indoors = set(board.squares.values()).union(*board.areas.values(), *board.scenery)
        self.house = outline(self._indoors)
        self.rooms = {area: self._room(area) for area in board.areas}

    def square(self, spot: Spot) -> Box:
        return cell_box(*self.board.squares[spot])

    def _room(self, area: Spot) -> RoomPlan:
        cells = self.board.areas[area]
        body, sign = largest_box(cells), self._sign_row(area)
        inside = body.trimmed(_WALL_CLEARANCE)
        if sign and sign.y < body.middle[1]:
            inside = inside.trimmed(top=max(sign.bottom - inside.y, 0))
        elif sign:
            inside = inside.trimmed(bottom=max(inside.bottom - sign.y, 0))
        # The name may reach into a bay beside the body.
        top = inside.y + 2
        row = row_through(cells, int(body.x // CELL), int(top // CELL)).trimmed(_WALL_CLEARANCE)
        name = Box(row.x, top, row.width, _NAME_HEIGHT * self.zoom)
        return RoomPlan(outline(cells), name, sign, inside.trimmed(top=name.bottom - inside.y))

    def _sign_row(self, area: Spot) -> Box | None:
        """Along the wall by the passage, and outside that wall if the garden has room for it."""
        passage = next((passage for passage in self.board.passages if passage.room == area), None)
        if passage is None:
            return None
        cells, x, y = self.board.areas[area], passage.x, passage.y
        row, height = row_through(cells, x, y).trimmed(_WALL_CLEARANCE), _SIGN_HEIGHT * self.zoom
        if (x, y - 1) in cells:
            return Box(row.x, row.bottom - height, row.width, height)
        has_garden = y > 0 and (x, y - 1) not in self._indoors
        return Box(row.x, row.y - CELL if has_garden else row.y, row.width, height)


@cache
def plan_of(board: Board) -> FloorPlan:
    return FloorPlan(board)


def doorway(door: Door) -> Box:
    """The stretch of wall that a door takes up."""
    (x, y), (dx, dy) = cell_box(door.x, door.y).middle, SIDES[door.side]
    width, height = (4.5, 15) if dx else (15, 4.5)
    return Box(x + (dx * CELL - width) / 2, y + (dy * CELL - height) / 2, width, height)


@dataclass(frozen=True)
class Stand:
    """The middle of a token, and how far it shrinks to make room for others."""

    x: float
    y: float
    scale: float


def stands(plan: FloorPlan, tokens: Mapping[Card, Spot], suspects: Collection[Card]) -> dict[Card, Stand]:
    """No token hides another."""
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
