"""Turns a record's set-up and entries into clues: what each states about the deal, as bit sets."""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from assistant.deduction.lots import CardSet, CellSet, Lots
from assistant.record import FACE_UP, Card, Entry, Leaves, Place, Record
from assistant.record.statements import Statement, statements

AT_DEAL = -1  # The entry after which the cards lie as they were dealt.


class Clues(NamedTuple):
    """What one entry, the set-up or a supposition states."""

    ruled_out: CellSet = 0
    one_of: tuple[tuple[int, CardSet], ...] = ()  # The lot with this index has at least one of the cards.
    not_all: tuple[CardSet, ...] = ()  # At least one of the cards is outside the case file.
    peeks: tuple[tuple[int, CardSet], ...] = ()  # A position in the face-down pile, and its card.
    any_of: tuple[CellSet, ...] = ()  # The deal uses at least one of these cells, which span several lots.


class Layout(Lots):
    """States clues in the numbers of a record's lots.

    Departures shape the lots, so they are in `frame`, which always holds, and their own clues are empty.
    """

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        ruled_out, in_order = self.blank_rules()
        for cells in self.against.values():
            ruled_out |= cells
        self.frame = Clues(
            self.cells(self.all_cards) if self.is_broken else ruled_out, any_of=tuple(in_order)
        )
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
