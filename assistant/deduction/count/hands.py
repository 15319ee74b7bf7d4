"""The course that every count follows: an order of the open cards, and a small automaton for each lot.

An automaton has the ways to fill its lot as the cards go by. The order changes the cost, never the result.
No one lot can follow a clue that spans lots, so a state keeps those that are unmet as bits.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant.deduction.budget import Budget
from assistant.deduction.clues import CardSet, CellSet, Layout, singles
from assistant.deduction.search import Grid

Floats: TypeAlias = NDArray[np.float64]
Indexes: TypeAlias = NDArray[np.intp]
Picks: TypeAlias = NDArray[np.int8]
Flags: TypeAlias = NDArray[np.bool]


def cell_table(layout: Layout, cells: CellSet) -> Flags:
    """(card, lot): whether that cell is among these."""
    table = np.zeros((layout.width, len(layout.lots)), bool)
    for cell in singles(cells):
        lot, card = divmod(cell.bit_length() - 1, layout.width)
        table[card, lot] = True
    return table


def running_sums(weights: Floats) -> Floats:
    """Down each column. For a few long rows this is several times faster than `cumsum`."""
    sums = weights.copy()
    for row in range(1, len(sums)):
        sums[row] += sums[row - 1]
    return sums


def pick_rows(sums: Floats, rng: np.random.Generator) -> Picks:
    """A random row for each column, in proportion to the weights that have these running sums."""
    points = rng.random(sums.shape[1]) * sums[-1]
    picks: Picks = (sums[:-1] <= points).sum(axis=0, dtype=np.int8)
    return picks


DEAD = 0


@dataclass(frozen=True)
class Vacancy:
    """What one place still needs of the cards that aren't placed."""

    place: int  # An index into the layout's lots.
    may: CardSet
    room: int
    one_of: Sequence[CardSet] = ()
    just_one_of: Sequence[CardSet] = ()
    not_all: Sequence[CardSet] = ()

    @property
    def clues(self) -> list[CardSet]:
        return [*self.just_one_of, *self.one_of, *self.not_all]


class Transition(NamedTuple):
    """How one card moves every place on. The places' states are numbered together, after `DEAD`."""

    card: int
    moves: Indexes  # Row 0: the next state if the card goes elsewhere. Row 1: if it comes here.
    takers: list[int]  # The vacancies that may take the card.
    widths: list[int]  # How many next states each vacancy has.


def vacancies_of(grid: Grid) -> list[Vacancy]:
    """Of a grid that has been narrowed."""
    layout, placed = grid.layout, grid.placed
    vacancies = []
    for place, cards in enumerate(grid.by_lot(grid.may)):
        if may := cards & ~placed:
            room = layout.sizes[place] - (cards & placed).bit_count()
            if place == layout.case_file:
                categories = [category & may for category in layout.categories if category & may]
                vacancies.append(Vacancy(place, may, room, just_one_of=categories, not_all=grid.not_all))
            else:
                vacancies.append(
                    Vacancy(place, may, room, grid.one_of[place] if place < layout.case_file else ())
                )
    return vacancies


def first_state(transitions: Sequence[Transition]) -> Indexes:
    """Every vacancy's state before the first card, as a column."""
    return np.arange(1, len(transitions[0].widths) + 1 if transitions else 1)[:, None]


def transitions_for(vacancies: Sequence[Vacancy], order: list[CardSet], budget: Budget) -> list[Transition]:
    """One for each open card. The vacancies must be those of a grid that some deal fits."""
    automata = [_automaton(vacancy, order, budget) for vacancy in vacancies]
    transitions = []
    for index, card in enumerate(order):
        skips, takes, widths = [DEAD], [DEAD], []
        offset = 0
        for automaton in automata:
            for skip, take in automaton[index]:
                skips.append(skip and skip + offset)
                takes.append(take and take + offset)
            widths.append(width := len(automaton[index + 1]))
            offset += width
        takers = [number for number, vacancy in enumerate(vacancies) if vacancy.may & card]
        moves = np.array(skips + takes, np.intp).reshape(2, -1)
        transitions.append(Transition(card.bit_length() - 1, moves, takers, widths))
    return transitions


