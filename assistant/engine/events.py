"""What happened, as data. `move` is the game's number just after the move that caused the event."""

from dataclasses import dataclass, replace
from typing import ClassVar, TypeAlias

from assistant.engine.board import Spot, Walkway
from assistant.engine.moves import Bonus
from assistant.record import Card, Seat


@dataclass(frozen=True)
class _Event:
    move: int
    seat: Seat


@dataclass(frozen=True)
class RolledForFirst(_Event):
    type: ClassVar[str] = "rolled_for_first"
    dice: tuple[int, ...]


@dataclass(frozen=True)
class TurnBegan(_Event):
    type: ClassVar[str] = "turn_began"


@dataclass(frozen=True)
class Rolled(_Event):
    type: ClassVar[str] = "rolled"
    dice: tuple[int, ...]


@dataclass(frozen=True)
class Walked(_Event):
    """`path` includes both ends."""

    type: ClassVar[str] = "walked"
    path: Walkway


@dataclass(frozen=True)
class TookShortcut(_Event):
    """Through a secret passage, or else to a room next door."""

    type: ClassVar[str] = "took_shortcut"
    origin: Spot
    to: Spot
    secret: bool


@dataclass(frozen=True)
class Jumped(_Event):
    type: ClassVar[str] = "jumped"
    origin: Spot
    to: Spot


@dataclass(frozen=True)
class Stayed(_Event):
    type: ClassVar[str] = "stayed"
    room: Spot


@dataclass(frozen=True)
class Waited(_Event):
    """Other tokens shut the seat's in."""

    type: ClassVar[str] = "waited"


@dataclass(frozen=True)
class ClearedDoor(_Event):
    """A wrong accuser's token stood before a door, and went into that room."""

    type: ClassVar[str] = "cleared_door"
    origin: Spot
    to: Spot


@dataclass(frozen=True)
class Asked(_Event):
    type: ClassVar[str] = "asked"
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Pulled(_Event):
    """The question of `seat` moved a suspect's or a weapon's token."""

    type: ClassVar[str] = "pulled"
    token: Card
    origin: Spot
    to: Spot


@dataclass(frozen=True)
class Passed(_Event):
    type: ClassVar[str] = "passed"


@dataclass(frozen=True)
class Showed(_Event):
    """`card` is None for all but `seat`, `to` and the `spies`."""

    type: ClassVar[str] = "showed"
    to: Seat
    card: Card | None
    spies: tuple[Seat, ...]


@dataclass(frozen=True)
class Unanswered(_Event):
    """Everyone passed on the question of `seat`."""

    type: ClassVar[str] = "unanswered"


@dataclass(frozen=True)
class Looked(_Event):
    """`card` is None for all but `seat`."""

    type: ClassVar[str] = "looked"
    position: int
    card: Card | None


@dataclass(frozen=True)
class Drew(_Event):
    type: ClassVar[str] = "drew"
    bonus: Bonus


@dataclass(frozen=True)
class Kept(_Event):
    type: ClassVar[str] = "kept"
    bonus: Bonus


@dataclass(frozen=True)
class Played(_Event):
    type: ClassVar[str] = "played"
    bonus: Bonus


@dataclass(frozen=True)
class Picked(_Event):
    type: ClassVar[str] = "picked"
    target: Seat


@dataclass(frozen=True)
class Revealed(_Event):
    """`seat` showed everyone a card."""

    type: ClassVar[str] = "revealed"
    card: Card


@dataclass(frozen=True)
class Accused(_Event):
    """`case_file` is None for all but `seat`."""

    type: ClassVar[str] = "accused"
    cards: tuple[Card, ...]
    correct: bool
    case_file: tuple[Card, ...] | None


@dataclass(frozen=True)
class Ended(_Event):
    """`seat` made the last accusation. With no `winner`, the case is unsolved."""

    type: ClassVar[str] = "ended"
    winner: Seat | None
    case_file: tuple[Card, ...]


Event: TypeAlias = (
    RolledForFirst
    | TurnBegan
    | Rolled
    | Walked
    | TookShortcut
    | Jumped
    | Stayed
    | Waited
    | ClearedDoor
    | Asked
    | Pulled
    | Passed
    | Showed
    | Unanswered
    | Looked
    | Drew
    | Kept
    | Played
    | Picked
    | Revealed
    | Accused
    | Ended
)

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
