"""Turns a record's set-up and entries into clues: what each states about the deal, as bit sets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias, assert_never

from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Card, Entry, Place, Record, Seat
from assistant.record.statements import statements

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
        ruled_out = 0
        one_of, not_all, peeks = [], [], []
        for stated in statements(entry, self.record.seats):
            cards = self.card_set(stated.cards)
            match stated.claim:
                case "none":
                    for place in stated.places:
                        ruled_out |= cards * self._in[place]
                case "all":
                    ruled_out |= self._cells_elsewhere(stated.cards, *stated.places)
                case "some":
                    one_of.append((self.places.index(stated.places[0]), cards))
                case "not_all":
                    not_all.append(cards)
                case _:
                    assert_never(stated.claim)
            if stated.position is not None:
                peeks.append((stated.position, cards))
        return Clues(ruled_out, tuple(one_of), tuple(not_all), tuple(peeks))

    def _cells_elsewhere(self, cards: Iterable[Card], place: Place) -> CellSet:
        return self.card_set(cards) * (self._in_any_place - self._in[place])
