"""What one seat could prove after each turn. Turn 0 is the deal."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from assistant.advice.position import moves
from assistant.deduction import Budget, Solution, certainties
from assistant.deduction.why import Explanation, explain
from assistant.record import Accusation, Card, Cleared, Entry, Lacks, Place, Question, Record, Unclaimed
from assistant.record.finds import find_times, found_before, without_later_finds


class Provable(NamedTuple):
    """After `turn`, the clues showed that the card lies in the place, or that it doesn't."""

    card: Card
    place: Place
    turn: int
    has: bool = True


class Timeline:
    """Without what came from opening the case file: being told isn't working it out."""

    def __init__(self, record: Record, budget: Budget | None = None) -> None:
        self.record = record
        self.last = max(record.turn_numbers, default=0)
        self.budget = budget or Budget()
        self._log = _earned(record)
        self._solutions: dict[int, Solution] = {}

    @property
    def is_complete(self) -> bool:
        """Otherwise what was found is still true, but something may have been provable sooner."""
        return not any(solution.too_hard for solution in self._solutions.values())

    @cached_property
    def moves(self) -> list[tuple[int, Question | Accusation]]:
        """Each with the number that players know its turn by."""
        record = self.record
        return [
            (record.turn_numbers[turn.start], move)
            for turn in record.turns
            for _, move in moves(record.with_log(record.log[turn.start : turn.stop]))
        ]

    def after(self, turn: int) -> Record:
        """A find is a clue from when it was made. One after my last turn in play never was."""
        record, end = self.record, bisect_right(self.record.turn_numbers, turn)
        log = self._log[:end]
        if find_times(log) and (end < len(record.log) or record.solved or record.me in record.out):
            known = max(found_before(record, end), *(entry.after_find or 0 for entry in log))
            log = [without_later_finds(entry, known, passes_back=False) for entry in log]
        return record.with_log(log)

    def solution(self, turn: int) -> Solution:
        if turn not in self._solutions:
            self._solutions[turn] = certainties(self.after(turn), self.budget)
        return self._solutions[turn]

    def first(self, card: Card, place: Place, known_at: int, has: bool = True) -> Provable:
        """When something that is provable after turn `known_at` first was."""

        def is_known(turn: int) -> bool:
            solution = self.solution(turn)
            return solution.place_of(card) == place if has else place not in solution.possible[card]

        return Provable(card, place, earliest(is_known, known_at), has)


def earliest(holds: Callable[[int], bool], last: int) -> int:
    """For what stays true once it is. `last` if it holds at no turn before that."""
    return bisect_left(range(last), True, key=holds)


def proof(record: Record, claim: Provable) -> Explanation | None:
    """From the turns up to the claim's alone. None if it didn't follow by then."""
    return explain(Timeline(record).after(claim.turn), claim.card, claim.place, claim.has)


def _earned(record: Record) -> list[Entry]:
    """The log, ignoring what came from opening the case file: at the ending, or after a wrong accusation."""
    log: list[Entry] = []
    is_over = has_looked = False
    for turn in record.turns:
        entries = record.log[turn.start : turn.stop]
        accusers = {entry.by for entry in entries if isinstance(entry, Accusation) and not entry.ignored}
        # In a notebook the look has no entry of its own, and may be noted any number of turns later.
        has_looked |= record.me in accusers
        for entry in entries:
            if isinstance(entry, Accusation):
                is_over |= entry.correct and not entry.ignored
                is_told = entry.by == record.me
            else:
                is_told = (has_looked or bool(accusers)) and _may_note_a_look(entry)
            log.append(replace(entry, ignored=True) if is_over or is_told else entry)
    return log


def _may_note_a_look(entry: Entry) -> bool:
    is_own_note = isinstance(entry, Lacks) and not entry.public
    return is_own_note or isinstance(entry, Unclaimed | Cleared)
