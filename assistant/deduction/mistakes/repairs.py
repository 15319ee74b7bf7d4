"""Finds the smallest sets of a record's parts without which the rest fits."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from assistant.deduction.budget import Budget
from assistant.deduction.clues import AT_DEAL, Clues, Layout
from assistant.deduction.search import clues_fit
from assistant.deduction.why.proofs import minimal_clash
from assistant.record import FACE_UP, Card, Holds, Place, Question, Record, Seat
from assistant.record.finds import passed_by

# Something that may have been entered wrongly: a run of entries, or one card of the set-up.
Part: TypeAlias = range | Card
Repair: TypeAlias = tuple[Part, ...]


class Hidden(NamedTuple):
    """A card that a seat may have passed on in several entries, which is one mistake."""

    seat: Seat
    card: Card
    passes: tuple[int, ...]
    exposed_in: int  # The last of them that is in the conflict.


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

    def hidden_cards(self, conflict: Collection[int]) -> Iterator[Hidden]:
        """Those with which the log fits. Every clash then has one of their passes."""
        record, layout = self.record, self.layout
        asked = {
            at: one for at, one in enumerate(record.log) if isinstance(one, Question) and not one.ignored
        }
        latest = sorted(asked.keys() & conflict, reverse=True)
        doubted = [(seat, card, at) for at in latest for seat in asked[at].passed for card in asked[at].cards]
        for seat, card in dict.fromkeys(one[:2] for one in doubted):
            passes = tuple(at for at, one in asked.items() if seat in one.passed and card in one.cards)
            runs = set(map(record.turn_of, passes))
            if len(passes) < 2 or any(map(runs.isdisjoint, self._clashes)):
                continue
            last, log = (
                next(at for at in latest if at in passes),
                {at: record.log[at] for run in runs for at in run},
            )
            log |= {at: passed_by(asked[at], set(asked[at].passed) - {seat}) for at in passes}
            clues = [layout.clues(entry, at) for at, entry in log.items()]
            if self.fit_without(runs, [*clues, layout.clues(Holds(seat, card), last)]):
                yield Hidden(seat, card, passes, last)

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
