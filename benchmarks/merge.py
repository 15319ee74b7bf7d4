"""Plays seeded games at a real table, with a server and by codes, and checks each against its deal.

`tests/support/real_table.py` has the players and the checks, and `stubborn_table.py` the players with habits.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from assistant.store.database import Database
from tests.support.real_table import Evening
from tests.support.stubborn_table import false_marks


@click.command()
@click.option("--games", default=1000, help="Of each kind, and ten times as many with habits.")
@click.option("--first", default=0, help="The first seed.")
@click.option("--only", type=click.Choice(["server", "codes", "habits"]))
def main(games: int, first: int, only: str | None) -> None:
    failed = 0
    if only in (None, "habits"):
        seeds = [seed for seed in range(first, first + 10 * games) if false_marks(seed)]
        print(f"habits: {len(seeds)} of {10 * games} had a false mark {seeds or ''}", flush=True)
        failed += len(seeds)
    for kind in (one for one in ("server", "codes") if only in (None, one)):
        start, did, asked, faulty = time.process_time(), Counter[str](), Counter[str](), 0
        folder = tempfile.TemporaryDirectory()
        database = Database(Path(folder.name), alone=True)
        for seed in range(first, first + games):
            evening = Evening(database, seed, by_codes=kind == "codes")
            did, asked, faulty = did + evening.did, asked + evening.asked, faulty + bool(evening.faults)
            if evening.faults:
                print(f"{kind}, seed {seed}: {evening.faults[0]}", flush=True)
        print(
            f"{kind}: {faulty} of {games} had a fault, {(time.process_time() - start) / games:.2f} s a game"
        )
        print(f"  they had {dict(did)}\n  and were asked {dict(asked)}", flush=True)
        failed += faulty
        folder.cleanup()
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
