"""Works out what is wrong with a record that no deal fits, and what would put it right."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.mistakes.corrections import Mend
from assistant.deduction.mistakes.mends import handful, mends_for
from assistant.deduction.mistakes.repairs import Parts, Repair
from assistant.deduction.mistakes.slips import ignoring
from assistant.deduction.why.arguments import WORK_UNITS, Arguer
from assistant.deduction.why.steps import Explanation, Step
from assistant.record import Card, Record

# Mends are worked out for this many of the smallest repairs. All of them count towards the suspects.
_MOST_REPAIRS = 16


@dataclass(frozen=True)
class Diagnosis:
    conflict: tuple[int, ...] = ()  # Entries that can't all be true. Empty if the set-up alone can't.
    repairs: tuple[int, ...] = ()  # Every entry whose removal alone makes the log fit.
    steps: tuple[Step, ...] = ()  # Why the conflict's entries clash.
    suspects: frozenset[int] = frozenset()  # The log fits without these, if the set-up alone does.
    mends: tuple[Mend, ...] = ()  # Likeliest first.
    complete: bool = True  # False past the work budget: what is given is sound, but may not be smallest.
    doubtful_cards: tuple[Card, ...] = ()  # Cards of my hand, or face up, that a smallest repair changes.


def conflict_and_repairs(
    record: Record, budget: Budget | None = None
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Both as in `Diagnosis`, without the work of finding mends."""
    clash, repairs, _ = _clash(record, budget or Budget(WORK_UNITS))
    return (clash.entries if clash else ()), repairs


def diagnose(record: Record, budget: Budget | None = None) -> Diagnosis:
    """A record that fits gets an empty diagnosis."""
    budget = budget or Budget(WORK_UNITS)
    with budget.attempt(budget.left) as part:
        clash, single, complete = _clash(record, part)
    if clash is None:
        return Diagnosis()
    search = _Search(record, budget)
    with budget.attempt(budget.left) as part:
        search.find_repairs(part)
    with budget.attempt(budget.left) as part:
        search.find_mends(part)
    doubtful = {part for repair in search.repairs for part in repair}
    return Diagnosis(
        clash.entries,
        single,
        clash.steps,
        search.suspects | frozenset(single),
        handful(search.mends, search.last_resort, record.me),
        complete and search.repairs_found and search.mends_found,
        tuple(card for card in record.cards if card in doubtful),
    )


def _clash(record: Record, budget: Budget) -> tuple[Explanation | None, tuple[int, ...], bool]:
    """The conflict, the entries that repair it alone, and whether both were worked out in full."""
    arguer = Arguer(record)
    with budget.attempt(budget.left) as part:
        clash = arguer.argue(None, part)
    if clash is None:
        return None, (), True
    repairs, complete = [], False
    with suppress(OutOfBudget):
        # A repair is in every conflict, so no other entry needs trying.
        for suspect in clash.entries:
            if not arguer.force(
                [index for index in range(len(record.log)) if index != suspect], None, budget
            ):
                repairs.append(suspect)
        complete = clash.complete
    return clash, tuple(repairs), complete


class _Search:
    """Holds a sound answer from the start, and improves it for as long as the budget lasts."""

    def __init__(self, record: Record, budget: Budget) -> None:
        self.record = record
        self.turns = Parts(record, record.turns, budget)
        # Until every smallest repair is known, any entry could be the wrong one.
        self.suspects = self._entries_of([tuple(self.turns.runs)])
        self.repairs: list[Repair] = []
        self.mends: list[Mend] = []
        self.last_resort: Mend | None = None
        self.repairs_found = self.mends_found = False

    def find_repairs(self, budget: Budget) -> None:
        turns = self.turns
        turns.budget = budget
        if not turns.fit_without(set(turns.runs)):
            self.repairs = turns.smallest_repairs(len(turns.place_of) + len(turns.runs), with_setup=True)
            self.suspects = self._entries_of(self.repairs)
            self.repairs_found = True
            return
        clashing = tuple(part for clash in turns.separate_clashes() for part in clash)
        self.repairs = [turns.needed_of(clashing)]
        self.last_resort = self._ignoring(self.repairs[0])
        of_turns = turns.smallest_repairs(len(self.repairs[0]), with_setup=False)
        # Of equals, the latest turn is the one that the player can still check.
        self.last_resort = self._ignoring(max(of_turns, key=lambda repair: sum(self._entries_of([repair]))))
        self.repairs = of_turns
        with_setup = turns.smallest_repairs(len(of_turns[0]), with_setup=True)
        self.repairs = list({frozenset(repair): repair for repair in (*with_setup, *of_turns)}.values())
        self.suspects = self._entries_of([*self.repairs, *self._repairs_by_entry()])
        self.repairs_found = True

    def find_mends(self, budget: Budget) -> None:
        self.turns.budget = budget
        # Turns go before set-up cards of the same size, since they are the likelier to be wrong.
        ordered = sorted(
            self.repairs, key=lambda repair: (len(repair), sum(isinstance(one, str) for one in repair))
        )
        smallest = [repair for repair in ordered if len(repair) == len(ordered[0])]
        for repair in smallest[:_MOST_REPAIRS]:
            self.mends += mends_for(self.turns, repair)
        if not self.mends:
            for repair in ordered[len(smallest) :][:_MOST_REPAIRS]:
                self.mends += mends_for(self.turns, repair)
        self.mends_found = True

    def _repairs_by_entry(self) -> list[Repair]:
        """Where a turn has several entries, counting entries may make other repairs the smallest."""
        count = len(self.record.log)
        if len(self.record.turns) == count:
            return []
        entries = Parts(self.record, (range(index, index + 1) for index in range(count)), self.turns.budget)
        return entries.smallest_repairs(count, with_setup=False)

    def _entries_of(self, repairs: Iterable[Repair]) -> frozenset[int]:
        """Whole turns, since one slip of the thumb can spoil all of a turn's entries."""
        record = self.record
        starts = {part.start for repair in repairs for part in repair if isinstance(part, range)}
        turns = (record.turns[record.turn_numbers[start] - 1] for start in starts)
        return frozenset(index for turn in turns for index in turn if not record.log[index].ignored)

    def _ignoring(self, repair: Repair) -> Mend | None:
        turns = sorted((part for part in repair if isinstance(part, range)), key=lambda turn: turn.start)
        return Mend(tuple(ignoring(self.record, turn) for turn in turns)) if turns else None
