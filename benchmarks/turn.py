"""Times a saved turn, from the request to its HTML, on a real server on loopback.

Each reference position is stored without its last entry, which is then sent as a phone sends it. Nothing is
cached beforehand, except in the last round, which opens each page first as a player does. That round also
times suppositions, of which a settled one comes with its reasons.

The baselines are `/health`, which does no deduction and writes nothing, and the server of another checkout,
which gets the same turns. The two take turns to go first, since the first is slower.
"""

import asyncio
import json
import sqlite3
import statistics
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from typing import Any

import click
from phones.phone import Phone

from assistant.record import parse_record
from assistant.store import notebooks
from assistant.store.database import FILE_NAME
from tests.support.server import ROOT, Server

POSITIONS = Path(__file__).parents[1] / "tests" / "positions"


async def suppose(phone: Phone, url: str, record: dict[str, Any]) -> None:
    """That the next player has a card, and that they haven't. An older checkout has no such page."""
    seat = ((record.get("me") or 0) + 1) % len(record["players"])
    cards = [
        card for cards in record["deck"].values() for card in cards if card not in record.get("hand", ())
    ]
    for card, way in zip(Random(len(record["log"])).sample(cards, 2), ("", "&lacks"), strict=True):
        reply = await phone.send("", f"{url}/sheet/suppose?card={card}&place={seat}{way}", expect=(200, 404))
        kind = "supposition, settled" if "data-settled" in reply.text else "supposition"
        phone.timings[-1] = kind if reply.status == 200 else "page", phone.timings[-1][1]


async def send_turn(server: Server, phone: Phone, name: str, record: dict[str, Any], is_open: bool) -> None:
    *earlier, last = record["log"]
    # Not through `Database`, which would upgrade an older checkout's.
    with closing(sqlite3.connect(server.data / FILE_NAME)) as db, db:
        url = f"/notebooks/{notebooks.create(db, phone.owner, parse_record({**record, 'log': earlier}))}"
    # A player opens the page before the first turn.
    if is_open or not phone.timings:
        await phone.send("page", url)
    change = json.dumps({"id": "last", "action": "add", "entries": [last]})
    reply = await phone.send(f"{name}: saved turn", f"{url}/changes", change)
    if "data-pending" in reply.text:
        await phone.send(f"{name}: odds afterwards", f"{url}/sheet?patient")
    if is_open:
        await suppose(phone, url, record)
    await phone.send("baseline: /health", "/health")


async def measure(servers: list[Server]) -> list[Phone]:
    phones = [Phone(server.port) for server in servers]
    pairs = list(zip(servers, phones, strict=True))
    rounds = [(name, False) for name in ("standard", "wide", "large", "mistakes")]
    for name, is_open in (*rounds, ("standard", True)):
        for line in (POSITIONS / f"{name}.jsonl").read_text("utf-8").splitlines():
            if (record := json.loads(line)["record"])["log"]:
                if is_open:
                    # Other names keep the first round's results from being used again.
                    record["players"] = [{**one, "name": f"{one['name']} 2"} for one in record["players"]]
                pairs.reverse()
                for server, phone in pairs:
                    await send_turn(server, phone, f"{name}, open" if is_open else name, record, is_open)
    for phone in phones:
        phone.hang_up()
    return phones


@click.command()
@click.option("--against", type=click.Path(exists=True, path_type=Path), help="Another checkout of Casefile.")
def main(against: Path | None) -> None:
    roots = [ROOT, against] if against else [ROOT]
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        servers = [
            Server(Path(folder, str(number), "data"), root=root, pauses=None)
            for number, root in enumerate(roots)
        ]
        phones = asyncio.run(measure(list(map(running.enter_context, servers))))
    for root, phone in zip(roots, phones, strict=True):
        print(f"{root.name:28}{'requests':>9}{'median ms':>11}{'worst ms':>10}")
        for kind in dict.fromkeys(kind for kind, _ in phone.timings if kind != "page"):
            times = [seconds * 1000 for other, seconds in phone.timings if other == kind]
            print(f"{kind:28}{len(times):9}{statistics.median(times):11.1f}{max(times):10.1f}")


if __name__ == "__main__":
    main()
