"""Where a seat stands, as far as it bears on the advice."""

from statistics import mean
from typing import Literal

from assistant.advice.adviser import Outlook
from assistant.engine import DEFAULT_VARIANT, Phase, Spot, View, Walk
from assistant.engine.legal import rolls
from assistant.record import Seat


def outlook(seen: View) -> Outlook:
    variant, seat = seen.variant, seen.seat
    # With two dice on the 2012 board, most rooms are a roll away.
    is_roomy = (variant.game, variant.dice) == (DEFAULT_VARIANT.game, DEFAULT_VARIANT.dice)
    if seat is None or seen.state.over or is_roomy:
        return Outlook()
    return Outlook(_nearest_rooms(seen, seat), _turn(seen) if variant.rules.accuse_anywhere else None)


def _nearest_rooms(seen: View, seat: Seat) -> tuple[Spot, ...]:
    """Those in reach. With none, those that the move comes closest to, since the rest may be turns away."""
    variant, spots = seen.variant, _next_spots(seen, seat)
    if not spots:
        return ()
    rooms = [room for room in variant.rooms if room in spots or room != seen.state.spot(seat)]
    left = {room: min(variant.board.distance(room, spot) for spot in spots) for room in rooms}
    return tuple(room for room in rooms if left[room] == min(left.values()))


def _turn(seen: View) -> Literal["waiting", "begun", "ending"]:
    if seen.state.turn.seat != seen.seat:
        return "waiting"
    return "ending" if seen.state.phase is Phase.FINISH else "begun"


def _next_spots(seen: View, seat: Seat) -> set[Spot]:
    """Those of this move, or before the roll those of an average one."""
    state, variant = seen.state, seen.variant
    here, is_my_turn = state.spot(seat), state.turn.seat == seat
    if is_my_turn and state.phase is Phase.ASK:
        return {here}
    if is_my_turn and state.phase is Phase.WALK:
        return {move.to for move in seen.legal if isinstance(move, Walk)}
    if is_my_turn and state.phase in (Phase.JUMP, Phase.ASK_ANYWHERE):
        return set()
    is_starting = is_my_turn and state.phase is Phase.START
    may_stay = state.turn.may_stay if is_starting else seat in state.pulled
    blocked = state.blocked(seat) if is_starting else state.blocked_for_good(seat)
    steps = mean(sum(roll.dice) for roll in rolls(variant.dice))
    walks = (end for end, way in variant.board.paths_from(here, blocked).items() if 0 < len(way) - 1 <= steps)
    return {*walks, *variant.shortcuts(here), *([here] if may_stay else [])}
