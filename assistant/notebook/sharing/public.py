"""What the whole table knows of a game: the set-up without a hand, and turns without the cards shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from typing import TypeAlias

from assistant.record import Accusation, Entry, Handed, Leaves, Question, Record, Rules, Shown
from assistant.record.finds import as_played
from assistant.record.keys import as_keys

TurnId: TypeAlias = int
Entries: TypeAlias = tuple[Entry, ...]


@dataclass(frozen=True)
class PublicTurn:
    id: TurnId  # Stays through edits and inserts, so that private details can follow the turn.
    entries: Entries


@dataclass(frozen=True)
class PublicLog:
    setup: Record  # A spectator's, with no log.
    turns: tuple[PublicTurn, ...] = ()

    @cached_property
    def record(self) -> Record:
        """As a spectator has it, with one turn for each of `turns`."""
        return self.setup.with_log(one for turn in self.turns for one in grouped(turn.entries, f"t{turn.id}"))

    @cached_property
    def ids(self) -> tuple[TurnId, ...]:
        return tuple(turn.id for turn in self.turns)

    @cached_property
    def keys(self) -> tuple[int, ...]:
        """A number for each seat's player, which stays with them when the seats are reordered."""
        players = enumerate(self.setup.players)
        return tuple(seat if player.first_seat is None else player.first_seat for seat, player in players)

    def with_turns(self, turns: Iterable[PublicTurn]) -> "PublicLog":
        return PublicLog(self.setup, tuple(turns))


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


def relabelled(log: PublicLog, like: PublicLog, first_free: TurnId) -> PublicLog:
    """With the ids of `like` on the same turns and their corrections, and unused ones on the rest."""
    old, new = ([_gist(turn.entries, one.keys) for turn in one.turns] for one in (like, log))
    ids: dict[int, TurnId] = {}
    for tag, start, stop, new_start, new_stop in SequenceMatcher(
        None, old, new, autojunk=False
    ).get_opcodes():
        left = list(range(start, stop))
        for index in range(new_start, new_stop):
            alike = [at for at in left if tag == "equal" or _is_correction(old[at], new[index])]
            if alike:
                ids[index], left = like.ids[alike[0]], [at for at in left if at > alike[0]]
    return log.with_turns(
        replace(turn, id=ids.get(index, first_free + index)) for index, turn in enumerate(log.turns)
    )


_Gist: TypeAlias = tuple[str, int | None, frozenset[str]]


def _gist(entries: Entries, keys: Sequence[int]) -> _Gist:
    first = entries[0]
    seat = getattr(first, "by", getattr(first, "seat", None))
    cards = frozenset(card for entry in entries for card in entry.cards)
    return first.type, None if seat is None else keys[seat], cards


def _is_correction(old: _Gist, new: _Gist) -> bool:
    """Another asker of the same cards, or the same asker with one card changed."""
    if old[0] != new[0]:
        return False
    return old[2] == new[2] or (old[1] == new[1] and min(len(old[2] - new[2]), len(new[2] - old[2])) <= 1)
