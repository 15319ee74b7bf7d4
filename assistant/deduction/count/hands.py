"""For each lot alone, the ways to fill it as the open cards go by: a small automaton."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from assistant.deduction.budget import Budget
from assistant.deduction.count.arrays import Indexes
from assistant.deduction.lots import CardSet
from assistant.deduction.search.grid import Grid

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
