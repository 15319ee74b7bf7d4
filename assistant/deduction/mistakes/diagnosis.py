"""Works out where a record that no deal fits may be wrong: the smallest sets of parts to do without."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, TypeAlias

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.clues import AT_DEAL, Clues, Layout
from assistant.deduction.mistakes.corrections import Correction, Slip, is_well_formed
from assistant.deduction.mistakes.slips import ignoring, size_corrections, without_entries, without_pass
from assistant.deduction.search import clues_fit, minimal_clash
from assistant.deduction.solver import fits
from assistant.deduction.why.arguments import WORK_UNITS, Arguer
from assistant.deduction.why.steps import Explanation, Step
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
        self._fitting: set[frozenset[Part]] = set()  # The log is known to fit without each of these.

    def fit_without(self, parts: Collection[Part], instead: Iterable[Clues] = ()) -> bool:
        return self._fit([part for part in self._clues if part not in parts], instead)

    def separate_clashes(self) -> list[list[Part]]:
        """Clashes that share no run, and without which the log fits. The set-up alone must fit."""
        clashes: list[list[Part]] = []
        while (clash := self._clash_without({part for clash in clashes for part in clash})) is not None:
            clashes.append([part for part in clash if isinstance(part, range)])
        return clashes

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
            last = next(at for at in latest if at in passes)
            # A set's order differs between processes, and the work that is counted would too.
            log = {at: record.log[at] for at in sorted(chain(*runs))}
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
        # To try each part of one clash is cheaper than to find the clashes that would rule some out.
        if not room and len(taken) == 1:
            yield from [taken] if self._is_repair(taken) else ()
            return
        clash = unmended[0] if unmended else self._clash_without(taken)
        if clash is None:
            yield taken
        elif room:
            for part in [part for part in clash if part not in trusted]:
                yield from self._repairs((*taken, part), trusted, room - 1)
                trusted = trusted | {part}

    def _is_repair(self, parts: Collection[Part]) -> bool:
        if frozenset(parts) not in self._fitting and self.fit_without(parts):
            self._fitting.add(frozenset(parts))
        return frozenset(parts) in self._fitting

    def _clash_without(self, parts: Collection[Part]) -> list[Part] | None:
        if self._is_repair(parts):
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


# Clashes are looked for in this many of the smallest repairs. All of them count towards the suspects.
_MOST_REPAIRS = 16
_MOST_CLASHES = 4


@dataclass(frozen=True)
class Diagnosis:
    conflict: tuple[int, ...] = ()  # Entries that can't all be true. Empty if the set-up alone can't.
    repairs: tuple[int, ...] = ()  # Every entry whose removal alone makes the log fit.
    steps: tuple[Step, ...] = ()  # Why the conflict's entries clash.
    suspects: frozenset[int] = frozenset()  # The log fits without these, if the set-up alone does.
    complete: bool = True  # False past the work budget: what is given is sound, but may not be smallest.
    doubtful_cards: tuple[Card, ...] = ()  # Cards of my hand, or face up, that a smallest repair changes.
    open_sizes: Correction | None = None  # Makes the hand sizes ranges, if they are among the suspects.
    blames_setup: bool = False  # Correcting the set-up takes fewer corrections than any of the mends.
    unsure: Correction | None = None  # Ignores every suspect, where they span several turns.
    other_clashes: tuple[Explanation, ...] = ()  # For turns that the mends change, outside the conflict.
    smallest: tuple[Repair, ...] = ()  # The smallest repairs, which the mends are worked out from.
    hidden: tuple[Hidden, ...] = ()  # Each would explain it all. Their passes are in doubt too.

    @property
    def arguments(self) -> list[tuple[Step, ...]]:
        """The steps of each clash."""
        return [self.steps, *(clash.steps for clash in self.other_clashes)]

    @property
    def clashing(self) -> set[int]:
        """The entries of every clash."""
        return set(self.conflict).union(*(clash.entries for clash in self.other_clashes))


def conflict_and_repairs(record: Record) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Both as in `Diagnosis`, without the work of finding mends."""
    clash, repairs, _ = _clash(record, Budget(WORK_UNITS))
    return (clash.entries if clash else ()), repairs


