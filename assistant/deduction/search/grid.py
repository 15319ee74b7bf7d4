"""The cards that may still lie in each slot, and the quick rules that narrow them before any search.

A slot is a lot, except that the case file is one slot for each category. The seats come first.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.deduction.budget import Budget
from assistant.deduction.clues import Clues, Layout
from assistant.deduction.lots import CardSet, CellSet


@dataclass(slots=True)
class Grid:
    """Only `may` is changed in place, so a copy shares the rest."""

    layout: Layout
    sizes: tuple[int, ...]
    may: list[CardSet]
    one_of: list[list[CardSet]]  # For each slot, the clues that no placed card meets yet.
    not_all: list[CardSet]
    any_of: list[CellSet]  # The unmet clues that span slots. Those all come before the case file's lot.
    placed: CardSet = 0  # The cards with one slot left, as of the last `narrow`.

    @classmethod
    def of(cls, layout: Layout, clues: Iterable[Clues], budget: Budget) -> "Grid | None":
        """The set-up and the clues together, not yet narrowed. None if the peeks disagree."""
        file = layout.case_file
        sizes = (*layout.sizes[:file], *layout.sizes[file + 1 :], *(1 for _ in layout.categories))
        ruled_out = layout.setup.ruled_out | layout.frame.ruled_out
        any_of = list(layout.frame.any_of)
        one_of: list[list[CardSet]] = [[] for _ in sizes]
        not_all: list[CardSet] = []
        peeks: set[tuple[int, CardSet]] = set()
        work = 20
        for clue in clues:
            work += 1
            ruled_out |= clue.ruled_out
            for seat, cards in clue.one_of:
                one_of[seat].append(cards)
            not_all += clue.not_all
            any_of += clue.any_of
            if clue.peeks:
                peeks.update(clue.peeks)
        budget.spend(work)
        if peeks and not len(peeks) == len(dict(peeks)) == len({card for _, card in peeks}):
            return None
        may = layout.by_lot(~ruled_out)
        in_file = may.pop(file)
        may += [in_file & category for category in layout.categories]
        return cls(layout, sizes, may, one_of, not_all, any_of)

    def copy(self) -> "Grid":
        return Grid(self.layout, self.sizes, self.may[:], self.one_of, self.not_all, self.any_of, self.placed)

    @property
    def file_slots(self) -> range:
        return range(len(self.sizes) - len(self.layout.categories), len(self.sizes))

    def in_file(self, by_slot: list[CardSet]) -> CardSet:
        return sum(by_slot[-len(self.layout.categories) :])

    def by_lot(self, by_slot: list[CardSet]) -> list[CardSet]:
        by_lot = by_slot[: self.file_slots.start]
        by_lot.insert(self.layout.case_file, self.in_file(by_slot))
        return by_lot

    def cells(self, by_slot: list[CardSet]) -> CellSet:
        """Numbered as in `any_of`."""
        width, cells = self.layout.width, 0
        for cards in reversed(by_slot):
            cells = cells << width | cards
        return cells

    def cell(self, cells: CellSet) -> tuple[CardSet, int]:
        """The card and the slot of the last of these cells."""
        slot, card = divmod(cells.bit_length() - 1, self.layout.width)
        return 1 << card, slot

    def confine(self, may: list[CardSet], card: CardSet, cells: CellSet) -> None:
        """In `may`, keep the card to those of its cells that are among these."""
        for slot in range(len(may)):
            if not cells >> slot * self.layout.width & card:
                may[slot] &= ~card

    def put(self, cards: CardSet, slot: int) -> None:
        kept = self.may[slot]
        self.may[:] = [others & ~cards for others in self.may]
        self.may[slot] = kept

    def clear(self, cards: CardSet) -> None:
        """Keep the cards out of the case file."""
        for slot in self.file_slots:
            self.may[slot] &= ~cards

    def narrow(self, budget: Budget) -> bool:
        """Apply the rules until nothing changes. False if they show that no deal fits."""
        may = self.may
        one_of = self.one_of = self.one_of[:]
        while True:
            budget.spend(2 + len(may) + sum(map(len, one_of)) + len(self.not_all))
            before = may[:]
            once = twice = 0
            for cards in may:
                twice |= once & cards
                once |= cards
            if once != self.layout.all_cards:
                return False
            self.placed = once ^ twice
            for slot, size in enumerate(self.sizes):
                cards = may[slot]
                spare = cards.bit_count() - size
                room = size - (cards & ~twice).bit_count()
                if spare < 0 or room < 0:
                    return False
                if not room:
                    may[slot] = cards & ~twice
                elif not spare:
                    self.put(cards, slot)
                if one_of[slot] and not self._narrow_hand(slot, room):
                    return False
            if self.not_all and not self._narrow_file():
                return False
            if may == before and self.any_of:
                budget.spend(len(may) + 3 * len(self.any_of))
                if self._narrow_across():
                    continue
                return 0 not in self.any_of
            if may == before:
                return True

    def _narrow_across(self) -> bool:
        """Whether a clue was down to one slot or one card, and was handed to the other rules."""
        width, possible = self.layout.width, self.cells(self.may)
        settled = self.layout.cells(self.placed)
        unmet = {cells & possible for cells in self.any_of if not cells & possible & settled}
        self.any_of = []
        for cells in sorted(unmet, key=int.bit_count):
            if not cells:
                self.any_of = [0]
                return False
            card, slot = self.cell(cells)
            if not cells & (1 << slot * width) - 1:
                self.one_of[slot] = [*self.one_of[slot], cells >> slot * width]
            elif not cells & ~self.layout.cells(card):
                self.confine(self.may, card, cells)
            else:
                self.any_of.append(cells)
        return len(self.any_of) < len(unmet)

    def _narrow_hand(self, seat: int, room: int) -> bool:
        may = self.may[seat]
        held = may & self.placed
        unmet = self.one_of[seat] = sorted(
            {cards & may for cards in self.one_of[seat] if not cards & held}, key=int.bit_count
        )
        if not unmet:
            return True
        if not unmet[0]:
            return False
        if unmet[0].bit_count() == 1:
            self.put(unmet[0], seat)
        elif room == 1:
            for cards in unmet:
                self.may[seat] &= held | cards
        elif len(unmet) >= room:
            # Clues that share no card each take up one card of the hand.
            apart = 0
            for cards in unmet:
                if not cards & apart:
                    apart |= cards
                    room -= 1
            if room == 0:
                self.may[seat] &= held | apart
        return room >= 0

    def _narrow_file(self) -> bool:
        outside = ~self.in_file(self.may)
        self.not_all = list({cards & ~self.placed for cards in self.not_all if not cards & outside})
        for cards in self.not_all:
            if cards.bit_count() == 1:
                self.clear(cards)
        return 0 not in self.not_all
