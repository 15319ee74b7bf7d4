"""Reasons as data: the named rules, the steps that a reader gets, and the inferences behind them."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from assistant.deduction.clues import CardSet, Lot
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

    @property
    def cited(self) -> tuple[int, ...]:
        """The entries that it quotes, or else the answers that it reasons from."""
        return self.entries or tuple(sorted({need.entry for need in self.needs if need.entry is not None}))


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


class Mark(NamedTuple):
    """`place` has all of `cards`, or none of them."""

    place: Lot
    cards: CardSet
    has: bool

    @property
    def opposite(self) -> "Mark":
        return self._replace(has=not self.has)


class Slot(NamedTuple):
    """A hand, the face-down pile, or one category's share of the case file."""

    place: Lot
    cards: CardSet
    least: int
    most: int
    why_least: "tuple[Premise, ...]" = ()  # Empty while that is as the record states.
    why_most: "tuple[Premise, ...]" = ()


class Whereabouts(NamedTuple):
    """A goal about a place that gave or got cards. It follows from one of `inside`, or all of `outside`."""

    now: Mark
    inside: tuple[Mark, ...]
    outside: tuple[Mark, ...]


Goal: TypeAlias = Mark | Whereabouts


class Demand(NamedTuple):
    """`place` has at least `number` of `cards`: because of `answer`, or else because of its size."""

    place: Lot
    cards: CardSet
    number: int
    answer: "Inference | None" = None


class Premise(NamedTuple):
    """An inference, and the one-card mark that is taken from it, if any."""

    source: "Inference"
    mark: Mark | None = None


@dataclass(eq=False, slots=True)
class Inference:
    """A rule applied. One that isn't given and finds no marks and no size is a contradiction."""

    rule: Rule
    marks: tuple[Mark, ...] = ()
    premises: tuple[Premise, ...] = ()
    places: tuple[Lot, ...] = ()
    cards: CardSet = 0
    demands: tuple[Demand, ...] = ()
    entries: tuple[int, ...] = ()
    size: Size | None = None
    choices: tuple[Mark, ...] = ()  # Of an answer that spans lots: one card of one of these is as it says.
    given: bool = False  # Stated by the record, or supposed.
    # Every step owns a few bits, so the union counts a step once however often it is used.
    length: int = 0
    # Bit n is set if it rests on the supposition that is nested n deep.
    supposed: int = 0
