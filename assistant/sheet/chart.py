"""The geometry of the review's chart: possible case files, turn by turn, on a logarithmic scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

LEFT, RIGHT, TOP, BOTTOM = 40, 322, 14, 150
_MOST_TICKS = 7


@dataclass(frozen=True)
class Chart:
    points: tuple[tuple[float, float], ...]  # One for the deal, and one for each turn.
    line: str  # An SVG path that steps down at each turn.
    levels: tuple[tuple[int, float], ...]  # A count and its height.
    turns: tuple[tuple[int, float], ...]  # A turn and how far along it lies.


def chart(counts: Sequence[int]) -> Chart:
    most, last = max(2, *counts), max(1, len(counts) - 1)

    def x(turn: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * turn / last, 1)

    def y(count: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * math.log(max(1, count)) / math.log(most), 1)

    points = tuple((x(turn), y(count)) for turn, count in enumerate(counts))
    line = "M{} {}".format(*points[0]) + "".join(f"H{across}V{down}" for across, down in points[1:])
    # A round number too close to the top would overprint its label.
    levels = [10**power for power in range(len(str(most))) if y(10**power) > TOP + 14]
    step = math.ceil(last / _MOST_TICKS)
    return Chart(
        points,
        f"{line}H{RIGHT}",
        tuple((count, y(count)) for count in (*levels, most)),
        tuple((turn, x(turn)) for turn in range(0, len(counts), step)),
    )