def suspects_in(record: Record, budget: Budget | None = None) -> Diagnosis:
    """For a record that doesn't fit. The sheet needs no clash argued, and that is a third of the work."""
    budget = budget or Budget(WORK_UNITS)
    return locate(record, budget) if record.departures else _Search(record, budget).diagnosis(())


def locate(record: Record, budget: Budget | None = None) -> Diagnosis:
    """With its clashes and their arguments. Empty for a record that fits."""
    budget = budget or Budget(WORK_UNITS)
    with budget.attempt(budget.left) as part:
        clash, single, complete = _clash(record, part)
    if clash is None:
        return Diagnosis()
    if (start := _first_bad_departure(record, budget)) is not None:
        return _from_departure(
            record, start, Diagnosis(clash.entries, single, clash.steps, complete=complete), budget
        )
    found = _Search(record, budget).diagnosis(clash.entries)
    return replace(
        found,
        conflict=clash.entries,
        repairs=single,
        steps=clash.steps,
        complete=complete and found.complete,
        other_clashes=_other_clashes(record, clash, turn_repairs(found.smallest)[:_MOST_REPAIRS], budget),
    )


def turn_repairs(repairs: Iterable[Repair]) -> list[list[range]]:
    """Those that leave the set-up alone."""
    return [turns for repair in repairs if len(turns := _turns_in(repair)) == len(repair)]


def _first_bad_departure(record: Record, budget: Budget) -> int | None:
    """The first that can't be true even without the other kinds of entry, where the set-up alone can."""
    moves = list(record.departures.items())
    for count in range(len(moves) + 1 if moves else 0):
        if fits(record.with_log(entry for _, entry in moves[:count]), budget) is False:
            return moves[count - 1][0] if count else None
    return None


def _from_departure(record: Record, start: int, clash: Diagnosis, budget: Budget) -> Diagnosis:
    """What the later entries mean hangs on that departure, so they are all in doubt with it."""
    before = locate(record.with_log(record.log[:start]), budget)
    later = [index for index in range(start, len(record.log)) if not record.log[index].ignored]
    suspects = before.suspects.union(later)
    unsure = ignoring(record, sorted(suspects), Slip.UNSURE)
    return replace(
        clash,
        suspects=suspects,
        smallest=tuple((range(index, index + 1),) for index in clash.repairs),
        complete=clash.complete and before.complete,
        doubtful_cards=before.doubtful_cards,
        unsure=unsure if suspects != set(clash.repairs) else None,
    )


def _other_clashes(
    record: Record, first: Explanation, repairs: Iterable[list[range]], budget: Budget
) -> tuple[Explanation, ...]:
    """With the other turns of a repair left out, what still clashes is why it takes this one."""
    clashes = [first]
    for turns in repairs if first.entries else ():
        for turn in turns:
            is_explained = any(index in turn for clash in clashes for index in clash.entries)
            if not is_explained and len(clashes) < _MOST_CLASHES:
                rest = without_entries(record, [index for other in turns if other != turn for index in other])
                with budget.attempt(budget.left) as part:
                    if (clash := Arguer(rest).argue(None, part)) and clash.complete:
                        clashes.append(clash)
                    else:
                        return tuple(clashes[1:])
    return tuple(clashes[1:])


