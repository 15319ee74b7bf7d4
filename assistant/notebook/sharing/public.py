"""What the whole table knows of a game: the set-up without a hand, and turns without the cards shown."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, TypeAlias

from assistant.record import Accusation, Entry, Handed, Leaves, Question, Record, Rules, Seat, Shown
from assistant.record.fields import compact
from assistant.record.finds import as_played, find_times
from assistant.record.keys import as_keys

TurnId: TypeAlias = int
Entries: TypeAlias = tuple[Entry, ...]


@dataclass(frozen=True)
class PublicTurn:
    id: TurnId  # Stays through edits and inserts, so that private details can follow the turn.
    entries: Entries

    @property
    def is_plain(self) -> bool:
        """A question that reads the same at every seat that has noted nothing on it."""
        entry = self.entries[0]
        return isinstance(entry, Question) and (not entry.shown or entry.shown[-1].by is not None)


@dataclass(frozen=True)
class PublicLog:
    setup: Record  # A spectator's, with no log.
    turns: tuple[PublicTurn, ...] = ()

    @cached_property
    def record(self) -> Record:
        """As a spectator has it, with one turn for each of `turns`."""
        turns = (grouped(one.entries, f"t{one.id}") if one.entries[1:] else one.entries for one in self.turns)
        return self.setup.with_log(chain.from_iterable(turns))

    @cached_property
    def ids(self) -> tuple[TurnId, ...]:
        return tuple(turn.id for turn in self.turns)

    @cached_property
    def ids_text(self) -> str:
        return compact(self.ids)

    @cached_property
    def keys(self) -> tuple[int, ...]:
        """A number for each seat's player, which stays with them when the seats are reordered."""
        players = enumerate(self.setup.players)
        return tuple(seat if player.first_seat is None else player.first_seat for seat, player in players)

    @cached_property
    def accusations(self) -> list[Accusation]:
        return [entry for entry in self.record.log if isinstance(entry, Accusation)]

    @cached_property
    def find_times(self) -> list[int]:
        questions = (entry for entry in self.record.log if isinstance(entry, Question))
        return find_times(entry for entry in questions for one in entry.shown if one.overlooked)

    @cached_property
    def joins(self) -> dict[int, Any]:
        """Where `join` remembers what it has made of this log."""
        return {}

    def with_turns(self, turns: Iterable[PublicTurn]) -> "PublicLog":
        return PublicLog(self.setup, tuple(turns))

    def numbered(self, first: TurnId) -> "PublicLog":
        return self.with_turns(PublicTurn(key, turn.entries) for key, turn in enumerate(self.turns, first))

    def goes_on_from(self, earlier: "PublicLog") -> bool:
        return self.setup == earlier.setup and self.turns[: len(earlier.turns)] == earlier.turns

    def includes(self, other: "PublicLog") -> bool:
        """With the same set-up, and all its turns as they are, in their order."""
        turns = iter(self.turns)
        return self.setup == other.setup and all(turn in turns for turn in other.turns)


def grouped(entries: Sequence[Entry], group: str | None) -> Entries:
    """As one turn, and one that joins no neighbour."""
    group = group if len(entries) > 1 else None
    return tuple(entry if entry.group == group else replace(entry, group=group) for entry in entries)


def is_public(entry: Entry) -> bool:
    return entry.public or isinstance(entry, Question | Accusation | Leaves)


def public_side(entry: Entry) -> Entry:
    """What everyone at the table saw of it. Other programs' keys may hold anything, so they stay behind."""
    entry = replace(entry, group=None, private=False, after_find=None, verdict=None, extra={})
    if isinstance(entry, Question):
        # Which passes a find took would tell which card it was. Each seat takes them out for itself.
        entry, is_open = as_played(entry), entry.public
        shown = [
            replace(one, card=one.card if is_open and not one.overlooked else None, extra={})
            for one in entry.shown
        ]
        if entry.awaits_answerer:
            shown.append(Shown(None))
        shown.sort(key=lambda one: one.by is None)
        return replace(entry, shown=tuple(shown), confirmed=(), open_answer=False)
    if isinstance(entry, Leaves):
        # In a fixed order, since the order in which a player typed them could tell which cards are theirs.
        to = (Handed(one.seat, one.card if one.seat is None or entry.public else None) for one in entry.to)
        return replace(entry, to=tuple(sorted(to, key=lambda one: -1 if one.seat is None else one.seat)))
    return entry


def public_setup(record: Record) -> Record:
    keys = [as_keys(player).get("first_seat", seat) for seat, player in enumerate(record.players)]
    are_usable = all(type(key) is int and key >= 0 for key in keys) and len(set(keys)) == len(keys)
    players = tuple(
        replace(player, first_seat=player.first_seat if are_usable else None, extra={})
        for player in record.players
    )
    rules = Rules(record.rules.answers, record.rules.direction)
    return replace(record, players=players, me=None, hand=(), rules=rules, log=(), extra={})


def in_order(entry: Entry, seat_rank: Callable[[Seat], int], card_rank: Callable[[str], int | str]) -> Entry:
    """Without the order in which it was tapped."""

    def rank(seat: Seat | None) -> tuple[bool, int]:
        return seat is None, 0 if seat is None else seat_rank(seat)

    if isinstance(entry, Question):
        shown = tuple(sorted(entry.shown, key=lambda one: rank(one.by)))
        entry = replace(entry, passed=tuple(sorted(entry.passed, key=rank)), shown=shown)
    if isinstance(entry, Question | Accusation):
        return replace(entry, cards=tuple(sorted(entry.cards, key=card_rank)))
    if isinstance(entry, Leaves):
        return replace(entry, to=tuple(sorted(entry.to, key=lambda one: (rank(one.seat), one.card or ""))))
    return entry
