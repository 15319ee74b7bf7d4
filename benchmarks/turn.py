"""Times a saved turn, from the request to its HTML, on a real server on loopback.

Each reference position is stored without its last entry, which is then sent as a phone sends it. Nothing is
cached beforehand. The baseline is `/health` on the same server, which does no deduction and writes nothing.
"""

import asyncio
import json
import statistics
import tempfile
from pathlib import Path

from phones.phone import Phone

from assistant.record import parse_record
from assistant.store import notebooks
from assistant.store.database import Database
from tests.support.server import Server

POSITIONS = Path(__file__).parents[1] / "tests" / "positions"


async def measure(server: Server) -> list[tuple[str, float]]:
    phone, database = Phone(server.port), Database(server.data)
    # A player opens the page before the first turn.
    is_opened = False
    for name in ("standard", "wide", "large", "mistakes"):
        for line in (POSITIONS / f"{name}.jsonl").read_text("utf-8").splitlines():
            record = json.loads(line)["record"]
            if not record["log"]:
                continue
            last = record["log"].pop()
            with database.write() as db:
                url = f"/notebooks/{notebooks.create(db, phone.owner, parse_record(record))}"
            if not is_opened:
                is_opened = bool(await phone.send("page", url))
            change = json.dumps({"id": "last", "action": "add", "entries": [last]})
            reply = await phone.send(f"{name}: saved turn", f"{url}/changes", change)
            if "data-pending" in reply.text:
                await phone.send(f"{name}: odds afterwards", f"{url}/sheet?patient")
            await phone.send("baseline: /health", "/health")
    phone.hang_up()
    return [(kind, seconds * 1000) for kind, seconds in phone.timings if kind != "page"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data") as server:
        timings = asyncio.run(measure(server))
    print(f"{'':28}{'requests':>9}{'median ms':>11}{'worst ms':>10}")
    for kind in dict.fromkeys(kind for kind, _ in timings):
        times = [ms for other, ms in timings if other == kind]
        print(f"{kind:28}{len(times):9}{statistics.median(times):11.1f}{max(times):10.1f}")


if __name__ == "__main__":
    main()
