"""Where a seat may go, laid out for the board and its list."""

from dataclasses import dataclass
from typing import Literal

from assistant.engine import (
    BOARD,
    CENTRE,
    Jump,
    Move,
    Spot,
    View,
    Walk,
    move_text,
    routes,
)
from assistant.record import Card, Names
from assistant.stage.words import spot_name


@dataclass(frozen=True)
class Destination:
    """A far `spot` is one that the move only heads for. A bonus square is named by the nearest room."""

    move: str
    kind: Literal["near", "bonus", "far"]
    spot: Spot
    name: str


def destinations(view: View, names: Names) -> list[Destination]:
    """The rooms and the centre in reach, then the bonus squares, then the way towards the rest."""
    found, ends = routes(view), _ends(view)
    areas = sorted((spot for spot in ends if spot in BOARD.areas), key=lambda spot: spot == CENTRE)
    draws = view.setup.bonus_cards and not view.state.turn.drawn
    stars = [spot for spot in ends if draws and spot in BOARD.bonus_squares]
    return [
        *(Destination(move_text(ends[area]), "near", area, spot_name(names, area)) for area in areas),
        *(Destination(move_text(ends[at]), "bonus", at, names.card(_nearest_room(at))) for at in stars),
        *(
            Destination(move_text(Walk(way.square)), "far", area, spot_name(names, area))
            for area, way in found.towards.items()
        ),
    ]


def reach(view: View) -> list[Spot]:
    """What lights up on the board."""
    return list(_ends(view))


def squares(view: View) -> list[Spot]:
    """Every corridor square in reach, nearest first."""
    return [spot for spot in _ends(view) if spot in BOARD.squares]


def _ends(view: View) -> dict[Spot, Move]:
    return {move.to: move for move in view.legal if isinstance(move, Walk | Jump)}


def _nearest_room(square: Spot) -> Card:
    return min(BOARD.rooms, key=lambda room: BOARD.distance(square, room))
