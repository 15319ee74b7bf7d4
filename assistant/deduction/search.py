"""The search: whether any deal fits, and which places are possible for each card.

Quick rules narrow the cards that may lie in each slot, and python-constraint looks for deals among those.
A slot is a lot, except that the case file is one slot for each category. The seats come first.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from constraint import Constraint, Problem

from assistant.deduction.budget import Budget
from assistant.deduction.clues import CardSet, CellSet, Clues, Layout, singles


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


Matching: TypeAlias = list[CardSet]  # The cards in each slot.


def match(grid: Grid, near: Matching | None) -> Matching | None:
    """A deal that differs little from `near`, or None if there is none at all."""
    may = grid.may
    deal = [cards & allowed for cards, allowed in zip(near, may, strict=True)] if near else [0] * len(may)
    loose = grid.layout.all_cards - sum(deal)
    for slot, size in enumerate(grid.sizes):
        if not loose:
            break
        for _ in range(size - deal[slot].bit_count()):
            if cards := loose & may[slot]:
                card = cards & -cards
                deal[slot] |= card
            elif not (card := _pass_along(may, deal, loose, slot)):
                return None
            loose ^= card
    return deal


def _pass_along(may: list[CardSet], deal: Matching, loose: CardSet, short: int) -> CardSet:
    """Give `short` one more card through a chain of slots. Returns the loose card that ends it, or 0."""
    gives_to = {short: short}
    queue = [short]
    for taker in queue:
        for giver, cards in enumerate(deal):
            if cards & may[taker] and giver not in gives_to:
                gives_to[giver] = taker
                queue.append(giver)
                if found := loose & may[giver]:
                    found &= -found
                    deal[giver] |= found
                    _hand_on(may, deal, gives_to, giver)
                    return found
    return 0


def _hand_on(may: list[CardSet], deal: Matching, gives_to: dict[int, int], giver: int) -> None:
    while (taker := gives_to[giver]) != giver:
        cards = deal[giver] & may[taker]
        card = cards & -cards
        deal[giver] ^= card
        deal[taker] |= card
        giver = taker


def rearrangements(may: list[CardSet], deal: Matching) -> list[CardSet]:
    """For each slot, the cards that lie there in some matching. `deal` is any one matching."""
    # A card can move exactly when a ring of slots, each taking a card from the next, leads back to it.
    slots = [slot for slot, cards in enumerate(deal) if cards != may[slot]]
    reach = {slot: may[slot] for slot in slots}
    for middle in slots:
        cards, onward = deal[middle], reach[middle]
        for slot in slots:
            if reach[slot] & cards:
                reach[slot] |= onward
    result = deal[:]
    for slot in slots:
        cards = deal[slot]
        result[slot] = may[slot] & sum([deal[other] for other in slots if reach[other] & cards])
    return result


# A variable: which of these cards the slot holds, which of them lies outside the case file, or which of
# these cells the deal uses.
_Choice: TypeAlias = tuple[int, CardSet]
_OUTSIDE_FILE = -1
_ACROSS = -2
# python-constraint sorts all variables at every step, so further choices wait for a nested problem.
_MOST_VARIABLES = 12


def clues_fit(layout: Layout, clues: Iterable[Clues], budget: Budget) -> bool:
    """Whether some deal fits the set-up and all the clues. Raises `OutOfBudget`."""
    grid = Grid.of(layout, clues, budget)
    return grid is not None and find_deal(grid, None, budget) is not None


def find_deal(grid: Grid, near: Matching | None, budget: Budget) -> Matching | None:
    """Narrow the grid, and return a deal that fits it, starting the search from `near`."""
    deal = _narrow_and_match(grid, near, budget)
    return deal and _mend(grid, deal, budget)


def settle(grid: Grid, deal: Matching, budget: Budget) -> None:
    """Rule out every cell that no deal uses, given one that fits. Cut short, the grid is still sound."""
    seen = _variations(grid, deal, budget)
    for slot in reversed(range(len(seen))):
        while unseen := grid.may[slot] & ~seen[slot]:
            card = unseen & -unseen
            supposed = grid.copy()
            supposed.put(card, slot)
            if found := find_deal(supposed, deal, budget):
                deal = found
                seen = [old | new for old, new in zip(seen, _variations(grid, deal, budget), strict=True)]
            else:
                grid.may[slot] ^= card
                grid.narrow(budget)


def _variations(grid: Grid, deal: Matching, budget: Budget) -> list[CardSet]:
    """The cells of the deals that meet each clue with the same card as this one."""
    budget.spend(5 * len(deal) + (sum(map(len, grid.one_of)) + len(grid.not_all)) // 4)
    pinned = 0
    for held, clues in zip(deal, grid.one_of, strict=True):
        if clues:
            pinned |= _one_from_each([cards & held for cards in clues])
    may = [allowed & (held | ~pinned) for allowed, held in zip(grid.may, deal, strict=True)]
    if grid.not_all:
        outside = ~grid.in_file(deal)
        cleared = _one_from_each([cards & outside for cards in grid.not_all])
        for slot in grid.file_slots:
            may[slot] &= ~cleared
    if grid.any_of:
        budget.spend(len(grid.any_of) * len(deal) // 2)
        used = grid.cells(deal)
        for cells in grid.any_of:
            card, _ = grid.cell(cells & used & grid.layout.cells(pinned) or cells & used)
            grid.confine(may, card, cells)
            pinned |= card
    return rearrangements(may, deal)


def _one_from_each(sets: list[CardSet]) -> CardSet:
    chosen = 0
    for cards in sorted(sets, key=int.bit_count):
        if not cards & chosen:
            chosen |= cards & -cards
    return chosen


def _narrow_and_match(grid: Grid, near: Matching | None, budget: Budget) -> Matching | None:
    budget.spend(2 * len(grid.may))
    return match(grid, near) if grid.narrow(budget) else None


def _broken(grid: Grid, deal: Matching) -> list[_Choice]:
    """The clues that a matching fails to meet."""
    broken = [
        (seat, cards) for seat, clues in enumerate(grid.one_of) for cards in clues if not cards & deal[seat]
    ]
    if grid.not_all:
        outside = ~grid.in_file(deal)
        broken += [(_OUTSIDE_FILE, cards) for cards in grid.not_all if not cards & outside]
    if grid.any_of:
        used = grid.cells(deal)
        broken += [(_ACROSS, cells) for cells in grid.any_of if not cells & used]
    return broken


def _mend(grid: Grid, deal: Matching, budget: Budget) -> Matching | None:
    """Turn a matching into a deal that fits, with one variable for each clue that it breaks."""
    choices = _broken(grid, deal)
    if not choices:
        return deal
    choices = sorted(choices, key=lambda choice: choice[1].bit_count())[:_MOST_VARIABLES]
    budget.spend(20 + 5 * len(choices))
    problem = Problem()
    for choice in choices:
        problem.addVariable(choice, list(singles(choice[1])))
    dealable = _Dealable(grid, deal, budget)
    problem.addConstraint(dealable, choices)
    return dealable.found if problem.getSolution() else None


class _Dealable(Constraint):  # type: ignore[misc]
    """Holds while the remaining cards can be dealt around the choices made so far."""

    def __init__(self, grid: Grid, deal: Matching, budget: Budget) -> None:
        self.found: Matching | None = None
        self._budget = budget
        # Ever larger sets of assignments, each with what follows from it.
        self._path: list[tuple[set[tuple[_Choice, CardSet]], Grid, Matching]] = [(set(), grid, deal)]

    def preProcess(self, *_: object) -> None:
        """The default would try every value of a lone variable, where the first that fits is enough."""

    def __call__(
        self,
        variables: list[_Choice],
        domains: dict[_Choice, Any],
        assignments: dict[_Choice, CardSet],
        forwardcheck: object = False,
    ) -> bool:
        if self.found:
            return True
        self._budget.spend(8 + len(variables))
        made = set(assignments.items())
        while not self._path[-1][0] <= made:
            self._path.pop()
        earlier, grid, near = self._path[-1]
        grid = grid.copy()
        for (seat, _), card in made - earlier:
            if seat == _OUTSIDE_FILE:
                grid.clear(card)
            elif seat == _ACROSS:
                grid.put(*grid.cell(card))
            else:
                grid.put(card, seat)
        deal = _narrow_and_match(grid, near, self._budget)
        if deal is None:
            return False
        if len(assignments) == len(variables) or not _broken(grid, deal):
            self.found = _mend(grid, deal, self._budget)
            return self.found is not None
        self._path.append((made, grid, deal))
        return all(_prune(grid, choice, domains[choice]) for choice in variables if choice not in assignments)


def _prune(grid: Grid, choice: _Choice, domain: Any) -> bool:
    """Forward checking: hide the values that are ruled out, or all but one that already holds."""
    seat, cards = choice
    if seat == _OUTSIDE_FILE:
        in_file = grid.in_file(grid.may)
        met, allowed = cards & ~in_file, ~(in_file & grid.placed)
    elif seat == _ACROSS:
        allowed = grid.cells(grid.may)
        met = cards & allowed & grid.layout.cells(grid.placed)
    else:
        met, allowed = cards & grid.may[seat] & grid.placed, grid.may[seat]
    if len(domain) > 1:
        keep = met & -met or allowed
        for card in [card for card in domain if not card & keep]:
            domain.hideValue(card)
    return bool(domain)


_T = TypeVar("_T")


def minimal_clash(items: Sequence[_T], clash: Callable[[list[_T]], bool]) -> list[_T]:
    """Of items that clash. Early items are kept in preference, and halving keeps long lists cheap."""

    def needed(kept: list[_T], rest: list[_T], just_added: bool) -> list[_T]:
        if just_added and clash(kept):
            return []
        if len(rest) <= 1:
            return rest
        early, late = rest[: len(rest) // 2], rest[len(rest) // 2 :]
        from_late = needed(kept + early, late, True)
        return needed(kept + from_late, early, bool(from_late)) + from_late

    return needed([], list(items), True)
