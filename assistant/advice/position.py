"""A record as the advice works on it: sets of cards are bit masks, and ignored entries are gone."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant.advice import weights
from assistant.record import Accusation, Card, Holds, Leaves, Question, Record, Seat
from assistant.record.editions import editions

Masks: TypeAlias = NDArray[np.integer[Any]]  # one set of cards for each deal
Flags: TypeAlias = NDArray[np.bool] | np.bool  # by deal, or one for all
Floats: TypeAlias = NDArray[np.floating[Any]]
Indexes: TypeAlias = NDArray[np.integer[Any]]


def moves(record: Record) -> list[tuple[int, Question | Accusation]]:
    """Each with the number that players know its turn by."""
    numbered = zip(record.turn_numbers, record.log, strict=True)
    return [(at, one) for at, one in numbered if isinstance(one, Question | Accusation) and not one.ignored]


def receivers(entry: Leaves) -> set[Seat]:
    return {handed.seat for handed in entry.to if handed.seat is not None}


def askers(record: Record) -> tuple[Seat, ...]:
    """The seats that still take turns."""
    idle = record.out | record.absent | record.gone()
    return tuple(seat for seat in record.seats if seat not in idle)


class Position:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.log = tuple(entry for entry in record.log if not entry.ignored)
        self.questions = tuple(entry for entry in self.log if isinstance(entry, Question))
        self.index = {card: index for index, card in enumerate(record.cards)}
        self.dtype = np.uint32 if len(record.cards) <= 32 else np.uint64
        self.deck = self.mask(record.cards)
        self.face_up = self.mask(record.face_up)  # from the start
        self.hand = self.mask(record.current_hand)
        self.categories = {name: self.mask(cards) for name, cards in record.deck.items()}
        # A deck without rooms has its questions listed by its last category.
        self.room_category = "room" if "room" in record.deck else list(record.deck)[-1]
        self.rooms = record.deck[self.room_category]
        self.on_board = record.edition is not None or "edition" in record.extra
        # A pasted deck starts from the default edition, but its box may have no centre.
        has_its_rooms = set(editions()["2012"].deck["room"]) <= set(self.rooms)
        self.walks_to_accuse = record.edition == "2012" and has_its_rooms
        self.peeks = len(record.players) == 2 and record.face_down > 0
        self.others = tuple(seat for seat in record.seats if seat != record.me)
        self.people = tuple(seat for seat in self.others if not record.players[seat].computer)
        self.askers = askers(record)
        self.rivals = tuple(seat for seat in self.askers if seat != record.me)
        self.playing = record.me in self.askers and not record.solved

    def styles(self, seat: Seat) -> tuple[weights.Style, ...]:
        return weights.PEOPLE if seat in self.people else weights.COMPUTERS

    def bit(self, card: Card) -> int:
        return 1 << self.index[card]

    def mask(self, cards: Iterable[Card]) -> int:
        return sum({1 << self.index[card] for card in cards})

    def cards(self, mask: int) -> tuple[Card, ...]:
        return tuple(card for card in self.record.cards if mask & self.bit(card))

    @property
    def asker(self) -> Seat:
        """The seat that questions are advised for: mine, or for a spectator the next to ask."""
        record = self.record
        if record.me is not None:
            return record.me
        first = self.questions[-1].by + 1 if self.questions else 0
        seats = [(first + step) % len(record.players) for step in record.seats]
        return next((seat for seat in seats if seat in self.askers), seats[0])

    @property
    def just_asked(self) -> bool:
        """Whether the last question or accusation was my question."""
        return self.in_turn and isinstance(moves(self.record)[-1][1], Question)

    @property
    def in_turn(self) -> bool:
        """Whether the log ends in my turn. It can't tell when my next one begins."""
        return [move.by for _, move in moves(self.record)][-1:] == [self.record.me]

    @cached_property
    def exposed(self) -> set[tuple[Card, Seat | None]]:
        """The cards that the whole table saw outside a question, each with who had it then."""
        public = [entry for entry in self.log if entry.public]
        handed = (one for entry in public if isinstance(entry, Leaves) for one in entry.to)
        held = {(entry.card, entry.seat) for entry in public if isinstance(entry, Holds)}
        return {(one.card, one.seat) for one in handed if one.card is not None} | held

    @cached_property
    def passed_on(self) -> list[int]:
        """By seat, the cards that it is known from the passes to lack now."""
        lacking = [0 for _ in self.record.seats]
        for entry in self.log:
            if isinstance(entry, Question):
                for seat in entry.passed:
                    lacking[seat] |= self.mask(entry.cards)
            elif isinstance(entry, Leaves):
                for seat in receivers(entry):
                    lacking[seat] &= lacking[entry.seat]
        return lacking

    def shown_to(self, seat: Seat, by: Seat | None = None) -> int:
        """The cards that I know were shown in answer to this seat, by anyone or by that one."""
        return self.mask(
            shown.card
            for question in self.questions
            if question.by == seat or question.public
            for shown in question.shown
            if shown.card is not None and by in (None, shown.by)
        )
