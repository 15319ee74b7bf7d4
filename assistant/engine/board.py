"""A mansion's floor plan, and the shortest walks across it."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, Literal, TypeAlias

CENTRE: Final = "centre"

# Where a token stands: a room's card id, CENTRE, or a corridor square such as "g4".
Spot: TypeAlias = str
Side: TypeAlias = Literal["north", "east", "south", "west"]
Walkway: TypeAlias = tuple[Spot, ...]
Cell: TypeAlias = tuple[int, int]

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


def _cell(square: str) -> Cell:
    return ord(square[0]) - ord("a"), int(square[1:]) - 1


def _square(x: int, y: int) -> Spot:
    return f"{chr(ord('a') + x)}{y + 1}"


def _door(room: Spot, square: Spot, side: Side) -> Door:
    (x, y), (dx, dy) = _cell(square), SIDES[side]
    return Door(room, x - dx, y - dy, side, square)


class Board:
    """On a plan's map, a letter is an area or scenery, `.` is a corridor square and `#` is nothing."""

    def __init__(self, plan: Mapping[str, Any]) -> None:
        self.width, self.height = len(plan["map"][0]), len(plan["map"])
        cells: dict[str, list[Cell]] = {}
        for y, row in enumerate(plan["map"]):
            for x, letter in enumerate(row):
                cells.setdefault(letter, []).append((x, y))
        # The cells of each room and of the centre.
        self.areas: Mapping[Spot, frozenset[Cell]] = {
            name: frozenset(cells[area["letter"]]) for name, area in plan["areas"].items()
        }
        self.scenery = [frozenset(cells[letter]) for letter in plan["scenery"].values()]
        self.rooms = tuple(name for name in self.areas if name != CENTRE)
        self.squares: Mapping[Spot, Cell] = {_square(*cell): cell for cell in cells["."]}
        # In the order of the deck's suspects. With none, all begin in the centre.
        self.starts: tuple[Spot, ...] = tuple(plan["starts"])
        # The rooms and the starts, in order round the house.
        self._ring: tuple[Spot, ...] = tuple(plan["ring"])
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
        self._paths: dict[Spot, Mapping[Spot, Walkway]] = {}

    def path(self, start: Spot, end: Spot) -> Walkway:
        """A shortest walk, with both ends. It passes through no room, and uses no shortcut."""
        return self.paths_from(start)[end]

    def distance(self, start: Spot, end: Spot) -> int:
        return len(self.paths_from(start)[end]) - 1

    def reach(self, start: Spot, steps: int) -> tuple[Spot, ...]:
        """The other spots within so many steps, nearest first."""
        return tuple(end for end, path in self.paths_from(start).items() if 1 < len(path) <= steps + 1)

    def paths_from(self, start: Spot, blocked: frozenset[Spot] = frozenset()) -> Mapping[Spot, Walkway]:
        """A shortest walk round the blocked squares to every spot that has one, nearest first."""
        if blocked:
            return self._search(start, blocked)
        if start not in self._paths:
            self._paths[start] = self._search(start, blocked)
        return self._paths[start]

    def neighbours(self, spot: Spot) -> tuple[Spot, ...]:
        """The spots that are one step away."""
        return self._neighbours[spot]

    def beside(self, spot: Spot) -> tuple[Spot, ...]:
        """The next room either way round the house. The centre is next to every room."""
        if spot == CENTRE:
            return self.rooms
        if spot not in self._ring:
            return ()
        at = self._ring.index(spot)
        onward = [room for room in (*self._ring[at + 1 :], *self._ring[:at]) if room in self.rooms]
        return (onward[-1], onward[0], *([CENTRE] if CENTRE in self.areas else []))

    def shortcuts(self, spot: Spot) -> tuple[Spot, ...]:
        """The rooms that an adjoining door or a secret passage leads to."""
        return (
            *(door.to for door in self.adjoining_doors if door.room == spot),
            *(door.room for door in self.adjoining_doors if door.to == spot),
            *(passage.to for passage in self.passages if passage.room == spot),
        )

    def is_passage(self, room: Spot, other: Spot) -> bool:
        return any((passage.room, passage.to) == (room, other) for passage in self.passages)

    @cached_property
    def _neighbours(self) -> Mapping[Spot, tuple[Spot, ...]]:
        return {spot: self._next_to(spot) for spot in self.spots}

    def _next_to(self, spot: Spot) -> tuple[Spot, ...]:
        if spot in self.areas:
            return tuple(door.to for door in self.doors if door.room == spot)
        x, y = self.squares[spot]
        beside = (_square(x + dx, y + dy) for dx, dy in SIDES.values())
        return (
            *(door.room for door in self.doors if door.to == spot),
            *(square for square in beside if square in self.squares),
        )

    def _search(self, start: Spot, blocked: frozenset[Spot]) -> dict[Spot, Walkway]:
        paths: dict[Spot, Walkway] = {start: (start,)}
        frontier = deque([start])
        while frontier:
            spot = frontier.popleft()
            for neighbour in self._neighbours[spot]:
                if neighbour not in paths and neighbour not in blocked:
                    paths[neighbour] = (*paths[spot], neighbour)
                    if neighbour in self.squares:
                        frontier.append(neighbour)
        return paths
