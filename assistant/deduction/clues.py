"""Turns a record's set-up and entries into clues: what each states about the deal, as bit sets.

Cards are dealt into lots, so that one deal fixes every hand at every turn.
A lot is a place as it was dealt, except that the one hand which is handed on unseen is split into a share
for each receiver. A card and its lot make a cell, and a cell is in a known place at each stage of the game.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple, TypeAlias, assert_never

from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Card, Entry, Leaves, Place, Record, Seat
from assistant.record.departures import adding_up, cards_dealt, dealt_sizes, departure_faults, total_of
from assistant.record.statements import Statement, statements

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


AT_DEAL = -1  # The entry after which the cards lie as they were dealt.


class Clues(NamedTuple):
    """What one entry, the set-up or a supposition states."""

    ruled_out: CellSet = 0
    one_of: tuple[tuple[int, CardSet], ...] = ()  # The lot with this index has at least one of the cards.
    not_all: tuple[CardSet, ...] = ()  # At least one of the cards is outside the case file.
    peeks: tuple[tuple[int, CardSet], ...] = ()  # A position in the face-down pile, and its card.
    any_of: tuple[CellSet, ...] = ()  # The deal uses at least one of these cells, which span several lots.


class Layout:
    """Departures shape the lots, so they are in `frame`, which always holds. Their own clues are empty."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.places: tuple[Place, ...] = (*record.seats, CASE_FILE, FACE_DOWN, FACE_UP)
        self.bit = {card: 1 << index for index, card in enumerate(record.cards)}
        self.real_cards: CardSet = (1 << len(self.bit)) - 1
        self.categories = tuple(self.card_set(cards) for cards in record.deck.values())
        self.hand_sizes = dealt_sizes(record)
        if max(map(len, self.hand_sizes)) > 1:
            self.hand_sizes = adding_up(self.hand_sizes, cards_dealt(record))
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
        self.frame = Clues(self.cells(self.all_cards)) if self.is_broken else self._frame()
        known = self._elsewhere(record.face_up, self.stages[0][FACE_UP])
        if record.me is not None:
            known |= self._elsewhere(record.hand, self.stages[0][record.me])
        self.setup = Clues(known)

    def has(self, card: Card, place: Place, after: int | None = None) -> Clues:
        """Now, or after that entry."""
        return Clues(self._elsewhere((card,), self.stage(after)[place]))

    def lacks(self, card: Card, place: Place) -> Clues:
        return Clues(self.cells(self.bit[card]) & self.stage()[place])

    def log_clues(self) -> list[Clues]:
        """One for each entry of the record's log."""
        return [self.clues(entry, index) for index, entry in enumerate(self.record.log)]

    def clues(self, entry: Entry, index: int | None = None) -> Clues:
        """Of an entry that stands at this index, or at the end of the log."""
        if isinstance(entry, Leaves):
            return Clues()
        ruled_out = 0
        one_of, not_all, peeks, any_of = [], [], [], []
        for stated in statements(entry, self.record):
            cards, inside = self.card_set(stated.cards), self.inside(stated, index)
            cells = cards * self._in_any_lot
            match stated.claim:
                case "none":
                    ruled_out |= cells & inside
                case "all":
                    ruled_out |= cells & ~inside
                case "some":
                    cells &= inside
                    lot = max(cells.bit_length() - 1, 0) // self.width
                    if cells & (1 << lot * self.width) - 1:
                        any_of.append(cells)
                    else:
                        one_of.append((lot, cells >> lot * self.width))
                case "not_all":
                    not_all.append(cards)
                case _:
                    assert_never(stated.claim)
            if stated.position is not None:
                peeks.append((stated.position, cards))
        return Clues(ruled_out, tuple(one_of), tuple(not_all), tuple(peeks), tuple(any_of))

    def inside(self, stated: Statement, index: int | None) -> CellSet:
        """The cells that are in the statement's places at that entry."""
        stage, cells = self.stage(index), 0
        for place in stated.places:
            cells |= stage[place]
        return cells

    def _elsewhere(self, cards: Iterable[Card], inside: CellSet) -> CellSet:
        return self.cells(self.card_set(cards)) & ~inside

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

    def _frame(self) -> Clues:
        """The cells that blanks and departures rule out, and that a hand takes its blanks in one order."""
        ruled_out = self.real_cards * self._in.get(SPARE, 0)
        in_order: list[CellSet] = []
        for seat, blanks in self.blanks.items():
            own, spare = self._in[seat], self._in[SPARE]
            ruled_out |= blanks * (self._in_any_lot - own - spare)
            in_order += (blank * own | (blank << 1) * spare for blank in singles(blanks & blanks >> 1))
        return Clues(reduce(or_, self.against.values(), ruled_out), any_of=tuple(in_order))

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
