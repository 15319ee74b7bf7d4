"""The record and its entries as immutable values. `extra` keeps other programs' keys."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, ClassVar, Final, Literal, TypeAlias

FORMAT: Final = "casefile/1"
GAPS_FORMAT: Final = "casefile/2"
CASE_FILE: Final = "case_file"
FACE_DOWN: Final = "face_down"
FACE_UP: Final = "face_up"

Seat: TypeAlias = int
Card: TypeAlias = str
Place: TypeAlias = Seat | Literal["case_file", "face_down", "face_up"]
# The chance that an accusation was right, or why it has none.
Verdict: TypeAlias = float | str


@dataclass(frozen=True, kw_only=True)
class Extensible:
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class _Entry(Extensible):
    ignored: bool = False
    group: str | None = None  # Neighbours in the same group were logged as one turn.
    public: bool = False  # The whole table saw it.
    private: bool = False  # The writer's own note in a shared log. It takes no turn number.
    # A shared game's stored prompts are known by an entry's repr, so later fields stay out of that.
    after_find: int | None = field(default=None, repr=False)  # The last `found_at` before it, or zero.
    verdict: Verdict | None = field(default=None, repr=False)  # On my accusation, before a correction.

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
    """`by` answered with `card`. Either is None if the writer didn't see it."""

    by: Seat | None
    card: Card | None = None
    overlooked: bool = field(default=False, kw_only=True)  # They passed, and found the card afterwards.
    found_at: int | None = field(default=None, kw_only=True, repr=False)  # In milliseconds since 1970.


@dataclass(frozen=True)
class Question(_Entry):
    type: ClassVar[str] = "question"
    by: Seat
    cards: tuple[Card, ...]  # Without those that the writer missed.
    passed: tuple[Seat, ...] = ()
    shown: tuple[Shown, ...] = ()
    confirmed: tuple[Seat, ...] = field(default=(), kw_only=True)  # The passers who looked again.
    # What `passed` was, if a find in another turn has taken a pass from it.
    passed_before_find: tuple[Seat, ...] = field(default=(), kw_only=True, repr=False)
    # Somebody showed a card, who may have been the writer. That states nothing, so it isn't in `shown`.
    open_answer: bool = field(default=False, kw_only=True)

    @property
    def awaits_answerer(self) -> bool:
        return self.open_answer and all(shown.by is not None for shown in self.shown)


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


@dataclass(frozen=True)
class Handed(Extensible):
    """One card of a leaver's. `seat` is None if it lies face up, and `card` if the writer didn't see it."""

    seat: Seat | None
    card: Card | None = None

    @property
    def place(self) -> Place:
        return FACE_UP if self.seat is None else self.seat


@dataclass(frozen=True)
class Leaves(_Entry):
    type: ClassVar[str] = "leaves"
    seat: Seat
    to: tuple[Handed, ...]

    @property
    def cards(self) -> tuple[Card, ...]:
        """Those that the writer saw."""
        return tuple(one.card for one in self.to if one.card is not None)

    @property
    def unseen(self) -> tuple[Place, ...]:
        """Where each of the other cards went."""
        return tuple(one.place for one in self.to if one.card is None)

    @property
    def turn_key(self) -> object:
        """It changes what later entries mean, so it is never ignored as part of another turn."""
        return None


Entry: TypeAlias = Question | Holds | Lacks | Unclaimed | Cleared | Peek | Accusation | Leaves


