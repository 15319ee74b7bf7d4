"""The mansion's floor plan, read from `board.json`, and the shortest walks across it."""

import json
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, Final, Literal, TypeAlias

CENTRE: Final = "centre"

# Where a token stands: a room's card id, CENTRE, or a corridor square such as "g4".
Spot: TypeAlias = str
Side: TypeAlias = Literal["north", "east", "south", "west"]
Walkway: TypeAlias = tuple[Spot, ...]

SIDES: Final[Mapping[Side, tuple[int, int]]] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
}


@dataclass(frozen=True)
class Door:
    """A gap in the wall on `side` of the cell (x, y), which lies in `room`. It opens on `to`."""

    room: Spot
    x: int
    y: int
    side: Side
    to: Spot


@dataclass(frozen=True)
class Passage:
    """One end of a secret passage: the cell (x, y) of `room` leads to the room `to`."""

    room: Spot
    x: int
    y: int
    to: Spot


@dataclass(frozen=True)
class Area:
    """The rectangle of a room or the centre, in cells from the top left corner."""

    x: int
    y: int
    width: int
    height: int

    @property
    def cells(self) -> list[tuple[int, int]]:
        return list(product(range(self.x, self.x + self.width), range(self.y, self.y + self.height)))


def _cell(square: str) -> tuple[int, int]:
    return ord(square[0]) - ord("a"), int(square[1:]) - 1


def _square(x: int, y: int) -> Spot:
    return f"{chr(ord('a') + x)}{y + 1}"


def _area(first: str, last: str) -> Area:
    (left, top), (right, bottom) = _cell(first), _cell(last)
    return Area(left, top, right - left + 1, bottom - top + 1)


def _door(room: Spot, square: Spot, side: Side) -> Door:
    (x, y), (dx, dy) = _cell(square), SIDES[side]
    return Door(room, x - dx, y - dy, side, square)


class Board:
    """Every cell outside the rooms and the centre is a corridor square."""

    def __init__(self, plan: Mapping[str, Any]) -> None:
        self.width: int = plan["width"]
        self.height: int = plan["height"]
        self.areas: Mapping[Spot, Area] = {
            name: _area(area["from"], area["to"]) for name, area in plan["areas"].items()
        }
        self.rooms = tuple(name for name in self.areas if name != CENTRE)
        indoors = {cell for area in self.areas.values() for cell in area.cells}
        self.squares: Mapping[Spot, tuple[int, int]] = {
            _square(x, y): (x, y)
            for y, x in product(range(self.height), range(self.width))
            if (x, y) not in indoors
        }
        self.bonus_squares: tuple[Spot, ...] = tuple(plan["bonus"])
        self.doors = tuple(
            _door(name, square, side)
            for name, area in plan["areas"].items()
            for square, side in area["doors"].items()
        )
        self.adjoining_doors = tuple(
            Door(door["room"], *_cell(door["square"]), door["side"], door["other"])
            for door in plan["adjoining"]
        )
        self.passages = tuple(
            Passage(room, *_cell(square), other)
            for ends in plan["passages"]
            for room, square in ends.items()
            for other in ends
            if other != room
        )
        self.spots = (*self.areas, *self.squares)
        self._neighbours = {spot: self._next_to(spot) for spot in self.spots}
        self._paths = {spot: self._paths_from(spot) for spot in self.spots}

    def path(self, start: Spot, end: Spot) -> Walkway:
        """A shortest walk, with both ends. It passes through no room, and uses no shortcut."""
        return self._paths[start][end]

    def distance(self, start: Spot, end: Spot) -> int:
        return len(self._paths[start][end]) - 1

    def reach(self, start: Spot, steps: int) -> tuple[Spot, ...]:
        """The other spots within so many steps, nearest first."""
        return tuple(end for end, path in self._paths[start].items() if 1 < len(path) <= steps + 1)

    def shortcuts(self, spot: Spot) -> tuple[Spot, ...]:
        """The rooms that an adjoining door or a secret passage leads to."""
        return (
            *(door.to for door in self.adjoining_doors if door.room == spot),
            *(door.room for door in self.adjoining_doors if door.to == spot),
            *(passage.to for passage in self.passages if passage.room == spot),
        )

    def is_passage(self, room: Spot, other: Spot) -> bool:
        return any((passage.room, passage.to) == (room, other) for passage in self.passages)

    def _next_to(self, spot: Spot) -> list[Spot]:
        if spot in self.areas:
            return [door.to for door in self.doors if door.room == spot]
        x, y = self.squares[spot]
        beside = (_square(x + dx, y + dy) for dx, dy in SIDES.values())
        return [
            *(door.room for door in self.doors if door.to == spot),
            *(square for square in beside if square in self.squares),
        ]

    def _paths_from(self, start: Spot) -> dict[Spot, Walkway]:
        paths: dict[Spot, Walkway] = {start: (start,)}
        frontier = deque([start])
        while frontier:
            spot = frontier.popleft()
            for neighbour in self._neighbours[spot]:
                if neighbour not in paths:
                    paths[neighbour] = (*paths[spot], neighbour)
                    if neighbour in self.squares:
                        frontier.append(neighbour)
        return paths


BOARD: Final = Board(json.loads(Path(__file__).with_name("board.json").read_text(encoding="utf-8")))
