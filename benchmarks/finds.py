"""Holds a find to the real deal, in games with one stuck card and truthful answers. Fails on any miss.

With --beside, it times `check` and Mend here and in another checkout instead.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

from tests.support.stuck import after_second_look, clashing, is_true, later_passes, stuck_games, true_mend

_ROUNDS = 5
_TIMING = """
import json, time
from assistant.deduction.check import double_check
from assistant.deduction.mistakes.diagnosis import locate
from assistant.deduction.mistakes.inquiry import inquire
from assistant.record import parse_record
from tests.support.records import positions

def took(job, record):
    start = time.process_time()
    job(record)
    return 1000 * (time.process_time() - start)

jobs = {"check": (double_check, "slips"), "suspects": (locate, "mistakes"), "Mend": (inquire, "mistakes")}
print(json.dumps({
    name: [took(job, parse_record(one["record"])) for one in positions(source)[:40]]
    for name, (job, source) in jobs.items()
}))
"""


def time_beside(other: Path) -> None:
    """The checkouts take turns, and each position counts with its least processor time."""
    runs: dict[Path, list[dict[str, list[float]]]] = {
        Path(__file__).parents[1].resolve(): [],
        other.resolve(): [],
    }
    for root in [*runs] * _ROUNDS:
        environment = {**os.environ, "PYTHONPATH": str(root)}
        output = subprocess.check_output([sys.executable, "-c", _TIMING], cwd=root, env=environment)
        runs[root].append(json.loads(output))
    for root, rounds in runs.items():
        print(root)
        for name in rounds[0]:
            least = list(map(min, zip(*(one[name] for one in rounds), strict=True)))
            print(f"  {name:<9} median {statistics.median(least):6.1f} ms   worst {max(least):6.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", default="7001")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT")
    options = parser.parse_args()
    if options.beside:
        time_beside(options.beside)
        return
    tally: Counter[str] = Counter()
    first = 0
    for game, rng in islice(stuck_games(options.seed), options.games):
        looked, later = after_second_look(game, rng)
        mended = true_mend(clashing(game, rng), game, rng)
        tally["the real deal fits after a second look"] += is_true(looked, game)
        tally["the passes after the find all stand"] += later_passes(looked) == [True] * later
        tally["Mend offers the true answer"] += mended is not None
        tally["the real deal fits after that answer"] += mended is not None and is_true(mended[0], game)
        first += mended is not None and mended[1]
    for name, games in (*tally.items(), ("that answer stands above More", first)):
        print(f"{name}: {games} of {options.games}")
    raise SystemExit(min(tally.values()) < options.games)


if __name__ == "__main__":
    main()
