"""Moves at a table, and the pace at which computers make theirs."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Final

from assistant import engine
from assistant.engine import EndTurn, Game, Move, Phase, StaleMove, events
from assistant.game import sight
from assistant.game.model import Table
from assistant.language import Message
from assistant.record import Seat
from assistant.rosters import BEFORE_OPENING, Person, Refused

# Seconds after each kind of event, among friends and alone. Friends look away and talk.
_PAUSE_AFTER: Final[Mapping[type, tuple[float, float]]] = {
    events.RolledForFirst: (3.0, 1.8),
    events.Rolled: (1.0, 0),
    events.Walked: (1.3, 0.6),
    events.TookShortcut: (1.3, 0.5),
    events.Jumped: (1.3, 0.5),
    events.Stayed: (1.0, 0),
    events.Drew: (3.0, 1.5),
    events.Revealed: (3.0, 2.2),
    events.Unanswered: (3.5, 2.2),
    # As long as the case file takes to open.
    events.Accused: (5.4, 5.2),
}
_PAUSE: Final = (2.2, 0.8)
# A lone player knows their own question, but has to see the card that was shown for them.
_AFTER_OWN: Final[Mapping[type, float]] = {events.Asked: 0.4, events.Showed: 1.5, events.Accused: 3.2}
_FAST: Final = 0.35
# These come with another event, and need no time of their own.
_BY_THE_WAY: Final = (events.TurnBegan, events.Pulled, events.Passed, events.ClearedDoor)
STAND_IN: Final = "sharp"
# Friends read the opening at their own speeds, and one who looks away mustn't stall the rest.
_OPENING_PAUSE: Final = 12.0


def pause(table: Table) -> float:
    assert table.game
    # The pause before a turn was ended has been had.
    if table.game.moves and isinstance(table.game.moves[-1], EndTurn):
        return 0
    latest = table.game.events[-1]
    told = (e for e in reversed(table.game.events) if not isinstance(e, _BY_THE_WAY))
    last = next(told, latest)
    among_friends, alone = _PAUSE_AFTER.get(type(last), _PAUSE)
    if table.suspects[last.seat] not in table.computers:
        alone = _AFTER_OWN.get(type(last), alone)
    return (among_friends if table.shared else alone) * (_FAST if table.fast else 1)


def make_move(table: Table, owner: str, move: Move, number: int, rng: Random, now: float) -> Table:
    game, person = _playing(table, owner)
    if person.suspect in table.computers:
        raise Refused(Message("The computer is playing your seat. Take it back first."))
    after = engine.play(game, table.seat_of(person), move, table.luck(rng), number - table.earlier_moves)
    return _moved(_mark_seen(table, person, game.number), after, now)


def put_away(table: Table, owner: str, number: int, now: float) -> Table:
    """The viewer has read the opening, or what they had been shown by that number."""
    game, person = _playing(table, owner)
    seen = number - table.earlier_moves
    if not 0 <= seen <= game.number:
        raise StaleMove(Message("The game has moved on, so that move wasn't made."))
    after = sight.cover_where_due(_mark_seen(table, person, max(seen, person.seen)))
    was_opening = any(person.seen == BEFORE_OPENING for person in table.people)
    # The roll for first turn is watched from now. After news, the pause has already been had.
    return replace(after, moved=now) if was_opening and _is_opening(game) else after


def set_fast(table: Table, owner: str, fast: bool) -> Table:
    table.member(owner)
    return replace(table, fast=fast)


def skip(table: Table, owner: str) -> Table:
    """No pauses until a person's turn comes, or to the end when all the people are out."""
    _playing(table, owner)
    return _stop_skipping(replace(table, skipping=True))


def computer_seats(table: Table) -> list[Seat]:
    """Without stand-ins, whose seats hold a person's questions."""
    return [seat for seat, suspect in enumerate(table.suspects) if not table.people_at(suspect)]


def people_are_out(table: Table) -> bool:
    out = table.game.state.out if table.game else frozenset()
    return all(seat in out or suspect in table.computers for seat, suspect in enumerate(table.suspects))


def answers_itself(table: Table) -> bool:
    """Whether the awaited seat's card is shown without a tap, since it has no other.

    The speed would tell an onlooker that there was no choice. Whoever has a shared table's link can watch it
    unseen, so only a solo game is sure to have none.
    """
    game = table.game
    if table.shared or game is None or game.state.phase not in (Phase.ANSWER, Phase.REVEAL):
        return False
    return len(engine.legal_moves(game)) == 1


def computer_to_move(table: Table) -> tuple[Seat, str] | None:
    """The awaited seat and its level, if a computer is to move for it."""
    seat = table.game.state.awaited if table.game else None
    if seat is None:
        return None
    # People who are out still answer, so skipping to the end means answering for them.
    answers_for_people = (table.skipping and people_are_out(table)) or answers_itself(table)
    level = table.computers.get(table.suspects[seat], STAND_IN if answers_for_people else None)
    return (seat, level) if level else None


def computer_due(table: Table, pauses: float = 1) -> float | None:
    """When a computer should move. With only one phone at the table, it waits while a person reads."""
    if table.game is None or computer_to_move(table) is None:
        return None
    reading = [person for person in table.people if person.is_present and sight.is_reading(table, person)]
    if reading and len(table.owners) == 1:
        return None
    if table.skipping:
        return table.moved
    if reading and _is_opening(table.game):
        return table.moved + _OPENING_PAUSE
    return table.moved + pause(table) * pauses


def computer_move(table: Table, move: Move, rng: Random, now: float) -> Table:
    assert table.game and table.game.state.awaited is not None
    seat = table.game.state.awaited
    game = engine.play(table.game, seat, move, table.luck(rng))
    if table.is_stood_in_for(suspect := table.suspects[seat]):
        made = range(table.game.number + 1, game.number + 1)
        table = replace(table, stand_in_moves=(*table.stand_in_moves, *made))
        if isinstance(move, engine.Accuse):
            table = replace(table, accused_for=(*table.accused_for, suspect))
    return _moved(table, game, now)


def _playing(table: Table, owner: str) -> tuple[Game, Person]:
    table.member(owner)
    if table.game is None:
        raise Refused(Message("The game hasn't started yet."))
    person = sight.viewer(table, owner)
    if person is None:
        raise Refused(Message("The screen is covered. Say who is holding the phone first."))
    return table.game, person


def _mark_seen(table: Table, viewer: Person, seen: int) -> Table:
    return table.with_people(
        lambda person: (person.owner, person.suspect) == (viewer.owner, viewer.suspect), seen=seen
    )


def _moved(table: Table, game: Game, now: float) -> Table:
    return sight.cover_where_due(_stop_skipping(replace(table, game=game, moved=now)))


def _stop_skipping(table: Table) -> Table:
    assert table.game
    state = table.game.state
    persons_turn = table.suspects[state.turn.seat] not in table.computers
    ends = state.over or (persons_turn and state.phase not in (Phase.ANSWER, Phase.REVEAL))
    return replace(table, skipping=False) if ends else table


def _is_opening(game: Game) -> bool:
    return game.state.phase is Phase.START and all(
        isinstance(e, events.RolledForFirst) for e in game.events[:-1]
    )
