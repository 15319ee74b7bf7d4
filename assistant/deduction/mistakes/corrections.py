"""Corrections as data, and how one changes a record."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from assistant.record import Card, Entry, Record, Seat
from assistant.record.finds import with_finds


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
    is for a player who doesn't know which, and states only what is sure. For an overlooked card, `wrong`
    is the seat, and `right` the card if I saw it.
    """

    slip: Slip
    entries: tuple[tuple[int, Entry], ...] = ()
    wrong: Seat | Card | None = None
    right: Seat | Card | None = None
    sizes: tuple[tuple[Seat, int | tuple[int, int]], ...] = ()
    is_gap: bool = False
    by: Seat | None = None  # Who showed the wrong card, since two may be logged with the same.

    @property
    def indexes(self) -> tuple[int, ...]:
        return tuple(index for index, _ in self.entries)

    @property
    def only_ignores(self) -> bool:
        return bool(self.entries) and all(entry.ignored for _, entry in self.entries)

    def apply(self, record: Record) -> Record:
        """The log keeps its length, and every entry its optional keys."""
        entries, sizes = dict(self.entries), dict(self.sizes)
        # If the right card is elsewhere in the set-up, the two were mixed up and trade places.
        wrong, right = str(self.wrong), str(self.right)
        swaps = {wrong: right, right: wrong} if self.slip in SWAPS else {}
        hand, face_up = (tuple(swaps.get(one, one) for one in own) for own in (record.hand, record.face_up))
        log = tuple(entries.get(index, entry) for index, entry in enumerate(record.log))
        players = tuple(
            replace(one, cards=sizes.get(seat, one.cards)) for seat, one in enumerate(record.players)
        )
        return with_finds(replace(record, players=players, hand=hand, face_up=face_up, log=log))
