"""What the board shows while a player chooses where to go."""

from collections.abc import Collection, Mapping

from assistant.engine import Spot
from assistant.game.stage.going import Tag
from assistant.web.art.plan import FloorPlan
from assistant.web.art.shapes import Box, path, text, text_width

_TAG_SIZE = 14.2
_TAG_HEIGHT = 16
_BULB = '<circle r="10"/><use href="{}#bulb" x="-8" y="-8" width="16" height="16"/>'


def places(plan: FloorPlan, reach: Collection[Spot], tagged: Collection[Spot]) -> str:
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


def tags(plan: FloorPlan, tagged: Mapping[Spot, Tag], sprite: str) -> str:
    return "".join(_tag(plan, area, tag, sprite) for area, tag in tagged.items() if area in plan.rooms)


def _room(plan: FloorPlan, area: Spot, kind: str) -> str:
    return f'<path data-spot="{area}" class="{kind}" d="{plan.rooms[area].outline}"/>'


def _dot(plan: FloorPlan, square: Spot, is_lit: bool) -> str:
    (x, y), look = plan.square(square).middle, 'class="halo" r="13.5"' if is_lit else 'r="2.6"'
    return f'<circle data-spot="{square}" cx="{x:g}" cy="{y:g}" {look}/>'


def _tag(plan: FloorPlan, area: Spot, tag: Tag, sprite: str) -> str:
    """The sheet's word hangs under the name. The steps left and the advice's bulb take a corner each."""
    floor, size, height = plan.rooms[area].floor, _TAG_SIZE * plan.zoom, _TAG_HEIGHT * plan.zoom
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
