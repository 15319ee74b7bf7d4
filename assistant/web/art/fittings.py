"""The parts of a board that no move changes, drawn once from its floor plan: walls, doors and signs."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from assistant.engine import Spot
from assistant.engine.board import SIDES, Door
from assistant.record import Card
from assistant.web.art.plan import FloorPlan, doorway
from assistant.web.art.shapes import Box, cell_box, outline, path, text, text_width

_NAME_SIZE = 14.2
_SIGN_SIZE = 14.2
_STAR = "m0-7 2 4.6 5 .5-3.8 3.3 1.1 4.9-4.3-2.6-4.3 2.6 1.1-4.9-3.8-3.3 5-.5z"
_RING = "m-5.5 0a5.5 5.5 0 0 1 11 0a5.5 5.5 0 0 1-11 0"
_ARCH_AND_ARROW = "m2.5 4.5v-5a4 4 0 0 1 8 0v5zm9.5-5.3h3v-2.2l4 3-4 3v-2.2h-3z"
_ARCH_WIDTH = 21


@cache
def plain_floors(plan: FloorPlan) -> str:
    return (
        path("garden", plan.whole.outline)
        + path("corridor", *(plan.square(square).outline for square in plan.board.squares))
        + path("bare", *(room.outline for room in plan.rooms.values()))
        + path("scenery", *(outline(area.cells) for area in plan.board.scenery.values()))
    )


@cache
def starts(plan: FloorPlan, suspects: tuple[Card, ...]) -> str:
    squares = zip(suspects, map(plan.square, plan.board.starts), strict=False)
    return "".join(
        f'<g class="tone-{suspect}">{path("start", square.outline)}'
        f"{path('start-ring', _at(square) + _RING)}</g>"
        for suspect, square in squares
    )


@cache
def walls(plan: FloorPlan) -> str:
    scenery = (outline(area.cells) for area in plan.board.scenery.values())
    return (
        path("night", plan.whole.outline)
        + path("wall", plan.house, *scenery, *(room.outline for room in plan.rooms.values()))
        + path("outer wall", plan.whole.trimmed(-1).outline)
    )


@lru_cache(maxsize=32)
def labels(plan: FloorPlan, words: tuple[str, ...]) -> str:
    """Names and doors, which stay bright while the board is shaded. `words` name the plan's rooms."""
    board, names = plan.board, dict(zip(plan.rooms, words, strict=True))
    return "".join(
        [
            *(_name_plate(plan, area, name) for area, name in names.items()),
            *_passage_signs(plan, names),
            path("doorway", *(doorway(door).outline for door in board.doors + board.adjoining_doors)),
            path("way-in", *_arrows(plan)),
        ]
    )


@cache
def stars(plan: FloorPlan) -> str:
    squares = [plan.square(square) for square in plan.board.bonus_squares]
    tiles = path("bonus", *(square.trimmed(2.5).outline for square in squares))
    return tiles + path("star", *(_at(square) + _STAR for square in squares))


def _at(square: Box) -> str:
    return "M{:g} {:g}".format(*square.middle)


def _arrows(plan: FloorPlan) -> Iterator[str]:
    """They grow faster than the squares shrink, since on a large board the way round depends on them."""
    size = plan.zoom**2
    yield from (_way_in(door, size) for door in plan.board.doors + plan.board.adjoining_doors)
    yield from (_way_in(door, size, inwards=-1) for door in plan.board.adjoining_doors)


def _way_in(door: Door, size: float, inwards: int = 1) -> str:
    """An arrowhead on the threshold."""
    x, y = doorway(door).middle
    dx, dy = (step * inwards for step in SIDES[door.side])
    sides = (size * length for length in (5 * dx + 4 * dy, 5 * dy + 4 * dx, -8 * dy, -8 * dx))
    return "M{:g} {:g}l{:.3g} {:.3g}l{:.3g} {:.3g}z".format(x - 5 * dx, y - 5 * dy, *sides)


def _name_plate(plan: FloorPlan, area: Spot, name: str) -> str:
    """It also tells tokens.js where the room's doors lead in, and where a token may stand."""
    room, size = plan.rooms[area], _NAME_SIZE * plan.zoom
    row = room.name_row
    width = min(text_width(name, size) + 8, row.width - 4)
    plate = Box(row.middle[0] - width / 2, row.y, width, row.height)
    doors = "".join(
        ' data-door-{}="{:g} {:g}"'.format(door.to, *cell_box(door.x, door.y).middle)
        for door in plan.board.doors
        if door.room == area
    )
    return (
        f'<g data-area="{area}" data-floor="{room.floor.numbers}"{doors}>'
        f"{path('plate', plate.outline)}{text(name, plate.trimmed(3.5), size)}</g>"
    )


def _passage_signs(plan: FloorPlan, names: Mapping[Spot, str]) -> Iterator[str]:
    """In each passage's corner, an arch and the name of the room that it leads to."""
    for passage in plan.board.passages:
        if row := plan.rooms[passage.room].sign_row:
            name, size = names[passage.to], _SIGN_SIZE * plan.zoom
            width = min(_ARCH_WIDTH + text_width(name, size) + 3, row.width)
            at_left = cell_box(passage.x, passage.y).x < row.middle[0]
            sign = Box(row.x if at_left else row.right - width, row.y, width, row.height)
            words = Box(sign.x + _ARCH_WIDTH, sign.y, width - _ARCH_WIDTH - 3, sign.height)
            arch = path("arch", f"M{sign.x:g} {sign.middle[1]:.4g}{_ARCH_AND_ARROW}")
            word = text(name, words, size)
            yield f'<g class="sign">{path("plate", sign.outline)}{arch}{word}</g>'
