"""Times a saved turn at a table of four phones against the same turn in an ordinary notebook.

Each goes through the whole app, from the request to its HTML, and the two take turns to go first. Every phone
has named its cards so far, and the turn comes without its card, as the shared pad sends it. It is processor
time. The last column is the reply to a guest who has named no card.
"""

import secrets
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from assistant.notebook.sharing import seats
from assistant.notebook.sharing.game import SharedGame
from assistant.notebook.sharing.joining import split
from assistant.record import entry_to_json
from assistant.store import shared_changes
from tests.support.apps import new_app
from tests.support.coded_games import views
from tests.support.notebooks import Pad
from tests.support.sharing import Seated, invite

NAMES = ("Ann", "Bo", "Cy", "Di")
TIMED = 30


def measure(folder: Path, turns: int) -> None:
    app, records = new_app(folder, game_limit=0), views(turns + TIMED, names=NAMES)
    start = [record.with_log(record.log[:turns]) for record in records]
    # Other names keep the one's solution from serving the other.
    renamed = replace(start[0], players=tuple(replace(one, name=one.name * 2) for one in start[0].players))
    ordinary, host = Pad(app, renamed), Pad(app, start[0])
    link = invite(host)
    guests = [Seated(app, link).sit(seat, " ".join(start[seat].hand)) for seat in (1, 2, 3)]
    unanswered = len(guests[0].get("/live").data)

    def with_cards(game: SharedGame) -> SharedGame:
        for seat in (1, 2, 3):
            book = replace(game.books[str(seat)], part=split(start[seat])[1])
            game = seats.without_old_blanks(game.with_book(str(seat), book), str(seat))
        return game

    shared_changes.change_game(host.database, host.owner, host.stored.shared, with_cards)
    pads = [ordinary, host]
    times: dict[Pad, list[float]] = {pad: [] for pad in pads}
    sizes = {}
    for number, entry in enumerate(records[-1].log[turns:], turns):
        host.change("skip", upto=number)
        pads.reverse()
        for pad in pads:
            change = {"id": secrets.token_hex(8), "action": "add", "base": pad.stored.version, "saw": number}
            began = time.process_time()
            reply = pad.client.post(f"{pad.url}/changes", json=change | {"entries": [entry_to_json(entry)]})
            times[pad].append(1000 * (time.process_time() - began))
            assert reply.status_code == 200
            sizes[pad] = len(reply.data)
    alone, shared = (statistics.median(times[pad]) for pad in (ordinary, host))
    kilobytes = "".join(f"{size / 1000:13.1f}" for size in (sizes[ordinary], sizes[host], unanswered))
    print(f"{turns:5}{alone:13.1f}{shared:11.1f}{shared / alone:7.2f}{kilobytes}")


def main() -> None:
    print("turns  ordinary ms  shared ms  ratio  ordinary kB    shared kB  no cards kB")
    for turns in (30, 300):
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), turns)


if __name__ == "__main__":
    main()