def _clash(record: Record, budget: Budget) -> tuple[Explanation | None, tuple[int, ...], bool]:
    """The conflict, the entries that repair it alone, and whether both were worked out in full."""
    arguer = Arguer(record)
    with budget.attempt(budget.left) as part:
        clash = arguer.argue(None, part)
    if clash is None:
        return None, (), True
    repairs, complete = [], False
    with suppress(OutOfBudget):
        # A repair is in every conflict, unless it is a departure, which changes what the conflict means.
        for suspect in sorted({*clash.entries, *record.departures}):
            if suspect in record.departures:
                budget.spend(10 * len(record.log))
                rest = Arguer(without_entries(record, [suspect]))
                is_repair = not rest.force(rest.entries, None, budget)
            else:
                is_repair = not arguer.force(
                    [index for index in range(len(record.log)) if index != suspect], None, budget
                )
            if is_repair:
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
        self.repairs_found = self.blames_setup = False
        self.open_sizes: Correction | None = None
        self.hidden: tuple[Hidden, ...] = ()

    def diagnosis(self, conflict: Collection[int]) -> Diagnosis:
        """A hidden card is asked about in a turn of the `conflict`, or with none, of any clash."""
        budget = self.turns.budget
        with budget.attempt(budget.left) as part:
            self._find_repairs(conflict, part)
        doubtful = {part for repair in self.repairs for part in repair}
        return Diagnosis(
            suspects=self.suspects,
            complete=self.repairs_found,
            doubtful_cards=tuple(card for card in self.record.cards if card in doubtful),
            open_sizes=self.open_sizes,
            blames_setup=self.blames_setup,
            unsure=self._unsure(),
            smallest=tuple(self.repairs),
            hidden=self.hidden,
        )

    def _find_repairs(self, conflict: Collection[int], budget: Budget) -> None:
        turns = self.turns
        turns.budget = budget
        if not turns.fit_without(set(turns.runs)):
            self.repairs = turns.smallest_repairs(len(turns.place_of) + len(turns.runs), with_setup=True)
            self.suspects = self._entries_of(self.repairs)
            self.repairs_found = self.blames_setup = True
            return
        clashing = tuple(part for clash in turns.separate_clashes() for part in clash)
        self.repairs = [tuple(minimal_clash(clashing, lambda some: turns.fit_without(set(some))))]
        of_turns = turns.smallest_repairs(len(self.repairs[0]), with_setup=False)
        # Of equals, the latest turn is the one that the player can still check.
        of_turns.sort(key=lambda repair: -sum(self._entries_of([repair])))
        self.repairs = of_turns
        with_setup = turns.smallest_repairs(len(of_turns[0]), with_setup=True)
        self.repairs = list({frozenset(repair): repair for repair in (*with_setup, *of_turns)}.values())
        self.blames_setup = len(with_setup[0]) < len(of_turns[0])
        with_sizes = self._repairs_with_sizes(len(with_setup[0]) - 1)
        self.hidden = tuple(turns.hidden_cards(conflict or self._entries_of([clashing])))
        self.suspects = self._entries_of([*self.repairs, *with_sizes, *self._repairs_by_entry()])
        self.repairs_found = True

    def _unsure(self) -> Correction | None:
        passes = (index for one in self.hidden for index in one.passes)
        turns = {self.record.turn_of(index) for index in (*self.suspects, *passes)}
        if not self.repairs_found or not turn_repairs(self.repairs) or len(turns) < 2:
            return None
        return ignoring(self.record, sorted(self._entries_of([tuple(turns)])), Slip.UNSURE)

    def _repairs_with_sizes(self, most: int) -> list[Repair]:
        """Wrong hand sizes are one mistake. These are the turns that must go with them, if `most` will do."""
        record, budget = self.record, self.turns.budget
        widest = [one for one in size_corrections(record) if one.is_gap][-1:]
        if not widest:
            return []
        budget.spend(200 + 30 * len(record.log))
        opened = widest[0].apply(record)
        if record.departures and not is_well_formed(opened):
            return []
        parts = Parts(opened, record.turns, budget)
        repairs: list[Repair] = [()] if parts.fit_without(()) else []
        repairs = repairs or (parts.smallest_repairs(most, with_setup=False) if most else [])
        self.open_sizes = widest[0] if repairs else None
        return repairs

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
        turns = map(record.turn_of, starts)
        return frozenset(index for turn in turns for index in turn if not record.log[index].ignored)


def _turns_in(repair: Repair) -> list[range]:
    return sorted((part for part in repair if isinstance(part, range)), key=lambda turn: turn.start)


def provisional(record: Record, diagnosis: Diagnosis) -> Record:
    """It may name too few cards to be saved."""
    players = list((diagnosis.open_sizes.apply(record) if diagnosis.open_sizes else record).players)
    if record.me is not None and not isinstance(players[record.me].cards, int):
        players[record.me] = replace(players[record.me], cards=len(record.hand))
    log = list(record.log)
    for one in diagnosis.hidden:
        for index in one.passes:
            log[index] = without_pass(log[index], one.seat)
    return replace(
        without_entries(record.with_log(log), diagnosis.suspects),
        players=tuple(players),
        unnamed_face_up=sum(card in diagnosis.doubtful_cards for card in record.face_up),
        hand=tuple(card for card in record.hand if card not in diagnosis.doubtful_cards),
        face_up=tuple(card for card in record.face_up if card not in diagnosis.doubtful_cards),
    )
