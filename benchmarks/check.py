"""Measures how often the double-check's first three passes hold the slip, beside two baselines, and times it.

Times are processor times.
"""

import json
import statistics
import time
from collections.abc import Callable, Sequence
from itertools import islice
from random import Random

import click
from solve import POSITIONS, reference

from assistant.deduction import solve
from assistant.deduction.check import Check, double_check
from assistant.record import Question, Record, parse_record
from tests.support.overlooking import Game, Habits, games

Pass = tuple[int, int]


def passes(record: Record) -> list[Pass]:
    questions = ((at, entry) for at, entry in enumerate(record.log) if isinstance(entry, Question))
    return [(at, seat) for at, entry in questions for seat in entry.passed if seat != record.me]


def first(_: Record, check: Check) -> list[Pass]:
    return [(doubt.entry, doubt.seat) for doubt in check.ask[:3]]


def on_answer(record: Record, check: Check) -> list[Pass]:
    return [one for one in passes(record) if set(record.log[one[0]].cards) & set(check.cards)]


def latest(record: Record, check: Check) -> list[Pass]:
    return on_answer(record, check)[-3:]


def at_random(record: Record, check: Check) -> list[Pass]:
    among = on_answer(record, check)
    return Random(repr(record.log)).sample(among, min(3, len(among)))


PICKERS: dict[str, Callable[[Record, Check], list[Pass]]] = {
    "the double-check": first,
    "the latest three on the certain cards": latest,
    "three of those at random": at_random,
}


def timed(label: str, records: Sequence[Record]) -> list[Check]:
    checks, plain, checked = [], [], []
    for record in records:
        start = time.process_time()
        solve(record)
        middle = time.process_time()
        checks.append(double_check(record))
        plain.append((middle - start) * 1000)
        checked.append((time.process_time() - middle) * 1000)
    unchecked = sum(check.trust is None for check in checks)
    print(f"{label}: {len(records)} records, {unchecked} too hard")
    for name, times in (("check", checked), ("solve", plain)):
        print(f"  {name}  median {statistics.median(times):6.1f} ms   worst {max(times):6.1f} ms", flush=True)
    return checks


def report(label: str, played: Sequence[Game]) -> None:
    checks = timed(label, [game.record for game in played])
    wrong = [
        (game, check) for game, check in zip(played, checks, strict=True) if check.cards != game.case_file
    ]
    trust = statistics.mean(check.trust or 0 for check in checks)
    print(f"  mean trust {trust:.3f}, right {1 - len(wrong) / len(played):.3f}")
    for name, pick in PICKERS.items():
        found = sum(not game.slips.isdisjoint(pick(game.record, check)) for game, check in wrong)
        print(
            f"  {name:<38} {found} of {len(wrong)} wrong answers, {found / max(len(wrong), 1):.1%}",
            flush=True,
        )


def given() -> list[Game]:
    lines = map(json.loads, (POSITIONS / "slips.jsonl").read_text("utf-8").splitlines())
    return [
        Game(parse_record(line["record"]), tuple(line["case_file"]), frozenset(map(tuple, line["slips"])))
        for line in lines
    ]


@click.command()
@click.option("--games", "count", default=3000)
@click.option("--seed", default="7001")
@click.option(
    "--own", default=Habits().own, help="How readily players name their own cards. An unseen one is 1."
)
def main(count: int, seed: str, own: float) -> None:
    report("slips", given())
    for name in ("standard", "gaps", "wide", "large"):
        timed(name, reference(name))
    report("simulated", list(islice(games(seed, Habits(own)), count)))


if __name__ == "__main__":
    main()
