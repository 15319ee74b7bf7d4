"""Boxes, the outlines of groups of cells, and lettering, in SVG units."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

from markupsafe import escape

from assistant.engine.board import Cell

CELL = 20

# The typewriter's average letter, in ems.
_LETTER_WIDTH = 0.55
# Letters that are narrowed more than this are hard to read.
_MOST_SQUEEZE = 0.68


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def trimmed(self, all_round: float = 0, *, top: float = 0, bottom: float = 0) -> "Box":
        return Box(
            self.x + all_round,
            self.y + all_round + top,
            self.width - 2 * all_round,
            self.height - 2 * all_round - top - bottom,
        )

    @property
    def numbers(self) -> str:
        return f"{self.x:.4g} {self.y:.4g} {self.width:.4g} {self.height:.4g}"

    @property
    def outline(self) -> str:
        return f"M{self.x:.4g} {self.y:.4g}h{self.width:.4g}v{self.height:.4g}h{-self.width:.4g}z"


def cell_box(x: int, y: int) -> Box:
    return Box(x * CELL, y * CELL, CELL, CELL)


def row_through(cells: Collection[Cell], x: int, y: int) -> Box:
    """The unbroken row of cells that (x, y) is in."""
    left = right = x
    while (left - 1, y) in cells:
        left -= 1
    while (right + 1, y) in cells:
        right += 1
    return Box(left * CELL, y * CELL, (right - left + 1) * CELL, CELL)


def largest_box(cells: Collection[Cell]) -> Box:
    boxes = []
    for x, top in sorted(cells):
        right, y = row_through(cells, x, top).right, top
        while (x, y) in cells:
            right, y = min(right, row_through(cells, x, y).right), y + 1
            boxes.append(Box(x * CELL, top * CELL, right - x * CELL, (y - top) * CELL))
    return max(boxes, key=lambda box: box.width * box.height)


def outline(cells: Collection[Cell]) -> str:
    """Path data that runs clockwise round the cells, and the other way round any hole in them."""
    edges: set[tuple[Cell, Cell]] = set()
    for x, y in cells:
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
        edges.update(zip(corners, corners[1:] + corners[:1], strict=True))
    onwards: dict[Cell, list[Cell]] = {}
    for start, end in sorted(edges):
        if (end, start) not in edges:
            onwards.setdefault(start, []).append(end)
    return "".join(_loop(onwards, start) for start in onwards if onwards[start])


def _loop(onwards: dict[Cell, list[Cell]], here: Cell) -> str:
    """Uses up the edges that it follows."""
    lines = [f"M{here[0] * CELL} {here[1] * CELL}"]
    while onwards[here]:
        there = onwards[here].pop()
        line = f"H{there[0] * CELL}" if there[1] == here[1] else f"V{there[1] * CELL}"
        if lines[-1][0] == line[0]:
            lines.pop()
        lines.append(line)
        here = there
    return "".join(lines[:-1]) + "z"


def path(kind: str, *shapes: str) -> str:
    return f'<path class="{kind}" d="{"".join(shapes)}"/>'


def text_width(words: str, size: float) -> int:
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in words)
    return round((len(words) + wide) * size * _LETTER_WIDTH)


def _shortened(words: str, size: float, room: float) -> str:
    kept, short = len(words), words
    while kept > 1 and text_width(short, size) * _MOST_SQUEEZE > room:
        kept -= 1
        short = f"{words[:kept].rstrip()}…"
    return short


def text(words: str, box: Box, size: float) -> str:
    """Drawn to the box's length, so it fits whatever font the phone has."""
    baseline = box.middle[1] + size / 3
    return (
        f'<text x="{box.x:.4g}" y="{baseline:.0f}" font-size="{size:.3g}" textLength="{box.width:.4g}"'
        f' lengthAdjust="spacingAndGlyphs">{escape(_shortened(words, size, box.width))}</text>'
    )
