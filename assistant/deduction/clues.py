"""Turns a record's set-up and entries into clues: what each states about the deal, as bit sets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias, assert_never

from assistant.record import (
    CASE_FILE,
    FACE_DOWN,
    FACE_UP,
    Accusation,
    Card,
    Cleared,
    Entry,
    Holds,
    Lacks,
    Peek,
    Place,
    Question,
    Record,
    Seat,
    Unclaimed,
)

CardSet: TypeAlias = int  # Bit n stands for `record.cards[n]`.
CellSet: TypeAlias = int  # One card set for each place, end to end.


def singles(cards: CardSet) -> Iterator[CardSet]:
    """Each card of a set, as a set of its own."""
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


@dataclass(frozen=True, slots=True)
class Clues:
    """What one entry, the set-up or a supposition states."""

    ruled_out: CellSet = 0
    one_of: tuple[tuple[Seat, CardSet], ...] = ()  # The seat holds at least one of the cards.
    not_all: tuple[CardSet, ...] = ()  # At least one of the cards is outside the case file.
    peeks: tuple[tuple[int, CardSet], ...] = ()  # A position in the face-down pile, and its card.


class Layout:
    """Numbers the cards and places of a record's set-up, and states clues in those numbers."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.places: tuple[Place, ...] = (*record.seats, CASE_FILE, FACE_DOWN, FACE_UP)
        self.case_file = len(record.players)  # Its index in `places`.
        hands = (player.cards for player in record.players)
        self.sizes = (*hands, len(record.deck), record.face_down, len(record.face_up))
        self.bit = {card: 1 << index for index, card in enumerate(record.cards)}
        self.all_cards: CardSet = (1 << len(self.bit)) - 1
        self.categories = tuple(self.card_set(cards) for cards in record.deck.values())
        # Multiplying a card set by one of these gives its cells in that place, or in those places.
        self._in = {place: 1 << index * len(self.bit) for index, place in enumerate(self.places)}
        self._in_any_place = sum(self._in.values())
        self._in_any_hand = sum(self._in[seat] for seat in record.seats)
        known = self._cells_elsewhere(record.face_up, FACE_UP)
        if record.me is not None:
            known |= self._cells_elsewhere(record.hand, record.me)
        self.setup = Clues(known)

    def card_set(self, cards: Iterable[Card]) -> CardSet:
        result = 0
        for card in cards:
            result |= self.bit[card]
        return result

    def by_place(self, cells: CellSet) -> list[CardSet]:
        return [cells >> index * len(self.bit) & self.all_cards for index in range(len(self.places))]

    def has(self, card: Card, place: Place) -> Clues:
        return Clues(self._cells_elsewhere((card,), place))

    def lacks(self, card: Card, place: Place) -> Clues:
        return Clues(self.bit[card] * self._in[place])

    def log_clues(self) -> list[Clues]:
        """One for each entry of the record's log."""
        return [self.clues(entry) for entry in self.record.log]

    def clues(self, entry: Entry) -> Clues:
        if entry.ignored:
            return Clues()
        match entry:
            case Question():
                return self._question(entry)
            case Holds():
                return self.has(entry.card, entry.seat)
            case Lacks():
                return self.lacks(entry.card, entry.seat)
            case Unclaimed():
                return Clues(self.bit[entry.card] * self._in_any_hand)
            case Cleared():
                return self.lacks(entry.card, CASE_FILE)
            case Peek():
                peek = (entry.position, self.bit[entry.card])
                return Clues(self._cells_elsewhere((entry.card,), FACE_DOWN), peeks=(peek,))
            case Accusation():
                if entry.correct:
                    return Clues(self._cells_elsewhere(entry.cards, CASE_FILE))
                return Clues(not_all=(self.card_set(entry.cards),))
            case _:
                assert_never(entry)

    def _question(self, question: Question) -> Clues:
        asked = self.card_set(question.cards)
        ruled_out = 0
        one_of = []
        for seat in question.passed:
            ruled_out |= asked * self._in[seat]
        for shown in question.shown:
            if shown.card is None:
                one_of.append((shown.by, asked))
            else:
                ruled_out |= self._cells_elsewhere((shown.card,), shown.by)
        return Clues(ruled_out, tuple(one_of))

    def _cells_elsewhere(self, cards: Iterable[Card], place: Place) -> CellSet:
        return self.card_set(cards) * (self._in_any_place - self._in[place])
