"""Where a roll can take a token, for those who choose a place rather than a square."""

from collections.abc import Mapping
from dataclasses import dataclass

from assistant.engine.board import BOARD, Spot, Walkway
from assistant.engine.moves import Walk
from assistant.engine.views import View


@dataclass(frozen=True)
class Towards:
    """The square in reach that is nearest to somewhere too far, and the steps `left` from there."""

    square: Spot
    left: int


@dataclass(frozen=True)
class Routes:
    """`paths` has every legal end, and `towards` each room, or the centre, that is too far. Nearest first."""

    paths: Mapping[Spot, Walkway]
    towards: Mapping[Spot, Towards]


def routes(view: View) -> Routes:
    """Empty unless the seat has a walk to choose."""
    turn = view.state.turn
    here = view.state.spot(turn.seat)
    paths = {move.to: BOARD.path(here, move.to) for move in view.legal if isinstance(move, Walk)}
    squares = [spot for spot in paths if spot in BOARD.squares]
    too_far = [area for area in BOARD.areas if squares and area not in paths and area != turn.origin]
    too_far.sort(key=lambda area: BOARD.distance(here, area))
    return Routes(paths, {area: _towards(area, squares) for area in too_far})


def _towards(area: Spot, squares: list[Spot]) -> Towards:
    best = min(squares, key=lambda square: (BOARD.distance(square, area), square not in BOARD.bonus_squares))
    return Towards(best, BOARD.distance(best, area))
