"""Latency, errors, lost turns and memory of a server on loopback, under 300 phones or a multiple."""

import asyncio
import json
import math
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import click
import psutil
from phones.games import FourPhoneTable, Game, Notebook, audit, hang_up
from phones.phone import NoReply, Refused
from phones.shared import PHONES, SharedNotebook

from assistant.store.database import Database
from tests.support import simulated
from tests.support.server import Server

# Four phones at each table and each shared notebook.
TABLES, SHARED, NOTEBOOKS = 35, 20, 80
POLL_SECONDS, MOVE_SECONDS, TURN_SECONDS, CHECK_SECONDS = 1, 5, 20, 5
STANDARD_DECK = (6, 6, 9)


class Run:
    def __init__(self, server: Server, seconds: float) -> None:
        self.errors: Counter[str] = Counter()
        self.peak_rss = 0
        self._server, self._seconds, self._end = psutil.Process(server.process.pid), seconds, 0.0

    async def play(self, games: list[Game], heavy: Notebook | None, rng: Random) -> None:
        """Pages are opened first, one at a time, as they would be over an evening. That isn't timed."""
        for game in games:
            await self._attempt(game.open)
            for phone in game.phones:
                phone.timings.clear()
        habits: list[tuple[float, Callable[[], Awaitable[None]]]] = [(0.25, self._weigh)]
        for game in games:
            if isinstance(game, Notebook):
                habits += [(TURN_SECONDS, game.write), (CHECK_SECONDS, game.check)]
            elif isinstance(game, SharedNotebook):
                habits += [(TURN_SECONDS, game.write), *((POLL_SECONDS, seat.poll) for seat in game.seats)]
            elif isinstance(game, FourPhoneTable):
                habits += [(MOVE_SECONDS, game.write), *((POLL_SECONDS, seat.poll) for seat in game.seats)]
        if heavy:
            habits += [(1, heavy.write), (1, partial(_count_patiently, heavy))]
        cpu, self._end = self._cpu_seconds(), time.monotonic() + self._seconds
        await asyncio.gather(*(self._repeat(period, rng.random(), act) for period, act in habits))
        self.cores = [
            (after - before) / self._seconds for before, after in zip(cpu, self._cpu_seconds(), strict=True)
        ]
        for game in [*games, *filter(None, [heavy])]:
            hang_up(game)

    async def _repeat(self, period: float, phase: float, act: Callable[[], Awaitable[None]]) -> None:
        """On a fixed beat, so that a slow server doesn't lighten its own load."""
        due = time.monotonic() + phase * period
        while max(due, time.monotonic()) < self._end:
            await asyncio.sleep(due - time.monotonic())
            await self._attempt(act)
            due += period

    async def _attempt(self, act: Callable[[], Awaitable[None]]) -> None:
        try:
            await act()
        except (NoReply, Refused, LookupError) as error:
            self.errors[str(error)] += 1

    async def _weigh(self) -> None:
        total = 0
        for process in (self._server, *self._server.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        self.peak_rss = max(self.peak_rss, total)

    def _cpu_seconds(self) -> tuple[float, float]:
        """Of the server, and of its workers, living or ended."""
        own = self._server.cpu_times()
        workers = own.children_user + own.children_system
        for worker in self._server.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                workers += sum(worker.cpu_times()[:2])
        return own.user + own.system, workers


async def _count_patiently(notebook: Notebook) -> None:
    await notebook.phone.send("odds", f"{notebook.url}/sheet?patient", expect=(200, 503))


def _percentile_ms(seconds: list[float], share: float) -> float:
    return round(sorted(seconds)[math.ceil(share * len(seconds)) - 1] * 1000, 1)


def _table(timings: list[tuple[str, float]]) -> str:
    by_kind = defaultdict(list)
    for kind, seconds in timings:
        by_kind[kind].append(seconds)
    lines = [f"{'request':8}{'count':>8}{'p50 ms':>10}{'p99 ms':>10}{'worst ms':>10}"]
    for kind, times in sorted(by_kind.items()):
        lines.append(
            f"{kind:8}{len(times):8}" + "".join(f"{_percentile_ms(times, s):10}" for s in (0.5, 0.99, 1))
        )
    return "\n".join(lines)


@click.command(help=__doc__)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line.")
@click.option("--scale", type=click.FloatRange(0.02), default=1.0, help="Times as many phones.")
@click.option("--heavy", is_flag=True, help="Add a phone, left out of the figures, with a very hard record.")
@click.option("--seconds", type=click.FloatRange(1), default=20.0, help="How long the phones play.")
def main(as_json: bool, scale: float, heavy: bool, seconds: float) -> None:
    tables, shared, notebooks = (round(count * scale) for count in (TABLES, SHARED, NOTEBOOKS))
    rng = Random(1)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        server = Server(Path(folder, "data"))
        database = Database(server.data)
        games: list[Game] = []
        with database.write() as db:
            for _ in range(tables):
                games.append(FourPhoneTable(db, server.port, rng.randrange(150), rng))
            for seed in range(shared):
                games.append(SharedNotebook(db, server.port, rng.randint(PHONES, 6), rng.randrange(30), seed))
            for seed in range(notebooks):
                record = simulated.game(STANDARD_DECK, rng.randint(3, 6), 40, seed)
                games.append(Notebook(db, server.port, record, rng.randrange(30)))
            hard = simulated.without_passes(simulated.game(simulated.SIXTY_CARDS, 12, 50, 0, spectator=True))
            outsider = Notebook(db, server.port, hard, 50) if heavy else None
        with server:
            run = Run(server, seconds)
            asyncio.run(run.play(games, outsider, rng))
        with database.read() as db:
            kept = audit(db, games)
    phones = [phone for game in games for phone in game.phones]
    timings = [timing for phone in phones for timing in phone.timings]
    result = {
        "phones": len(phones),
        "p99_ms": _percentile_ms([taken for _, taken in timings], 0.99),
        "errors": run.errors.total(),
        "lost": kept.lost + kept.doubled,
        "rss_mb": round(run.peak_rss / 2**20, 1),
    }
    for error, count in run.errors.items():
        print(f"{count} times: {error}", file=sys.stderr)
    if as_json:
        print(json.dumps(result))
        return
    print(_table(timings), *(f"{name}: {value}" for name, value in result.items()), sep="\n")
    print(f"{len(timings) / seconds:.0f} requests a second, and {kept.confirmed} confirmed writes")
    print(f"CPU: the server {run.cores[0]:.0%} of a core, and its workers {run.cores[1]:.0%}")
    if outsider:
        print("The heavy record:", _table(outsider.phone.timings), sep="\n")


if __name__ == "__main__":
    main()
