"""Where a roll can take a token, for those who choose a place rather than a square."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from assistant.engine.board import Spot, Walkway
from assistant.engine.moves import Walk
from assistant.engine.views import View
from assistant.engine.walking import walkways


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
    if not any(isinstance(move, Walk) for move in view.legal):
        return Routes({}, {})
    board, turn = view.variant.board, view.state.turn
    here, paths = view.state.spot(turn.seat), dict(walkways(view.state, turn.steps))
    too_far = [area for area in board.areas if area not in paths and area != turn.origin]
    too_far.sort(key=lambda area: board.distance(here, area))
    return Routes(paths, {area: way for area in too_far if (way := _towards(view, area, paths))})


def walk_towards(view: View, area: Spot) -> Walk | None:
    """The legal walk into a room or the centre, or else as near to it as the roll allows.

    For the room just left, that is a square to come back from. None if the seat has no such walk.
    """
    ends = [move.to for move in view.legal if isinstance(move, Walk)]
    if area in ends:
        return Walk(area)
    way = _towards(view, area, ends)
    return Walk(way.square) if way else None


def _towards(view: View, area: Spot, ends: Iterable[Spot]) -> Towards | None:
    board = view.variant.board
    round_tokens = board.paths_from(area, view.state.blocked_for_good(view.state.turn.seat))
    left = {
        end: len(round_tokens.get(end) or board.path(area, end)) - 1 for end in ends if end in board.squares
    }
    if not left:
        return None
    best = min(left, key=lambda square: (left[square], square not in board.bonus_squares))
    return Towards(best, left[best])
