"""What happened, as data. `move` is the game's number just after the move that caused the event."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar

from assistant.engine.board import Spot, Walkway
from assistant.engine.moves import Bonus
from assistant.record import Card, Seat


@dataclass(frozen=True)
class Event:
    type: ClassVar[str]  # The class's name, as in "turn_began".
    move: int
    seat: Seat

    def __init_subclass__(cls) -> None:
        cls.type = re.sub(r"\B(?=[A-Z])", "_", cls.__name__).lower()


@dataclass(frozen=True)
class RolledForFirst(Event):
    dice: tuple[int, ...]


@dataclass(frozen=True)
class TurnBegan(Event):
    pass


@dataclass(frozen=True)
class Rolled(Event):
    dice: tuple[int, ...]


@dataclass(frozen=True)
class Walked(Event):
    """`path` includes both ends."""

    path: Walkway


@dataclass(frozen=True)
class TookShortcut(Event):
    """Through a secret passage, or else to a room next door."""

    origin: Spot
    to: Spot
    secret: bool


@dataclass(frozen=True)
class Jumped(Event):
    origin: Spot
    to: Spot


@dataclass(frozen=True)
class Stayed(Event):
    room: Spot


@dataclass(frozen=True)
class Waited(Event):
    """Other tokens shut the seat's in."""


@dataclass(frozen=True)
class ClearedDoor(Event):
    """A wrong accuser's token stood before a door, and went into that room."""

    origin: Spot
    to: Spot


@dataclass(frozen=True)
class Asked(Event):
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Pulled(Event):
    """The question of `seat` moved a suspect's or a weapon's token."""

    token: Card
    origin: Spot
    to: Spot


@dataclass(frozen=True)
class Passed(Event):
    pass


@dataclass(frozen=True)
class Showed(Event):
    """`card` is None for all but `seat`, `to` and the `spies`."""

    to: Seat
    card: Card | None
    spies: tuple[Seat, ...]


@dataclass(frozen=True)
class Unanswered(Event):
    """Everyone passed on the question of `seat`."""


@dataclass(frozen=True)
class Looked(Event):
    """`card` is None for all but `seat`."""

    position: int
    card: Card | None


@dataclass(frozen=True)
class Drew(Event):
    bonus: Bonus


@dataclass(frozen=True)
class Kept(Event):
    bonus: Bonus


@dataclass(frozen=True)
class Played(Event):
    bonus: Bonus


@dataclass(frozen=True)
class Picked(Event):
    target: Seat


@dataclass(frozen=True)
class Revealed(Event):
    """`seat` showed everyone a card."""

    card: Card


@dataclass(frozen=True)
class Accused(Event):
    """`case_file` is None for all but `seat`."""

    cards: tuple[Card, ...]
    correct: bool
    case_file: tuple[Card, ...] | None


@dataclass(frozen=True)
class Ended(Event):
    """`seat` made the last accusation. With no `winner`, the case is unsolved."""

    winner: Seat | None
    case_file: tuple[Card, ...]


PRIVATE = frozenset({Showed, Looked, Accused})


def as_seen(event: Event, seat: Seat | None) -> Event:
    """The event without what the rules hide from this seat."""
    if seat == event.seat:
        return event
    match event:
        case Showed() if seat != event.to and seat not in event.spies:
            return Showed(event.move, event.seat, event.to, None, event.spies)
        case Looked():
            return replace(event, card=None)
        case Accused():
            return replace(event, case_file=None)
    return event
