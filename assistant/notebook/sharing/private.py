"""What only one seat knows. It names players by `PublicLog.keys`, so a new seating changes nothing here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeAlias

from assistant.notebook.sharing.public import Entries, PublicLog, TurnId
from assistant.notebook.turns import keeping_looks, with_seats
from assistant.record import Card, Handed, Shown
from assistant.record.finds import finds_in
from assistant.record.model import Verdict

Sizes: TypeAlias = tuple[int | tuple[int, int], ...]


@dataclass(frozen=True)
class Detail:
    """What I add to one public turn."""

    asker: int | None = None  # To whom `seen` was shown.
    seen: tuple[Shown, ...] = ()
    got: tuple[Handed, ...] = ()  # A leaver's cards that I saw.
    confirmed: tuple[int, ...] = ()
    is_not_mine: bool = False  # The "someone" who showed wasn't me.
    after_find: int | None = None
    verdict: Verdict | None = None
    # The turn as the table had it, and as I have mended it. It holds while the table's stays the same.
    mend: tuple[Entries, Entries] | None = None
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)

    @cached_property
    def joins(self) -> dict[tuple[int, ...], tuple[Entries, Entries]]:
        """For a seating, the public turn that this was last joined with, and what came of it."""
        return {}


@dataclass(frozen=True)
class OwnTurn:
    """A note or a peek, made after that public turn, or before them all."""

    after: TurnId | None
    entries: Entries


@dataclass(frozen=True)
class PrivatePart:
    me: int | None
    hand: tuple[Card, ...] = ()
    details: Mapping[TurnId, Detail] = field(default_factory=dict, hash=False)
    own: tuple[OwnTurn, ...] = ()
    # Mends of the set-up, each as the table had it and as I have it.
    face_up: tuple[tuple[Card, ...], tuple[Card, ...]] | None = None
    sizes: tuple[Sizes, Sizes] | None = None
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def detail(self, turn: TurnId) -> Detail:
        return self.details.get(turn, _NO_DETAIL)

    def with_detail(self, turn: TurnId, detail: Detail) -> "PrivatePart":
        if detail == self.detail(turn):
            return self
        others = {key: value for key, value in self.details.items() if key != turn}
        return replace(self, details=others if detail == _NO_DETAIL else {**others, turn: detail})


_NO_DETAIL = Detail()


def carry_over(private: PrivatePart, before: PublicLog, after: PublicLog) -> PrivatePart:
    """Details follow their turn by its id. A note whose turn has gone moves up behind the one before."""
    if after.goes_on_from(before):
        return private

    def anchor(turn: TurnId | None) -> TurnId | None:
        if turn is None or turn in after.ids or turn not in before.ids:
            return turn
        return next((one for one in reversed(before.ids[: before.ids.index(turn)]) if one in after.ids), None)

    own = tuple(replace(turn, after=anchor(turn.after)) for turn in private.own)
    mended = before.keys == after.keys
    private = replace(private, own=own, sizes=private.sizes if mended else None)
    for turn, detail in private.details.items():
        # A second look was for the cards as they were.
        if detail.confirmed and len({_cards_of(log, turn) for log in (before, after)} - {None}) > 1:
            private = private.with_detail(turn, replace(detail, confirmed=()))
        if detail.mend and finds_in(detail.mend[1][0]):
            private = private.with_detail(turn, _keeping_finds(private.detail(turn), turn, after))
    return private


def _keeping_finds(detail: Detail, turn: TurnId, public: PublicLog) -> Detail:
    """Other mends are set aside when the table corrects their turn. A find is true whoever answered."""
    assert detail.mend
    was, mine = detail.mend
    now = next((by_key(one.entries, public) for one in public.turns if one.id == turn), was)
    found = (keeping_looks(mine[0], now[0]), *now[1:])
    return replace(detail, mend=(now, found)) if was != now != found else detail


def _cards_of(public: PublicLog, turn: TurnId) -> frozenset[Card] | None:
    return next((frozenset(one.entries[0].cards) for one in public.turns if one.id == turn), None)


def by_key(entries: Entries, public: PublicLog) -> Entries:
    if public.keys == tuple(public.setup.seats):
        return entries
    return tuple(with_seats(entry, dict(enumerate(public.keys))) for entry in entries)


def by_seat(entries: Entries, public: PublicLog) -> Entries | None:
    """None if they name a player or a card that the game no longer has."""
    if any(card not in public.setup.category_of for entry in entries for card in entry.cards):
        return None
    try:
        return tuple(
            with_seats(entry, {key: seat for seat, key in enumerate(public.keys)}) for entry in entries
        )
    except KeyError:
        return None
