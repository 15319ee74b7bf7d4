"""Measures the advice: win rates without a board, the calibration of its hunches, and its speed."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import Any

import click
from boardless.adviser import Adviser
from boardless.opponents import PROGRAMS, Focus
from boardless.people import PEOPLE
from boardless.table import Game, Strategy, play

from assistant.advice import advise
from assistant.deduction import solve
from assistant.record import Record, parse_record
from assistant.sheet.story import tell

OPPONENTS: dict[str, Callable[[Random], Strategy]] = {**PEOPLE, **PROGRAMS}
ROOT = Path(__file__).parents[1]
POSITIONS = ROOT / "tests" / "positions"
SETS = ("standard", "wide", "large", "gaps")
BANDS = ((0.4, 0.6), (0.6, 0.75), (0.75, 0.85), (0.85, 0.95), (0.95, 1.0))


@click.command()
@click.option("--opponent", "opponents", type=click.Choice([*OPPONENTS]), multiple=True, help="Default: all.")
@click.option("--seats", type=click.IntRange(2, 6), default=4, show_default=True)
@click.option(
    "--games", type=click.IntRange(0), default=200, show_default=True, help="0 for timings instead."
)
@click.option("--seed", default=1, show_default=True)
@click.option(
    "--gaps",
    type=click.FloatRange(0, 1),
    multiple=True,
    help="Play the same games again, with this chance that the advised seat misses a card, or an answerer.",
)
@click.option(
    "--against", type=click.Path(exists=True, path_type=Path), help="A checkout to time beside this."
)
def main(
    opponents: Sequence[str], seats: int, games: int, seed: int, gaps: Sequence[float], against: Path | None
) -> None:
    """Play the advice against each opponent, beside `focus` in the same seat and on the same deals."""
    if games:
        print(f"{seats} seats, {games} games each, seed {seed}")
        for rate in 0, *gaps:
            print(f"\nwith {rate:.0%} gaps, though none for `focus`" if rate else "\nwithout gaps")
            print("opponent   advice wins   accuses wrongly   focus wins")
            hunches = {name: _match(name, seats, games, seed, rate) for name in opponents or OPPONENTS}
            for name, found in hunches.items():
                _calibration(name, found)
    elif against:
        _beside(against)
    else:
        _timings()


def _match(name: str, seats: int, games: int, seed: int, gaps: float) -> list[tuple[float, bool]]:
    """Print one opponent's row. Returns each hunch's chance, and whether it was right."""

    def game(number: int, tested: Strategy) -> Game:
        me = number % seats
        makers = [(lambda _: tested) if seat == me else OPPONENTS[name] for seat in range(seats)]
        return play(makers, f"{seed} {number}", me, computers=name in PROGRAMS)

    wins = wrong = baseline = 0
    hunches: list[tuple[float, bool]] = []
    for number in range(games):
        me, adviser = number % seats, Adviser(gaps, f"gaps {seed} {number}")
        played = game(number, adviser)
        wins += played.winner == me
        wrong += me in played.records[me].out
        baseline += game(number, Focus(Random(number))).winner == me
        hunches += [(hunch.chance, played.deal[hunch.card] == hunch.place) for hunch in adviser.hunches]
    error = (wins * (games - wins) / games**3) ** 0.5
    print(
        f"{name:9}{wins / games:7.1%} ±{100 * error:4.1f}{wrong / games:18.1%}{baseline / games:13.1%}",
        flush=True,
    )
    return hunches


def _calibration(title: str, hunches: list[tuple[float, bool]]) -> None:
    if hunches:
        print(f"\nhunches, {title:10}count   given as   right")
    for low, high in BANDS:
        if band := [(chance, right) for chance, right in hunches if low <= chance < high]:
            given, right = (mean(column) for column in zip(*band, strict=True))
            print(f"{f'{low:.0%} to {high:.0%}':16}{len(band):8}{given:11.1%}{right:8.1%}")


def _positions(name: str) -> list[Any]:
    return [
        json.loads(line)["record"] for line in (POSITIONS / f"{name}.jsonl").read_text("utf-8").splitlines()
    ]


def _beside(other: Path) -> None:
    """The `advise` command of both checkouts gets each record in turn."""
    with ExitStack() as stack:
        command = [sys.executable, "app.py", "advise", "-", "--json"]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        both = [stack.enter_context(subprocess.Popen(command, cwd=root, **pipes)) for root in (ROOT, other)]
        print("median ms              here   other")
        for name, computers in product(SETS, (False, True)):
            times: tuple[list[float], ...] = [], []
            for record in _positions(name):
                record["players"] = [player | {"computer": computers} for player in record["players"]]
                for process, taken in zip(both, times, strict=True):
                    assert process.stdin and process.stdout
                    print(json.dumps(record), file=process.stdin, flush=True)
                    taken.append(json.loads(process.stdout.readline())["ms"])
            kind = "computers" if computers else "people"
            print(f"{name:10}{kind:9}" + "".join(f"{median(taken):8.1f}" for taken in times))


def _timings() -> None:
    print("\nCPU ms (mean, worst)      advise    Looking back   solve (baseline)")
    for name in SETS:
        records = list(map(parse_record, _positions(name)))
        print(f"{name:16}" + "".join(_timing(work, records) for work in (advise, _story, solve)))


def _story(record: Record) -> object:
    """With no tick made, which leaves the most to look for."""
    return tell(record, frozenset())


def _timing(work: Callable[[Record], object], records: list[Record]) -> str:
    seconds = []
    for record in records:
        start = time.process_time()
        work(record)
        seconds.append(time.process_time() - start)
    return f"{1000 * mean(seconds):9.1f}{1000 * max(seconds):7.0f}"


if __name__ == "__main__":
    main()
