"""The record and its entries as immutable values. `extra` keeps other programs' keys."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Final, Literal, TypeAlias

FORMAT: Final = "casefile/1"
CASE_FILE: Final = "case_file"
FACE_DOWN: Final = "face_down"
FACE_UP: Final = "face_up"

Seat: TypeAlias = int
Card: TypeAlias = str
Place: TypeAlias = Seat | Literal["case_file", "face_down", "face_up"]


@dataclass(frozen=True, kw_only=True)
class Extensible:
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class _Entry(Extensible):
    ignored: bool = False
    group: str | None = None  # Neighbours in the same group were logged as one turn.
    public: bool = False  # The whole table saw it.

    @property
    def turn_key(self) -> object:
        """Another program's `group` joins entries too, whatever its type."""
        return self.extra.get("group") if self.group is None else self.group


class _AboutOneCard(_Entry):
    card: Card

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.card,)


@dataclass(frozen=True)
class Shown(Extensible):
    """`by` answered with `card`, or with a card that the writer didn't see."""

    by: Seat
    card: Card | None = None


@dataclass(frozen=True)
class Question(_Entry):
    type: ClassVar[str] = "question"
    by: Seat
    cards: tuple[Card, ...]
    passed: tuple[Seat, ...] = ()
    shown: tuple[Shown, ...] = ()


@dataclass(frozen=True)
class Holds(_AboutOneCard):
    type: ClassVar[str] = "holds"
    seat: Seat
    card: Card


@dataclass(frozen=True)
class Lacks(_AboutOneCard):
    type: ClassVar[str] = "lacks"
    seat: Seat
    card: Card
    # The format has no question with a card missed, so its passes are entries that carry these.
    asked_by: Seat | None = field(default=None, kw_only=True)
    answered_by: tuple[Seat, ...] | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Unclaimed(_AboutOneCard):
    type: ClassVar[str] = "unclaimed"
    card: Card


@dataclass(frozen=True)
class Cleared(_AboutOneCard):
    type: ClassVar[str] = "cleared"
    card: Card


@dataclass(frozen=True)
class Peek(_AboutOneCard):
    type: ClassVar[str] = "peek"
    position: int
    card: Card


@dataclass(frozen=True)
class Accusation(_Entry):
    type: ClassVar[str] = "accusation"
    by: Seat
    cards: tuple[Card, ...]
    correct: bool


Entry: TypeAlias = Question | Holds | Lacks | Unclaimed | Cleared | Peek | Accusation


@dataclass(frozen=True)
class Player(Extensible):
    name: str
    cards: int
    first_seat: int | None = field(default=None, kw_only=True)  # Pencil marks follow a player by it.


@dataclass(frozen=True)
class Rules(Extensible):
    answers: Literal["first", "everyone"] = "first"
    direction: Literal["left", "right"] = "left"


@dataclass(frozen=True)
class Record(Extensible):
    deck: Mapping[str, tuple[Card, ...]] = field(hash=False)
    players: tuple[Player, ...]
    me: Seat | None
    hand: tuple[Card, ...]
    face_up: tuple[Card, ...] = ()
    face_down: int = 0
    rules: Rules = Rules()
    log: tuple[Entry, ...] = ()
    edition: str | None = field(default=None, kw_only=True)
    printing: str | None = field(default=None, kw_only=True)
    names: Mapping[str, Any] | None = field(default=None, kw_only=True, hash=False)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """Every card, in deck order."""
        return tuple(card for cards in self.deck.values() for card in cards)

    @cached_property
    def category_of(self) -> Mapping[Card, str]:
        return {card: category for category, cards in self.deck.items() for card in cards}

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @cached_property
    def turns(self) -> tuple[range, ...]:
        """The log's indexes, turn by turn."""
        turns: list[range] = []
        for index, entry in enumerate(self.log):
            if index and entry.turn_key is not None and entry.turn_key == self.log[index - 1].turn_key:
                turns[-1] = range(turns[-1].start, index + 1)
            else:
                turns.append(range(index, index + 1))
        return tuple(turns)

    @cached_property
    def turn_numbers(self) -> tuple[int, ...]:
        """For each entry, the number that players know its turn by, counted from 1."""
        return tuple(number for number, turn in enumerate(self.turns, 1) for _ in turn)

    @cached_property
    def out(self) -> frozenset[Seat]:
        """The seats that accused wrongly. They ask no more, but still answer."""
        return frozenset(
            entry.by
            for entry in self.log
            if isinstance(entry, Accusation) and not entry.correct and not entry.ignored
        )

    @cached_property
    def peeked(self) -> Mapping[Card, int]:
        """The face-down cards that were looked at, and their positions."""
        return {one.card: one.position for one in self.log if isinstance(one, Peek) and not one.ignored}

    @property
    def solved(self) -> bool:
        return any(isinstance(one, Accusation) and one.correct and not one.ignored for one in self.log)

    def answer_order(self, asker: Seat) -> tuple[Seat, ...]:
        """The other seats, in the order in which they answer."""
        step = 1 if self.rules.direction == "left" else -1
        count = len(self.players)
        return tuple((asker + step * distance) % count for distance in range(1, count))

    def with_log(self, log: Iterable[Entry]) -> "Record":
        return replace(self, log=tuple(log))
