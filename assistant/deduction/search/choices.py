"""Decides what is possible, by looking for deals with python-constraint."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from constraint import Constraint, Problem

from assistant.deduction.budget import Budget
from assistant.deduction.clues import Clues, Layout
from assistant.deduction.lots import CardSet, singles
from assistant.deduction.search.grid import Grid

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
