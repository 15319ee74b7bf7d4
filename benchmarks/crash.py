"""Kills a server on loopback at random moments while phones write, then checks all that it confirmed."""

import asyncio
import json
import sys
import tempfile
from pathlib import Path
from random import Random

import click
from phones.games import FourPhoneTable, Game, Notebook, audit, hang_up
from phones.phone import NoReply
from phones.shared import SharedNotebook
from tqdm import trange

from assistant.store.database import Database
from tests.support import simulated
from tests.support.server import Server

GAMES_OF_EACH_KIND = 4
LONGEST_LIFE_SECONDS = 0.3
# The share of the kills that are followed by one more, while the server is starting.
DURING_START = 0.1


async def _write_until_cut_off(game: Game, has_written: asyncio.Event) -> None:
    try:
        while True:
            await game.write()
            has_written.set()
    except NoReply:
        pass
    finally:
        has_written.set()
        hang_up(game)


async def _play(server: Server, games: list[Game], kills: int, rng: Random) -> None:
    for life in trange(kills, disable=None):
        if rng.random() < DURING_START:
            server.launch()
            await asyncio.sleep(rng.uniform(0, 1))
            server.kill()
        with server:
            if not life:
                for game in games:
                    await game.open()
            has_written = asyncio.Event()
            writers = asyncio.gather(*(_write_until_cut_off(game, has_written) for game in games))
            await has_written.wait()
            await asyncio.sleep(rng.uniform(0, LONGEST_LIFE_SECONDS))
        await writers
    # Whatever got no reply is sent once more, and must then be there exactly once.
    with server:
        for game in games:
            await game.write()
            hang_up(game)


@click.command(help=__doc__)
@click.option("--kills", type=click.IntRange(1), default=200, show_default=True)
def main(kills: int) -> None:
    rng = Random(1)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        server = Server(Path(folder, "data"))
        with Database(server.data).write() as db:
            records = (simulated.game((6, 6, 9), 4, 60, seed) for seed in range(GAMES_OF_EACH_KIND))
            books: list[Game] = [Notebook(db, server.port, record, 0) for record in records]
            tables: list[Game] = [FourPhoneTable(db, server.port, 0, rng) for _ in books]
            books.append(SharedNotebook(db, server.port, 4, 0, 1))
        # While this process has the file open, SQLite would skip its recovery after a crash.
        db.close()
        asyncio.run(_play(server, books + tables, kills, rng))
        # Opening it also checks every page.
        with Database(server.data).read() as db:
            entries, moves = audit(db, books), audit(db, tables)
    lost, doubled = entries.lost + moves.lost, entries.doubled + moves.doubled
    counts = {"entries": entries.confirmed, "moves": moves.confirmed, "lost": lost, "doubled": doubled}
    print(json.dumps({"kills": kills, **counts}))
    sys.exit(1 if lost or doubled else 0)


if __name__ == "__main__":
    main()
