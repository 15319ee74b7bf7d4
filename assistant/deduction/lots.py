"""Numbers the cards, and the lots that they are dealt into, so that one deal fixes every hand at every turn.

A lot is a place as it was dealt, except that the one hand which is handed on unseen is split into a share
for each receiver. A card and its lot make a cell, and a cell is in a known place at each stage of the game.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Card, Leaves, Place, Record, Seat
from assistant.record.departures import cards_dealt, dealt_sizes, departure_faults, total_of

CardSet: TypeAlias = int  # Bit n stands for `record.cards[n]`. Any blanks come after those.
CellSet: TypeAlias = int  # One card set for each lot, end to end.


class Share(NamedTuple):
    """The cards that a leaver handed to one place unseen. The leaver's own lot keeps those that were seen."""

    giver: Seat
    to: Place


Lot: TypeAlias = Place | Share
# A hand of unknown size is filled up to its largest with blanks of its own. The others go here.
SPARE = Share(-1, -1)


def singles(cards: CardSet) -> Iterator[CardSet]:
    """Each card of a set, as a set of its own."""
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


class Lots:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.places: tuple[Place, ...] = (*record.seats, CASE_FILE, FACE_DOWN, FACE_UP)
        self.bit = {card: 1 << index for index, card in enumerate(record.cards)}
        self.real_cards: CardSet = (1 << len(self.bit)) - 1
        self.categories = tuple(self.card_set(cards) for cards in record.deck.values())
        self.hand_sizes = dealt_sizes(record)
        if max(map(len, self.hand_sizes)) > 1:
            self.hand_sizes = _tightened(self.hand_sizes, cards_dealt(record))
        # Entries that were taken out of a log can leave it malformed. No deal fits it then.
        self.is_broken = not all(self.hand_sizes) or any(departure_faults(record))
        self.departures = {} if self.is_broken else record.departures
        self.width = len(self.bit)
        self.blanks: dict[Seat, CardSet] = {}
        for seat, own in enumerate(self.hand_sizes):
            if len(own) > 1:
                self.blanks[seat] = (1 << len(own) - 1) - 1 << self.width
                self.width += len(own) - 1
        self.all_cards: CardSet = (1 << self.width) - 1
        # The cards that were seen on their way into the split hand, and who was dealt them.
        self.diverted: dict[Card, Seat] = {}
        self.splitter: Seat | None = None
        sizes = self._sizes()
        self.lots: tuple[Lot, ...] = tuple(sizes)
        self.sizes = tuple(sizes.values())
        self.is_plain = not self.departures and not self.blanks  # The lots are then just the places.
        self.case_file = len(self.lots) - 3  # Its index in `lots`.
        # Multiplying a card set by one of these gives its cells in that lot, or in all lots.
        self._in = {lot: 1 << index * self.width for index, lot in enumerate(self.lots)}
        self._in_any_lot = sum(self._in.values())
        # At the deal and after each departure, the cells that are in each place.
        self.stages = [self._as_dealt()]
        self.against: dict[int, CellSet] = {}  # For each departure, the cells that it rules out.
        for index, entry in self.departures.items():
            self.against[index] = self._hand_on(entry)

    def card_set(self, cards: Iterable[Card]) -> CardSet:
        result = 0
        for card in cards:
            result |= self.bit[card]
        return result

    def cells(self, cards: CardSet) -> CellSet:
        return cards * self._in_any_lot

    def by_lot(self, cells: CellSet) -> list[CardSet]:
        return [cells >> index * self.width & self.all_cards for index in range(len(self.lots))]

    def stage(self, index: int | None = None) -> dict[Place, CellSet]:
        """The cells in each place after that entry, or now."""
        if index is None or not self.departures:
            return self.stages[-1]
        return self.stages[bisect_right(list(self.departures), index)]

    def place_of(self, card: CardSet, lot: Lot, stage: dict[Place, CellSet]) -> Place:
        cell = card * self._in[lot]
        return next(place for place, cells in stage.items() if cells & cell)

    def blank_rules(self) -> tuple[CellSet, list[CellSet]]:
        """The cells that no blank may use, and clues that make a hand take its blanks in one order."""
        ruled_out = self.real_cards * self._in.get(SPARE, 0)
        in_order: list[CellSet] = []
        for seat, blanks in self.blanks.items():
            own, spare = self._in[seat], self._in[SPARE]
            ruled_out |= blanks * (self._in_any_lot - own - spare)
            in_order += (blank * own | (blank << 1) * spare for blank in singles(blanks & blanks >> 1))
        return ruled_out, in_order

    def _sizes(self) -> dict[Lot, int]:
        record = self.record
        sizes: dict[Lot, int] = {seat: max(own.stop - 1, 0) for seat, own in enumerate(self.hand_sizes)}
        first_seen: dict[Card, Seat] = {}
        for entry in self.departures.values():
            if entry.unseen:
                self.splitter = entry.seat
                for card in (
                    handed.card for handed in record.received(entry.seat) if handed.card is not None
                ):
                    if card not in self.diverted:
                        self.diverted[card] = first_seen[card]
                        sizes[first_seen[card]] -= 1
                sizes[entry.seat] = len(entry.cards)
                sizes.update((Share(entry.seat, to), count) for to, count in Counter(entry.unseen).items())
            first_seen = dict.fromkeys(entry.cards, entry.seat) | first_seen
        if self.blanks:
            sizes[SPARE] = cards_dealt(record) - total_of(self.hand_sizes).start
        face_up = len(record.face_up) + record.unnamed_face_up
        sizes.update({CASE_FILE: len(record.deck), FACE_DOWN: record.face_down, FACE_UP: face_up})
        # Leavers who contradict each other can make the lots too small or too large.
        self.is_broken |= sum(sizes.values()) != self.width or min(sizes.values()) < 0
        return sizes

    def _as_dealt(self) -> dict[Place, CellSet]:
        stage = {place: self.real_cards * self._in[place] for place in self.places}
        if self.splitter is not None:
            stage[self.splitter] = self.real_cards * self._in_split_hand()
            for card, seat in self.diverted.items():
                cells = self.bit[card] * self._in_split_hand()
                stage[self.splitter] ^= cells
                stage[seat] |= cells
        return stage

    def _in_split_hand(self) -> CellSet:
        owners = {lot: lot.giver if isinstance(lot, Share) else lot for lot in self.lots}
        return sum(self._in[lot] for lot, owner in owners.items() if owner == self.splitter)

    def _hand_on(self, entry: Leaves) -> CellSet:
        """Adds the next stage. The cells that it rules out, which it returns, stay where they were."""
        stage = dict(self.stages[-1])
        held, seen = stage[entry.seat], self.card_set(entry.cards)
        shown = held & (seen * self._in[entry.seat] if entry.unseen else self.cells(seen))
        moves = [
            (one.place, shown & self.cells(self.bit[one.card])) for one in entry.to if one.card is not None
        ]
        moves += [
            (to, held & ~self.cells(seen) & self.all_cards * self._in[Share(entry.seat, to)])
            for to in entry.unseen
        ]
        for to, cells in moves:
            stage[entry.seat] &= ~cells
            stage[to] |= cells
        self.stages.append(stage)
        diverted = self.card_set(
            one.card for one in entry.to if one.card is not None and one.seat == self.splitter
        )
        astray = (
            self.cells(diverted) & ~(diverted * self._in_split_hand()) if self.splitter is not None else 0
        )
        return stage[entry.seat] | self.cells(seen) & ~shown | astray


def _tightened(sizes: list[range], total: int) -> list[range]:
    """Without the sizes that the other hands can't make up for."""
    sums = total_of(sizes)
    short, over = total - sums.start, sums.stop - 1 - total
    return [range(max(own.start, own.stop - 1 - over), min(own.stop, own.start + short + 1)) for own in sizes]
