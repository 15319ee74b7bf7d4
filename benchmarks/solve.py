"""Times the solver on the reference positions, on simulated games and on hard records, beside a baseline.

The baseline gives python-constraint one variable for each card, and asks it for certainties only.
Times are processor times, and each group runs in a fresh process, so that its peak memory is its own.
"""

import json
import multiprocessing
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import Literal

import numpy as np
from constraint import Constraint, Problem

from assistant.deduction import certainties, fits, solve, solve_and_draw
from assistant.deduction.budget import Budget
from assistant.deduction.clues import Layout, singles
from assistant.deduction.search import Grid
from assistant.record import Record, parse_record
from tests.support.simulated import (
    SIXTY_CARDS,
    THIRTY_CARDS,
    game,
    pigeonholes,
    without_passes,
    wrong_accusations,
)

POSITIONS = Path(__file__).parents[1] / "tests" / "positions"
BASELINE_CAP = 0.5  # Seconds for one position.
DRAWS = 10_000
ANSWERS: tuple[Literal["first", "everyone"], ...] = ("first", "everyone")


def reference(name: str) -> list[Record]:
    lines = (POSITIONS / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [parse_record(json.loads(line)["record"]) for line in lines]


def every_stage(spectator: bool) -> list[Record]:
    stages = product((8, 9, 10), ANSWERS, (0, 2, 4, 7, 12, 20, 40))
    return [
        game(THIRTY_CARDS, players, turns, turns, answers, spectator) for players, answers, turns in stages
    ]


def largest_table() -> list[Record]:
    return [
        game(SIXTY_CARDS, 12, turns, turns, answers) for answers in ANSWERS for turns in (0, 10, 20, 40, 70)
    ]


def long_logs() -> list[Record]:
    return [
        game((6, 6, 9), 6, 400, 0),
        game(THIRTY_CARDS, 10, 800, 0),
        game(SIXTY_CARDS, 12, 2000, 0, "everyone"),
    ]


def built_to_be_hard() -> list[Record]:
    return [
        pigeonholes(12),
        wrong_accusations(SIXTY_CARDS, 12, 2000, 0),
        wrong_accusations((3,) * 20, 12, 2000, 0),
        without_passes(game(SIXTY_CARDS, 12, 130, 0, spectator=True)),
    ]


GROUPS: dict[str, Callable[[], list[Record]]] = {
    **{name: partial(reference, name) for name in ("standard", "wide", "large", "gaps")},
    "30 cards, 8-10 players": partial(every_stage, False),
    "the same, spectator": partial(every_stage, True),
    "60 cards, 12 players": largest_table,
    "400-2,000 entries": long_logs,
    "built to be hard": built_to_be_hard,
}


class _Rule(Constraint):  # type: ignore[misc]
    """Judges partial deals too, and stops the search at the deadline."""

    def __init__(self, holds: Callable[[list[int]], bool], deadline: float) -> None:
        self.holds, self.deadline = holds, deadline

    def __call__(self, cards: list[int], _: object, slots: dict[int, int], __: object = False) -> bool:
        if time.process_time() > self.deadline:
            raise TimeoutError
        return self.holds([slots.get(card, _UNDEALT) for card in cards])


_UNDEALT = -1


def baseline_deal(grid: Grid, deadline: float) -> dict[int, int] | None:
    problem = Problem()
    cards = list(singles(grid.layout.all_cards))
    for card in cards:
        if not (slots := [slot for slot, may in enumerate(grid.may) if may & card]):
            return None
        problem.addVariable(card, slots)

    def sizes_hold(slots: list[int]) -> bool:
        return all(slots.count(slot) <= size for slot, size in enumerate(grid.sizes))

    def answered(seat: int, slots: list[int]) -> bool:
        return seat in slots or _UNDEALT in slots

    def wrong(slots: list[int]) -> bool:
        return any(slot not in grid.file_slots for slot in slots)

    problem.addConstraint(_Rule(sizes_hold, deadline), cards)
    for seat, clues in enumerate(grid.one_of):
        for asked in clues:
            problem.addConstraint(_Rule(partial(answered, seat), deadline), list(singles(asked)))
    for accused in grid.not_all:
        problem.addConstraint(_Rule(wrong, deadline), list(singles(accused)))
    deal: dict[int, int] | None = problem.getSolution()
    return deal


def baseline(record: Record) -> None:
    """Looks for a deal for each cell that no deal has used yet."""
    deadline = time.process_time() + BASELINE_CAP
    layout = Layout(record)
    grid = Grid.of(layout, layout.log_clues(), Budget())
    assert grid is not None
    seen: set[tuple[int, int]] = set()
    try:
        for slot, may in enumerate(grid.may):
            for card in singles(may):
                if (card, slot) not in seen:
                    supposed = grid.copy()
                    supposed.put(card, slot)
                    seen.update((baseline_deal(supposed, deadline) or {}).items())
    except TimeoutError:
        pass


def milliseconds(work: Callable[[Record], object], records: list[Record]) -> list[float]:
    times = []
    for record in records:
        start = time.process_time()
        work(record)
        times.append((time.process_time() - start) * 1000)
    return times


def peak_memory() -> str:
    if sys.platform == "win32":
        return "not measured"
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB"


def show(label: str, times: list[float], note: str = "") -> None:
    print(
        f"  {label:<26} median {statistics.median(times):8.2f} ms   worst {max(times):8.1f} ms{note}",
        flush=True,
    )


def measure(name: str) -> None:
    records = GROUPS[name]()
    print(f"{name} ({len(records)} positions)")
    outcomes = []

    def solve_and_note(record: Record) -> None:
        solution = solve(record)
        outcomes.append("too hard" if solution.too_hard else "estimated" if solution.margin else "exact")

    show("certainties", milliseconds(certainties, records))
    times = milliseconds(solve_and_note, records)
    show("certainties and odds", times, "".join(f"   {outcomes.count(o)} {o}" for o in sorted(set(outcomes))))
    if "too hard" not in outcomes:
        show("fits", milliseconds(fits, records))
        rng = np.random.default_rng(0)
        show(
            f"odds and {DRAWS:,} deals",
            milliseconds(lambda record: solve_and_draw(record, DRAWS, rng), records),
        )
    print(f"  peak memory {peak_memory()}")
    if (POSITIONS / f"{name}.jsonl").exists() and not any(record.has_gaps for record in records):
        times = milliseconds(baseline, records)
        capped = sum(taken >= BASELINE_CAP * 1000 for taken in times)
        show("baseline, certainties only", times, f"   {capped} stopped at {BASELINE_CAP} s")


def main() -> None:
    for name in GROUPS:
        process = multiprocessing.get_context("spawn").Process(target=measure, args=(name,))
        process.start()
        process.join()
        if process.exitcode:
            sys.exit(process.exitcode)


if __name__ == "__main__":
    main()
