"""The record and its entries as immutable values. `extra` keeps the keys that the format doesn't fix."""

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
class _Extensible:
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class _Entry(_Extensible):
    ignored: bool = False


@dataclass(frozen=True)
class Shown(_Extensible):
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
class Holds(_Entry):
    type: ClassVar[str] = "holds"
    seat: Seat
    card: Card


@dataclass(frozen=True)
class Lacks(_Entry):
    type: ClassVar[str] = "lacks"
    seat: Seat
    card: Card


@dataclass(frozen=True)
class Unclaimed(_Entry):
    type: ClassVar[str] = "unclaimed"
    card: Card


@dataclass(frozen=True)
class Cleared(_Entry):
    type: ClassVar[str] = "cleared"
    card: Card


@dataclass(frozen=True)
class Peek(_Entry):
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
class Player(_Extensible):
    name: str
    cards: int


@dataclass(frozen=True)
class Rules(_Extensible):
    answers: Literal["first", "everyone"] = "first"
    direction: Literal["left", "right"] = "left"


@dataclass(frozen=True)
class Record(_Extensible):
    deck: Mapping[str, tuple[Card, ...]] = field(hash=False)
    players: tuple[Player, ...]
    me: Seat | None
    hand: tuple[Card, ...]
    face_up: tuple[Card, ...] = ()
    face_down: int = 0
    rules: Rules = Rules()
    log: tuple[Entry, ...] = ()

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
        """The log's indexes, turn by turn. Neighbours with the same `group` were logged as one turn."""
        turns: list[range] = []
        for index, entry in enumerate(self.log):
            group = entry.extra.get("group")
            if index and group is not None and group == self.log[index - 1].extra.get("group"):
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

    def answer_order(self, asker: Seat) -> tuple[Seat, ...]:
        """The other seats, in the order in which they answer."""
        step = 1 if self.rules.direction == "left" else -1
        count = len(self.players)
        return tuple((asker + step * distance) % count for distance in range(1, count))

    def with_log(self, log: Iterable[Entry]) -> "Record":
        return replace(self, log=tuple(log))
