"""Reasons as data: the named rules, and the steps that apply them. No language here."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from assistant.deduction.lots import Lot
from assistant.record import FACE_UP, Card, Place, Record


class Rule(Enum):
    # What the set-up states.
    IN_MY_HAND = auto()
    NOT_IN_MY_HAND = auto()
    FACE_UP = auto()
    NOT_FACE_UP = auto()
    EMPTY = auto()
    # What an entry states.
    PASSED = auto()
    SHOWN = auto()
    HOLDS = auto()
    LACKS = auto()
    UNCLAIMED = auto()
    CLEARED = auto()
    PEEKED = auto()
    RIGHT_ACCUSATION = auto()
    ANSWERED = auto()
    WRONG_ACCUSATION = auto()
    SOMEONE_SHOWED = auto()
    SOMEONE_ANSWERED = auto()
    LEFT = auto()
    # What the reader has worked out already.
    MARKED = auto()
    # What follows from earlier steps. Without facts or a size, such a step shows that something breaks.
    ELSEWHERE = auto()
    ONE_OF = auto()
    NOT_ALL = auto()
    FULL = auto()
    ONLY_CARDS_LEFT = auto()
    ONLY_PLACE = auto()
    ONE_PER_CATEGORY = auto()
    LAST_OF_CATEGORY = auto()
    SHARED_OUT = auto()
    CROWDED = auto()
    LAST_ANSWER = auto()
    AT_LEAST = auto()
    AT_MOST = auto()
    ADD_UP = auto()
    NOW = auto()
    CLASH = auto()
    TWO_PLACES = auto()
    PEEKS_DIFFER = auto()
    # An argument by cases.
    SUPPOSE = auto()
    OTHERWISE = auto()
    # Remarks, which prove nothing.
    STILL_ONE_OF = auto()
    ROOM_LEFT = auto()
    TOO_HARD = auto()


class Fact(NamedTuple):
    """In a step, `place` is a lot. In what is to be explained, and in `Rule.NOW`, it is a place now."""

    card: Card
    place: Lot
    has: bool


class Need(NamedTuple):
    """`place` has at least `number` of `cards`. `entry` is the answer that says so, if one does."""

    place: Lot
    cards: tuple[Card, ...]
    number: int
    entry: int | None = None


class Size(NamedTuple):
    """`place` has at most `number` cards, or at least."""

    place: Lot
    number: int
    is_most: bool


@dataclass(frozen=True)
class Step:
    """One use of a rule. `places`, `cards` and `needs` are what it looks at, and `facts` what it finds."""

    rule: Rule
    facts: tuple[Fact, ...] = ()
    places: tuple[Lot, ...] = ()
    cards: tuple[Card, ...] = ()
    needs: tuple[Need, ...] = ()
    entries: tuple[int, ...] = ()
    depth: int = 0
    size: Size | None = None  # What it finds about a hand of unknown size.


@dataclass(frozen=True)
class Explanation:
    """Past the work budget `complete` is False: some entry may be spare, or the steps missing."""

    entries: tuple[int, ...]
    steps: tuple[Step, ...]
    complete: bool


def open_places(record: Record) -> dict[Place, int]:
    """My seat and the face-up pile, where the set-up leaves cards unnamed, with how many."""
    unnamed: dict[Place, int] = {FACE_UP: record.unnamed_face_up}
    if record.me is not None:
        unnamed[record.me] = record.players[record.me].sizes.start - len(record.hand)
    return {place: room for place, room in unnamed.items() if room > 0}
