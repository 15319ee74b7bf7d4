"""Where a roll can end and by which squares, when tokens may block and the whole roll must be walked."""

from collections.abc import Mapping
from functools import lru_cache

from assistant.engine.board import Board, Spot, Walkway
from assistant.engine.state import State
from assistant.record import Seat


def walkways(state: State, steps: int) -> Mapping[Spot, Walkway]:
    """Every end of so many steps for the seat whose turn it is, nearest first, with the way there."""
    variant, turn = state.variant, state.turn
    here, whole = state.spot(turn.seat), variant.rules.whole_roll
    return _walkways(variant.board, here, turn.origin, steps, state.blocked(turn.seat), whole)


def walkway(state: State, end: Spot) -> Walkway | None:
    """The way to one end of this turn's roll. A replay asks this, since it is quicker than finding all."""
    board, turn = state.variant.board, state.turn
    if state.variant.rules.whole_roll and end in board.squares:
        here, blocked = state.spot(turn.seat), state.blocked(turn.seat)
        if end != turn.origin and (way := _exactly(board, here, end, turn.steps, blocked)):
            return way
    elif not state.variant.rules.whole_roll or end in board.areas:
        way = board.paths_from(state.spot(turn.seat), state.blocked(turn.seat)).get(end)
        return way if way and end != turn.origin and 1 < len(way) <= turn.steps + 1 else None
    return walkways(state, turn.steps).get(end)


def is_shut_in(state: State) -> bool:
    """Whether the token whose turn it is can't take a single step."""
    seat = state.turn.seat
    return state.blocked(seat).issuperset(state.variant.board.neighbours(state.spot(seat)))


def rooms_within_reach(state: State, seat: Seat) -> set[Spot]:
    """Those that the seat can get to in any number of turns, round the tokens that take none."""
    variant, blocked = state.variant, state.blocked_for_good(seat)
    found, frontier = {state.spot(seat)}, [state.spot(seat)]
    while frontier:
        spot = frontier.pop()
        fresh = {*variant.board.neighbours(spot), *variant.shortcuts(spot)} - blocked - found
        found |= fresh
        frontier.extend(fresh)
    return found.intersection(variant.rooms)


@lru_cache(maxsize=256)
def _walkways(
    board: Board, start: Spot, origin: Spot, steps: int, blocked: frozenset[Spot], whole: bool
) -> Mapping[Spot, Walkway]:
    shortest = board.paths_from(start, blocked).items()
    near = {end: way for end, way in shortest if 1 < len(way) <= steps + 1 and end != origin}
    if not whole:
        return near
    # With no room in reach, a roll that can't be walked in full is walked as far as it can be.
    for length in range(steps, 0, -1):
        ways = {
            end: way if end in board.areas else _exactly(board, start, end, length, blocked)
            for end, way in near.items()
        }
        if found := {end: way for end, way in ways.items() if way}:
            return found
    return {}


def _exactly(board: Board, start: Spot, end: Spot, steps: int, blocked: frozenset[Spot]) -> Walkway | None:
    """A walk of just so many steps to a square, on no square twice."""
    if end in blocked or end == start:
        return None
    from_end = board.paths_from(end)

    def go_on(way: Walkway, left: int) -> Walkway | None:
        for spot in sorted(board.neighbours(way[-1]), key=lambda spot: len(from_end[spot])):
            # Squares alternate like a chessboard's, so steps can only be used up in pairs.
            spare = left - len(from_end[spot])
            if spare < 0 or spare % 2 or spot in board.areas or spot in blocked or spot in way:
                continue
            if spot == end:
                if not spare:
                    return (*way, spot)
            elif found := go_on((*way, spot), left - 1):
                return found
        return None

    return go_on((start,), steps)