def _automaton(vacancy: Vacancy, order: list[CardSet], budget: Budget) -> list[list[tuple[int, int]]]:
    """Before each card and after the last, every live state's (skip, take), counted from 1."""
    clues = vacancy.clues
    exclusive = (1 << len(vacancy.just_one_of)) - 1
    met_by_taking = (1 << len(clues) - len(vacancy.not_all)) - 1
    budget.spend(len(order) * (5 + len(clues) // 4))
    # A state is the room left and the clues unmet.
    states = {(vacancy.room, (1 << len(clues)) - 1): 1}
    left = vacancy.may
    forward: list[list[tuple[int, int]] | None] = []
    for card in order:
        if not card & left:
            forward.append(None)
            continue
        budget.spend(len(states) * (4 + len(clues) // 200))
        left ^= card
        touched = due = 0
        for index, cards in enumerate(clues):
            if cards & card:
                touched |= 1 << index
                if not cards & left:
                    due |= 1 << index
        after_skip, after_take = ~(touched & ~met_by_taking), ~(touched & met_by_taking)
        category, spare = touched & exclusive, left.bit_count()
        following: dict[tuple[int, int], int] = {}
        moves = []
        for room, unmet in states:
            skip = take = DEAD
            if room <= spare and not (rest := unmet & after_skip) & due:
                skip = following.setdefault((room, rest), len(following) + 1)
            rest = unmet & after_take
            if (
                room
                and unmet & category == category
                and not rest & (due if room > 1 else due | met_by_taking)
            ):
                take = following.setdefault((room - 1, rest), len(following) + 1)
            moves.append((skip, take))
        forward.append(moves)
        states = following
    return _minimal(forward, len(states))


def _minimal(forward: list[list[tuple[int, int]] | None], ends: int) -> list[list[tuple[int, int]]]:
    """Drop the states that lead nowhere, and merge those with the same future."""
    layers = [[(DEAD, DEAD)] * ends]
    renamed = list(range(ends + 1))
    for moves in reversed(forward):
        if moves is None:
            layers.append([(state + 1, DEAD) for state in range(len(layers[-1]))])
            continue
        names = {(DEAD, DEAD): DEAD}
        after, renamed = renamed, [DEAD]
        for skip, take in moves:
            renamed.append(names.setdefault((after[skip], after[take]), len(names)))
        layers.append(list(names)[1:])
    return layers[::-1]


Spread: TypeAlias = list[CardSet]  # For each vacancy, the cards that would meet the clue there.
Unmet: TypeAlias = NDArray[Any]  # A set of clues for each state.


@dataclass(frozen=True)
class Crossing:
    """What one card does to the clues."""

    opened: int  # The clues of which it is the first card,
    due: int  # and the last.
    met: list[int]  # For each taker, the clues that are met if it gets the card.


def spreads_of(grid: Grid, vacancies: Sequence[Vacancy], budget: Budget) -> list[Spread]:
    """Of a grid that has been narrowed. A clue that follows from another is left out."""
    needed: list[int] = []
    own = [cards << slot * grid.layout.width for slot, clues in enumerate(grid.one_of) for cards in clues]
    for cells in sorted(grid.any_of, key=int.bit_count):
        budget.spend(5 + (len(needed) + len(own)) // 10)
        if all(other & ~cells for other in (*own, *needed)):
            needed.append(cells)
    by_lot = map(grid.layout.by_lot, needed)
    return [[cards[vacancy.place] for vacancy in vacancies] for cards in by_lot]


def cards_of(spread: Spread) -> CardSet:
    return reduce(or_, spread, 0)


def crossings_for(spreads: Sequence[Spread], transitions: Sequence[Transition]) -> Sequence[Crossing | None]:
    """One for each transition. None if no clue spans lots."""
    if not spreads:
        return [None] * len(transitions)
    crossings, dealt, named = [], 0, [cards_of(spread) for spread in spreads]
    for transition in transitions:
        card = 1 << transition.card
        opened = due = 0
        met = [0] * len(transition.takers)
        for index, cards in enumerate(named):
            if cards & card:
                opened |= (not cards & dealt) << index
                due |= (not cards & ~dealt & ~card) << index
                for number, taker in enumerate(transition.takers):
                    met[number] |= bool(spreads[index][taker] & card) << index
        dealt |= card
        crossings.append(Crossing(opened, due, met))
    return crossings


_FEW_CATEGORIES = 6
_AUTOMATA_UNITS = 400_000


def counting_order(vacancies: Sequence[Vacancy], spreads: Sequence[Spread], budget: Budget) -> list[CardSet]:
    """Keeps the states few, by leaving few clues and places half dealt at a time."""
    groups = [cards for vacancy in vacancies for cards in (vacancy.may, *vacancy.clues)]
    groups += map(cards_of, spreads)
    groups_of: dict[CardSet, int] = {}
    for index, cards in enumerate(groups):
        for card in singles(cards):
            groups_of[card] = groups_of.get(card, 0) | 1 << index
    groups_of = dict(sorted(groups_of.items()))
    budget.spend(len(groups_of) * (len(groups) + len(groups_of)) // 3)
    order: list[CardSet] = []
    left = sum(groups_of)
    unopened = -1
    while groups_of:
        one_left = two_left = 0
        for index, cards in enumerate(groups):
            count = (cards & left).bit_count()
            if count == 1:
                one_left |= 1 << index
            elif count == 2:
                two_left |= 1 << index
        scores = {
            card: 2 * ((own & unopened).bit_count() - (own & one_left).bit_count())
            - (own & two_left).bit_count()
            for card, own in groups_of.items()
        }
        card = min(scores, key=scores.__getitem__)
        unopened &= ~groups_of.pop(card)
        left ^= card
        order.append(card)
    return _by_category_if_many(order, vacancies)


def sampling_order(vacancies: Sequence[Vacancy], spreads: Sequence[Spread]) -> list[CardSet]:
    """Keeps dead ends rare, by leaving the cards with most places and fewest clues until last."""
    freedom: dict[CardSet, int] = {}
    for vacancy in vacancies:
        for card in singles(vacancy.may):
            freedom[card] = freedom.get(card, 0) + 1 - 2 * sum(1 for cards in vacancy.one_of if cards & card)
    for spread in spreads:
        for card in singles(cards_of(spread)):
            freedom[card] -= 1
    return _by_category_if_many(sorted(freedom, key=lambda card: (freedom[card], card)), vacancies)


def _by_category_if_many(order: list[CardSet], vacancies: Sequence[Vacancy]) -> list[CardSet]:
    """Each category that is half dealt doubles the case file's states."""
    categories = [cards for vacancy in vacancies for cards in vacancy.just_one_of]
    if len(categories) <= _FEW_CATEGORIES:
        return order
    group = {card: card for card in order} | {card: cards for cards in categories for card in singles(cards)}
    groups = [group[card] for card in order]
    return sorted(order, key=lambda card: groups.index(group[card]))


class Course(NamedTuple):
    """How the open cards of a narrowed grid are dealt, one by one."""

    grid: Grid
    vacancies: list[Vacancy]
    spreads: list[Spread]
    transitions: list[Transition]

    @classmethod
    def of(cls, grid: Grid, budget: Budget, for_sampling: bool = False) -> "Course":
        vacancies = vacancies_of(grid)
        spreads = spreads_of(grid, vacancies, budget)
        if for_sampling:
            # If this runs out, the hands are large with many clues, and need the other order.
            with budget.attempt(_AUTOMATA_UNITS) as part:
                order = sampling_order(vacancies, spreads)
                return cls(grid, vacancies, spreads, transitions_for(vacancies, order, part))
        order = counting_order(vacancies, spreads, budget)
        return cls(grid, vacancies, spreads, transitions_for(vacancies, order, budget))

    def placed(self) -> list[tuple[int, int]]:
        """The other cards, each with its lot."""
        by_lot = enumerate(self.grid.by_lot(self.grid.may))
        return [
            (card.bit_length() - 1, lot) for lot, may in by_lot for card in singles(may & self.grid.placed)
        ]

    def takers(self, transition: Transition) -> Picks:
        """Each one's lot."""
        return np.array([self.vacancies[taker].place for taker in transition.takers], np.int8)

    def lots(self, picks: Sequence[Picks], count: int) -> Picks:
        """(card, deal), given which taker gets the card at each step."""
        lots = np.empty((self.grid.layout.width, count), np.int8)
        for card, lot in self.placed():
            lots[card] = lot
        for transition, own in zip(self.transitions, picks, strict=True):
            lots[transition.card] = self.takers(transition).take(own)
        return lots
