"""The mansion as an SVG board: its floors, walls and signs, the tokens, and where a player may go.

It fills the box that CSS gives `.mansion`. Each place that can be chosen has `data-spot`, and nothing else
takes a tap. To a screen reader the board is one image, so offer the places as buttons too. Ids are stable,
so it can be morphed. static/js/art/tokens.js moves a token from where it is drawn.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache

from flask import url_for
from markupsafe import Markup, escape

from assistant.engine import Spot, Variant
from assistant.engine.board import SIDES, Door
from assistant.game.stage.choices import Tag, short_spot_name
from assistant.game.stage.words import spot_name
from assistant.language import Message
from assistant.record import Card, Names
from assistant.web.art.icons import SPRITE
from assistant.web.art.plan import FloorPlan, doorway, plan_of, stands
from assistant.web.art.shapes import CELL, Box, cell_box, outline, path, text, text_width

# The games with a picture of their floors in static/art/. Any other gets plain floors.
PAINTED = frozenset({"2012", "classic"})
_MARGIN = 4
_SUSPECT = '<circle r="12.5"/><use href="{}#suspect-{}" x="-10.5" y="-11.5" width="21" height="21"/>'
_WEAPON = '<circle r="9.3"/><use href="{}#weapon-{}" x="-7" y="-7" width="14" height="14"/>'
_TURN = '<circle class="turn" r="16"/>'
_BULB = '<circle r="10"/><use href="{}#bulb" x="-8" y="-8" width="16" height="16"/>'
_STAR = "m0-7 2 4.6 5 .5-3.8 3.3 1.1 4.9-4.3-2.6-4.3 2.6 1.1-4.9-3.8-3.3 5-.5z"
_RING = "m-5.5 0a5.5 5.5 0 0 1 11 0a5.5 5.5 0 0 1-11 0"
_ARCH_AND_ARROW = "m2.5 4.5v-5a4 4 0 0 1 8 0v5zm9.5-5.3h3v-2.2l4 3-4 3v-2.2h-3z"
_ARCH_WIDTH = 21
_TAG_HEIGHT = 16
_TYPE_SIZE = 14.4


def mansion(
    variant: Variant,
    tokens: Mapping[Card, Spot],
    names: Names,
    reach: Collection[Spot] = (),
    turn: Card | None = None,
    stars: bool = True,
    tags: Mapping[Spot, Tag] | None = None,
) -> Markup:
    """`tokens` places suspects and weapons. `turn` marks a suspect, and `stars` the bonus squares.

    A room that is in `tags` and not in `reach` is one to head for, and a square there has a halo.
    """
    plan, sprite = plan_of(variant.board), url_for("static", filename=SPRITE)
    frame, words = plan.whole.trimmed(-_MARGIN), tuple(short_spot_name(names, area) for area in plan.rooms)
    return Markup(
        f'<svg id="mansion" class="mansion" viewBox="{frame.numbers}" data-cell="{CELL}"'
        f' data-zoom="{plan.zoom:g}" role="img" aria-label="{escape(_description(plan, tokens, names))}">'
        f'<g id="mansion-floors">{_floors(variant.game, plan)}</g>'
        f'<g id="mansion-walls">{_starts(plan, variant.suspects)}{_walls(plan)}</g>'
        f'<g id="mansion-reach">{_places(plan, reach, tags or {})}</g>'
        f'<g id="mansion-labels">{_labels(plan, words)}{_stars(plan) if stars else ""}</g>'
        '<g id="mansion-route" class="route"><path/><path/><circle r="8"/></g>'
        f'<g id="mansion-tokens">{_tokens(variant, tuple(tokens.items()), turn, sprite)}</g>'
        f'<g id="mansion-tags">{_tags(plan, tags or {}, sprite)}</g></svg>'
    )


def _floors(game: str, plan: FloorPlan) -> str:
    if game not in PAINTED:
        return _plain_floors(plan)
    picture = url_for("static", filename=f"art/floors-{game}.svg")
    return f'<image href="{picture}" width="{plan.whole.width}" height="{plan.whole.height}"/>'


def _description(plan: FloorPlan, tokens: Mapping[Card, Spot], names: Names) -> str:
    groups: dict[str, list[str]] = {}
    for card, spot in tokens.items():
        square = Message("Square %(square)s", square=spot.upper())
        place = spot_name(names, spot) if spot in plan.rooms else square.text(names.language)
        groups.setdefault(place, []).append(names.card(card))
    lists = (f"{place}: {', '.join(cards)}." for place, cards in groups.items())
    return " ".join([Message("A plan of the mansion.").text(names.language), *lists])


@lru_cache(maxsize=256)
def _tokens(variant: Variant, spots: tuple[tuple[Card, Spot], ...], turn: Card | None, sprite: str) -> str:
    """Every phone at a table asks for the same."""
    tokens, drawn = dict(spots), []
    placed = stands(plan_of(variant.board), tokens, variant.suspects)
    for card in (*variant.weapons, *variant.suspects):
        if stand := placed.get(card):
            kind, shape = (f"tone-{card}", _SUSPECT) if card in variant.suspects else ("weapon", _WEAPON)
            drawn.append(
                f'<g id="mansion-{card}" class="token {kind}" data-token="{card}" data-at="{tokens[card]}"'
                f' transform="translate({stand.x:.4g} {stand.y:.4g}) scale({stand.scale:.2f})">'
                f"{_TURN if card == turn else ''}{shape.format(sprite, card)}</g>"
            )
    return "".join(drawn)


def _places(plan: FloorPlan, reach: Collection[Spot], tagged: Collection[Spot]) -> str:
    """Rooms in reach are lit, and squares have a dot. A shortcut beside the roll shades nothing."""
    lit = [spot for spot in reach if spot in plan.rooms]
    squares = [spot for spot in reach if spot not in plan.rooms]
    shade = path("shade", plan.whole.outline, *(plan.rooms[area].outline for area in lit))
    return "".join(
        [
            shade if squares or tagged else "",
            *(_room(plan, area, "area") for area in tagged if area in plan.rooms and area not in lit),
            *(_room(plan, area, "area lit") for area in lit),
            *(_dot(plan, square, square in tagged) for square in squares),
        ]
    )


def _tags(plan: FloorPlan, tagged: Mapping[Spot, Tag], sprite: str) -> str:
    return "".join(_tag(plan, area, tag, sprite) for area, tag in tagged.items() if area in plan.rooms)


def _room(plan: FloorPlan, area: Spot, kind: str) -> str:
    return f'<path data-spot="{area}" class="{kind}" d="{plan.rooms[area].outline}"/>'


def _dot(plan: FloorPlan, square: Spot, is_lit: bool) -> str:
    (x, y), look = plan.square(square).middle, 'class="halo" r="13.5"' if is_lit else 'r="2.6"'
    return f'<circle data-spot="{square}" cx="{x:g}" cy="{y:g}" {look}/>'


def _tag(plan: FloorPlan, area: Spot, tag: Tag, sprite: str) -> str:
    """The sheet's word hangs under the name. The steps left and the advice's bulb take a corner each."""
    floor, size, height = plan.rooms[area].floor, _TYPE_SIZE * plan.zoom, _TAG_HEIGHT * plan.zoom
    parts = []
    if tag.words:
        width = min(text_width(tag.words, size) + 10, floor.width)
        box = Box(plan.rooms[area].name_row.middle[0] - width / 2, floor.y, width, height - 2)
        parts.append(_pill(f"status {tag.status}", tag.words, box, size, 2))
    if tag.left:
        words = f"+{tag.left}"
        width = text_width(words, size) + 13
        box = Box(floor.right - width, floor.bottom - height, width, height)
        parts.append(_pill("left", words, box, size, height / 2))
    corner = f"translate({floor.x + 12:.4g} {floor.bottom - 11:.4g}) scale({plan.zoom:g})"
    bulb = f'<g class="bulb" transform="{corner}">{_BULB.format(sprite)}</g>'
    return f'<g class="tag" data-room="{area}">{"".join(parts)}{bulb}</g>'


def _pill(kind: str, words: str, box: Box, size: float, radius: float) -> str:
    return (
        f'<g class="{kind}"><rect x="{box.x:.4g}" y="{box.y:.4g}" width="{box.width:.4g}"'
        f' height="{box.height:.3g}" rx="{radius:.2g}"/>{text(words, box.trimmed(4), size)}</g>'
    )


@cache
def _plain_floors(plan: FloorPlan) -> str:
    return (
        path("garden", plan.whole.outline)
        + path("corridor", *(plan.square(square).outline for square in plan.board.squares))
        + path("bare", *(room.outline for room in plan.rooms.values()))
        + path("scenery", *map(outline, plan.board.scenery))
    )


@cache
def _starts(plan: FloorPlan, suspects: tuple[Card, ...]) -> str:
    squares = zip(suspects, map(plan.square, plan.board.starts), strict=False)
    return "".join(
        f'<g class="tone-{suspect}">{path("start", square.outline)}'
        f"{path('start-ring', _at(square) + _RING)}</g>"
        for suspect, square in squares
    )


@cache
def _walls(plan: FloorPlan) -> str:
    scenery = map(outline, plan.board.scenery)
    return (
        path("night", plan.whole.outline)
        + path("wall", plan.house, *scenery, *(room.outline for room in plan.rooms.values()))
        + path("outer wall", plan.whole.trimmed(-1).outline)
    )


@lru_cache(maxsize=32)
def _labels(plan: FloorPlan, words: tuple[str, ...]) -> str:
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
def _stars(plan: FloorPlan) -> str:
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
    room, size = plan.rooms[area], _TYPE_SIZE * plan.zoom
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
            name, size = names[passage.to], _TYPE_SIZE * plan.zoom
            width = min(_ARCH_WIDTH + text_width(name, size) + 3, row.width)
            at_left = cell_box(passage.x, passage.y).x < row.middle[0]
            sign = Box(row.x if at_left else row.right - width, row.y, width, row.height)
            words = Box(sign.x + _ARCH_WIDTH, sign.y, width - _ARCH_WIDTH - 3, sign.height)
            arch = path("arch", f"M{sign.x:g} {sign.middle[1]:.4g}{_ARCH_AND_ARROW}")
            word = text(name, words, size)
            yield f'<g class="sign">{path("plate", sign.outline)}{arch}{word}</g>'