@dataclass(frozen=True)
class Player(Extensible):
    name: str
    cards: int | tuple[int, int]  # How many were dealt, or the fewest and the most.
    short: str | None = field(default=None, kw_only=True)  # For buttons, in place of the first name.
    starts: bool = field(default=False, kw_only=True)  # They have the first turn.
    first_seat: int | None = field(default=None, kw_only=True)  # Pencil marks follow a player by it.
    away: bool = field(default=False, kw_only=True)  # They ask no more, and somebody answers for them.
    computer: bool = field(default=False, kw_only=True)  # It guides the advice, and no deduction.

    @property
    def sizes(self) -> range:
        least, most = (self.cards, self.cards) if isinstance(self.cards, int) else self.cards
        return range(least, most + 1)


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
    unnamed_face_up: int = field(default=0, kw_only=True)  # Only in a provisional record, which isn't saved.

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, Any]:
        """Without what was worked out from it. Another process hashes differently."""
        return {one.name: getattr(self, one.name) for one in fields(self)}

    @cached_property
    def _hash(self) -> int:
        """Many caches ask for it at each turn."""
        return hash((self.players, self.me, self.hand, self.face_up, self.face_down, self.rules, self.log))

    @cached_property
    def setup(self) -> "Record":
        return self.with_log(())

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

    @property
    def starter(self) -> Seat | None:
        return next((seat for seat, player in enumerate(self.players) if player.starts), None)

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
        """For each entry, the number that players know its turn by, counted from 1.

        A private note has the number of the turn before it, so that all phones count alike.
        """
        numbers: list[int] = []
        number = 0
        for turn in self.turns:
            number += not self.log[turn.start].private
            numbers += [number] * len(turn)
        return tuple(numbers)

    def turn_of(self, index: int) -> range:
        return self.turns[bisect_right(self.turns, index, key=lambda turn: turn.start) - 1]

    @cached_property
    def out(self) -> frozenset[Seat]:
        """The seats that accused wrongly. They ask no more, but still answer."""
        return frozenset(
            entry.by
            for entry in self.log
            if isinstance(entry, Accusation) and not entry.correct and not entry.ignored
        )

    @cached_property
    def departures(self) -> Mapping[int, Leaves]:
        """The entries in which a player left, by their index."""
        return {at: one for at, one in enumerate(self.log) if isinstance(one, Leaves) and not one.ignored}

    def gone(self, before: int | None = None) -> frozenset[Seat]:
        """The seats that have left, by the end of the log or before that entry."""
        return frozenset(one.seat for at, one in self.departures.items() if before is None or at < before)

    @cached_property
    def absent(self) -> frozenset[Seat]:
        return frozenset(seat for seat, player in enumerate(self.players) if player.away)

    def received(self, seat: Seat) -> tuple[Handed, ...]:
        """What the seat was handed by those who left."""
        return tuple(one for entry in self.departures.values() for one in entry.to if one.seat == seat)

    @cached_property
    def current_hand(self) -> tuple[Card, ...]:
        """`hand`, and the cards that the writer is known to have been handed since."""
        handed = () if self.me is None else self.received(self.me)
        return (*self.hand, *(one.card for one in handed if one.card is not None))

    def missed(self, question: Question) -> tuple[str, ...]:
        """The categories whose card the writer didn't catch."""
        if len(question.cards) == len(self.deck):
            return ()
        caught = {self.category_of[card] for card in question.cards}
        return tuple(category for category in self.deck if category not in caught)

    def has_gap(self, entry: Entry) -> bool:
        if isinstance(entry, Question):
            return bool(self.missed(entry)) or any(shown.by is None for shown in entry.shown)
        return isinstance(entry, Leaves)

    @cached_property
    def has_gaps(self) -> bool:
        """Whether it takes `casefile/2` to write the record. Ignored entries are written too."""
        is_open = any(not isinstance(player.cards, int) for player in self.players)
        return is_open or any(map(self.has_gap, self.log))

    @cached_property
    def peeked(self) -> Mapping[Card, int]:
        """The face-down cards that were looked at, and their positions."""
        return {one.card: one.position for one in self.log if isinstance(one, Peek) and not one.ignored}

    @property
    def solved(self) -> bool:
        return any(isinstance(one, Accusation) and one.correct and not one.ignored for one in self.log)

    def answer_order(self, asker: Seat) -> tuple[Seat, ...]:
        """The other seats that are still at the table, in the order in which they answer."""
        step = 1 if self.rules.direction == "left" else -1
        count = len(self.players)
        order = tuple((asker + step * distance) % count for distance in range(1, count))
        return tuple(seat for seat in order if seat not in self.gone()) if self.departures else order

    def with_log(self, log: Iterable[Entry]) -> "Record":
        return replace(self, log=tuple(log))
