"""The parts of the board that no move changes, drawn once from the floor plan: walls, doors and signs."""

from collections.abc import Iterator
from functools import cache

from markupsafe import escape

from assistant.engine import BOARD, CENTRE, DECK, Spot
from assistant.engine.board import SIDES, Door
from assistant.language import Message
from assistant.record import Names, Record
from assistant.web.art import plan

# The typewriter's average letter, in ems. Each label is then stretched to fit its plate exactly.
_LETTER_WIDTH = 0.55
_NAME_SIZE = 14
_SIGN_SIZE = 10
_STAR = "m0-7 2 4.6 5 .5-3.8 3.3 1.1 4.9-4.3-2.6-4.3 2.6 1.1-4.9-3.8-3.3 5-.5z"
_ARCH_AND_ARROW = "m2.5 4.5v-5a4 4 0 0 1 8 0v5zm9.5-5.3h3v-2.2l4 3-4 3v-2.2h-3z"
_ARCH_WIDTH = 21


@cache
def card_names(language: str) -> Names:
    return Names(Record(DECK, (), None, ()), language)


def spot_name(spot: Spot, language: str) -> str:
    if spot in BOARD.rooms:
        return card_names(language).card(spot)
    if spot == CENTRE:
        return Message("Centre").text(language)
    return Message("Square %(square)s", square=spot.upper()).text(language)


def path(kind: str, *shapes: str) -> str:
    return f'<path class="{kind}" d="{"".join(shapes)}"/>'


@cache
def walls() -> str:
    return (
        path("night", plan.WHOLE.outline)
        + path("wall", *(plan.box(area).outline for area in BOARD.areas))
        + path("outer wall", plan.WHOLE.trimmed(-1).outline)
    )


@cache
def labels(language: str) -> str:
    """Names and doors, which stay bright while the board is shaded."""
    return "".join(
        [
            *(_name_plate(area, language) for area in BOARD.areas),
            *_passage_signs(language),
            path("doorway", *(plan.doorway(door).outline for door in BOARD.doors + BOARD.adjoining_doors)),
            path("way-in", *map(_way_in, BOARD.doors), *map(_both_ways, BOARD.adjoining_doors)),
        ]
    )


@cache
def stars() -> str:
    squares = [plan.box(square) for square in BOARD.bonus_squares]
    tiles = path("bonus", *(square.trimmed(2.5).outline for square in squares))
    return tiles + path("star", *("M{:g} {:g}".format(*square.middle) + _STAR for square in squares))


def _way_in(door: Door, inwards: int = 1) -> str:
    """An arrowhead on the threshold."""
    x, y = plan.doorway(door).middle
    dx, dy = (step * inwards for step in SIDES[door.side])
    return f"M{x - 5 * dx:g} {y - 5 * dy:g}l{5 * dx + 4 * dy} {5 * dy + 4 * dx}l{-8 * dy} {-8 * dx}z"


def _both_ways(door: Door) -> str:
    return _way_in(door) + _way_in(door, -1)


def _name_plate(area: Spot, language: str) -> str:
    """It also tells tokens.js where the room is, and where in it a token may stand."""
    name, row = spot_name(area, language), plan.name_row(area)
    width = min(_width(name, _NAME_SIZE) + 8, row.width - 4)
    plate = plan.Box(row.middle[0] - width / 2, row.y, width, row.height)
    return (
        f'<g data-area="{area}" data-box="{plan.box(area).numbers}" data-floor="{plan.floor(area).numbers}">'
        f"{path('plate', plate.outline)}{_text(name, plate.trimmed(3.5), _NAME_SIZE)}</g>"
    )


def _passage_signs(language: str) -> Iterator[str]:
    """In each passage's corner, an arch and the name of the room that it leads to."""
    for passage in BOARD.passages:
        if row := plan.sign_row(passage.room):
            name = spot_name(passage.to, language)
            width = min(_ARCH_WIDTH + _width(name, _SIGN_SIZE) + 3, row.width)
            at_left = passage.x == BOARD.areas[passage.room].x
            sign = plan.Box(row.x if at_left else row.x + row.width - width, row.y, width, row.height)
            words = plan.Box(sign.x + _ARCH_WIDTH, sign.y, width - _ARCH_WIDTH - 3, sign.height)
            arch = path("arch", f"M{sign.x:g} {sign.middle[1]:g}{_ARCH_AND_ARROW}")
            yield f'<g class="sign">{path("plate", sign.outline)}{arch}{_text(name, words, _SIGN_SIZE)}</g>'


def _width(words: str, size: int) -> int:
    return round(len(words) * size * _LETTER_WIDTH)


def _text(words: str, box: plan.Box, size: int) -> str:
    baseline = box.middle[1] + size / 3
    return (
        f'<text x="{box.x:g}" y="{baseline:.0f}" font-size="{size}" textLength="{box.width:g}"'
        f' lengthAdjust="spacingAndGlyphs">{escape(words)}</text>'
    )
