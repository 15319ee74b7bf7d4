"""Measures the advice: win rates without a board, the calibration of its hunches, and its speed."""

import json
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import mean

import click
from boardless.adviser import Adviser
from boardless.opponents import TUNED_ON, Focus
from boardless.people import HELD_OUT
from boardless.table import Game, Strategy, play

from assistant.advice import advise, review
from assistant.deduction import solve
from assistant.record import Record, parse_record
from assistant.sheet.story.telling import tell

OPPONENTS: dict[str, Callable[[Random], Strategy]] = {**TUNED_ON, **HELD_OUT}
POSITIONS = Path(__file__).parents[1] / "tests" / "positions"
BANDS = ((0.4, 0.6), (0.6, 0.75), (0.75, 0.85), (0.85, 0.95), (0.95, 1.0))


@click.command()
@click.option("--opponent", "opponents", type=click.Choice([*OPPONENTS]), multiple=True, help="Default: all.")
@click.option("--seats", type=click.IntRange(2, 6), default=4, show_default=True)
@click.option("--games", type=click.IntRange(0), default=200, show_default=True, help="0 for timings alone.")
@click.option("--seed", default=1, show_default=True)
@click.option(
    "--gaps",
    type=click.FloatRange(0, 1),
    multiple=True,
    help="Play the same games again, with this chance that the advised seat misses a card, or an answerer.",
)
def main(opponents: Sequence[str], seats: int, games: int, seed: int, gaps: Sequence[float]) -> None:
    """Play the advice against each opponent, beside `focus` in the same seat and on the same deals."""
    if games:
        print(f"{seats} seats, {games} games each, seed {seed}")
        for rate in 0, *gaps:
            print(f"\nwith {rate:.0%} gaps, though none for `focus`" if rate else "\nwithout gaps")
            print("opponent   advice wins   accuses wrongly   focus wins   mean ms   worst ms")
            hunches = {name: _match(name, seats, games, seed, rate) for name in opponents or OPPONENTS}
            for title, group in ("tuned on", TUNED_ON), ("held out", HELD_OUT):
                _calibration(title, [hunch for name in group for hunch in hunches.get(name, [])])
    _timings()


def _match(name: str, seats: int, games: int, seed: int, gaps: float) -> list[tuple[float, bool]]:
    """Print one opponent's row. Returns each hunch's chance, and whether it was right."""

    def game(number: int, tested: Strategy) -> Game:
        me = number % seats
        makers = [(lambda _: tested) if seat == me else OPPONENTS[name] for seat in range(seats)]
        return play(makers, f"{seed} {number}", me)

    wins = wrong = baseline = 0
    hunches: list[tuple[float, bool]] = []
    seconds: list[float] = []
    for number in range(games):
        me, adviser = number % seats, Adviser(gaps, f"gaps {seed} {number}")
        played = game(number, adviser)
        wins += played.winner == me
        wrong += me in played.records[me].out
        baseline += game(number, Focus(Random(number))).winner == me
        seconds += adviser.seconds
        hunches += [
            (hunch.chance, played.deal[hunch.card] == hunch.place)
            for advice in adviser.told
            for hunch in advice.hunches
        ]
    error = (wins * (games - wins) / games**3) ** 0.5
    print(
        f"{name:9}{wins / games:7.1%} ±{100 * error:4.1f}{wrong / games:18.1%}{baseline / games:13.1%}"
        f"{1000 * mean(seconds):10.1f}{1000 * max(seconds):11.1f}",
        flush=True,
    )
    return hunches


def _calibration(title: str, hunches: list[tuple[float, bool]]) -> None:
    if hunches:
        print(f"\nhunches, {title}   count   given as   right")
    for low, high in BANDS:
        if band := [(chance, right) for chance, right in hunches if low <= chance < high]:
            given, right = (mean(column) for column in zip(*band, strict=True))
            print(f"{f'{low:.0%} to {high:.0%}':17}{len(band):8}{given:11.1%}{right:8.1%}")


def _timings() -> None:
    print("\nCPU ms (mean, worst)      advise          review    Looking back   solve (baseline)")
    for name in "standard", "wide", "large", "gaps":
        lines = (POSITIONS / f"{name}.jsonl").read_text("utf-8").splitlines()
        records = [parse_record(json.loads(line)["record"]) for line in lines]
        print(f"{name:16}" + "".join(_timing(work, records) for work in (advise, review, _story, solve)))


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
