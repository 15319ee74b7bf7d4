"""Records for tests: the reference positions, and small tables written by hand."""

import json
from functools import cache
from pathlib import Path

from assistant.record import Player, Record
from assistant.record.editions import editions

POSITIONS = Path(__file__).parents[1] / "positions"


@cache
def positions(name):
    """The `{"record", "expected"}` lines of one file in `tests/positions`."""
    return [json.loads(line) for line in (POSITIONS / f"{name}.jsonl").read_text("utf-8").splitlines()]


def table(sizes, hand, *log, me=0, face_up=(), face_down=0, **other):
    """A record on the 2012 deck. `hand` and `face_up` are card ids with spaces between."""
    players = tuple(Player("", size) for size in sizes)
    up = tuple(face_up.split()) if face_up else ()
    return Record(editions()["2012"].deck, players, me, tuple(hand.split()), up, face_down, log=log, **other)
