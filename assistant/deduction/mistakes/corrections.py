"""Corrections and mends as data, and how a mend changes a record."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from assistant.record import Card, Entry, Record, Seat


class Slip(Enum):
    """What went wrong at the table."""

    OVERLOOKED = auto()
    ANSWERER = auto()
    ASKER = auto()
    SHOWN_CARD = auto()
    NAMED_CARD = auto()
    HAND = auto()
    FACE_UP = auto()
    HAND_SIZE = auto()
    LEFT_EARLIER = auto()  # A departure was logged some turns after it happened.
    UNKNOWN = auto()
    UNSURE = auto()  # One of several turns is wrong, and the player can't tell which.


SWAPS = (Slip.HAND, Slip.FACE_UP)


@dataclass(frozen=True)
class Correction:
    """New entries by log index, or new hand sizes, or with neither, a swap in the set-up.

    `wrong` is the seat or card that was logged, and `right` the one that should have been. One that `is_gap`
    is for a player who doesn't know which, and states only what is sure. `overlooked` are the cards of
    which the seat that passed must hold one.
    """

    slip: Slip
    entries: tuple[tuple[int, Entry], ...] = ()
    wrong: Seat | Card | None = None
    right: Seat | Card | None = None
    overlooked: tuple[Card, ...] = ()
    sizes: tuple[tuple[Seat, int | tuple[int, int]], ...] = ()
    is_gap: bool = False
    by: Seat | None = None  # Who showed the wrong card, since two may be logged with the same.

    @property
    def indexes(self) -> tuple[int, ...]:
        return tuple(index for index, _ in self.entries)

    @property
    def only_ignores(self) -> bool:
        return bool(self.entries) and all(entry.ignored for _, entry in self.entries)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Those that its entries name."""
        return tuple(dict.fromkeys(card for _, entry in self.entries for card in entry.cards))


@dataclass(frozen=True)
class Mend:
    corrections: tuple[Correction, ...]

    def apply(self, record: Record) -> Record:
        """The log keeps its length, and every entry its optional keys."""
        entries = dict(pair for correction in self.corrections for pair in correction.entries)
        swaps = {str(one.wrong): str(one.right) for one in self.corrections if one.slip in SWAPS}
        sizes = dict(pair for correction in self.corrections for pair in correction.sizes)
        # If the right card is elsewhere in the set-up, the two were mixed up and trade places.
        swaps |= {right: wrong for wrong, right in swaps.items()}

        def swapped(cards: Iterable[Card]) -> tuple[Card, ...]:
            return tuple(swaps.get(card, card) for card in cards)

        log = tuple(entries.get(index, entry) for index, entry in enumerate(record.log))
        players = tuple(
            replace(one, cards=sizes.get(seat, one.cards)) for seat, one in enumerate(record.players)
        )
        return replace(
            record, players=players, hand=swapped(record.hand), face_up=swapped(record.face_up), log=log
        )
