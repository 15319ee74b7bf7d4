"""Finds the smallest sets of a record's parts without which the rest fits."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TypeAlias

from assistant.deduction.budget import Budget
from assistant.deduction.clues import AT_DEAL, Clues, Layout
from assistant.deduction.search import clues_fit
from assistant.deduction.why.proofs import minimal_clash
from assistant.record import FACE_UP, Card, Place, Record

# Something that may have been entered wrongly: a run of entries, or one card of the set-up.
Part: TypeAlias = range | Card
Repair: TypeAlias = tuple[Part, ...]


class Parts:
    """A record taken apart. The cards of the set-up are clues like any other, so they can be doubted too."""

    def __init__(self, record: Record, runs: Iterable[range], budget: Budget) -> None:
        self.record = record
        self.budget = budget
        self.layout = Layout(record)
        self.layout.setup = Clues()
        self.place_of: dict[Card, Place] = dict.fromkeys(record.face_up, FACE_UP)
        if record.me is not None:
            self.place_of |= dict.fromkeys(record.hand, record.me)
        log = self.layout.log_clues()
        self.runs = [run for run in runs if any(log[index] != Clues() for index in run)]
        self._clues: dict[Part, list[Clues]] = {run: log[run.start : run.stop] for run in self.runs}
        self._clues |= {
            card: [self.layout.has(card, place, AT_DEAL)] for card, place in self.place_of.items()
        }
        self._clashes: list[list[Part]] = []

    def fit_without(self, parts: Collection[Part], instead: Iterable[Clues] = ()) -> bool:
        return self._fit([part for part in self._clues if part not in parts], instead)

    def separate_clashes(self) -> list[list[Part]]:
        """Clashes that share no run, and without which the log fits. The set-up alone must fit."""
        clashes: list[list[Part]] = []
        while (clash := self._clash_without({part for clash in clashes for part in clash})) is not None:
            clashes.append([part for part in clash if isinstance(part, range)])
        return clashes

    def needed_of(self, parts: Sequence[Part]) -> Repair:
        """Of a repair, some parts that are a repair too, with none to spare."""
        return tuple(minimal_clash(parts, lambda some: self.fit_without(set(some))))

    def smallest_repairs(self, most: int, with_setup: bool) -> list[Repair]:
        """All of the smallest size, if that is at most `most`."""
        for size in range(most + 1):
            if found := list(self._repairs((), set() if with_setup else set(self.place_of), size)):
                return found
        return []

    def _repairs(self, taken: Repair, trusted: set[Part], room: int) -> Iterator[Repair]:
        """A repair takes a part from every clash. Later branches trust what earlier ones tried."""
        self.budget.spend(5 + 2 * len(self._clashes))
        unmended = sorted(
            (
                [part for part in clash if part not in trusted]
                for clash in self._clashes
                if not any(part in clash for part in taken)
            ),
            key=len,
        )
        if _count_apart(unmended) > room:
            return
        clash = unmended[0] if unmended else self._clash_without(taken)
        if clash is None:
            yield taken
        elif room:
            for part in [part for part in clash if part not in trusted]:
                yield from self._repairs((*taken, part), trusted, room - 1)
                trusted = trusted | {part}

    def _clash_without(self, parts: Collection[Part]) -> list[Part] | None:
        if self.fit_without(parts):
            return None
        # With the set-up first, a clash leans on it rather than on more entries.
        every: list[Part] = [*self.place_of, *self.runs]
        rest = [part for part in every if part not in parts]
        self._clashes.append(minimal_clash(rest, lambda some: not self._fit(some)))
        return self._clashes[-1]

    def _fit(self, parts: Sequence[Part], more: Iterable[Clues] = ()) -> bool:
        self.budget.spend(len(parts) // 2)
        clues = [clue for part in parts for clue in self._clues[part]]
        return clues_fit(self.layout, [*clues, *more], self.budget)


def _count_apart(clashes: list[list[Part]]) -> int:
    """How many of the clashes share no part, found greedily: a repair needs at least that many."""
    seen: set[Part] = set()
    count = 0
    for clash in clashes:
        if seen.isdisjoint(clash):
            seen.update(clash)
            count += 1
    return count
