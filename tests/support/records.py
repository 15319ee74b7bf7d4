"""Records for tests: the reference positions, and small tables written by hand."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from assistant.record import Player, Record
from assistant.record.editions import editions

POSITIONS = Path(__file__).parents[1] / "positions"
LONG_NAMES = (
    *("Wilhelmina Mammenholm", "Christoffer Andersen", "Christoffer Axelsen", "Anne-Marie Frederiksen"),
    *("Anne-Mette Frederiksen", "Bartholomæusmaximilian", "Christina Kristensen", "Mohammed Abdelrahman"),
    *("Mohammad Abdelrahman", "Margrethe Alexandrine"),
)
_PROFESSORS = ("scarlett", "mustard", "white", "green", "peacock")


@cache
def positions(name):
    """The `{"record", "expected"}` lines of one file in `tests/positions`."""
    return [json.loads(line) for line in (POSITIONS / f"{name}.jsonl").read_text("utf-8").splitlines()]


def table(sizes, hand, *log, me=0, face_up=(), face_down=0, **other):
    """A record on the 2012 deck. `hand` and `face_up` are card ids with spaces between."""
    players = tuple(Player("", size) for size in sizes)
    up = tuple(face_up.split()) if face_up else ()
    return Record(editions()["2012"].deck, players, me, tuple(hand.split()), up, face_down, log=log, **other)


def awkward(record):
    """With players whose names are long and alike, and five cards that begin with the same word."""
    players = tuple(
        replace(player, name=name) for player, name in zip(record.players, LONG_NAMES, strict=False)
    )
    cards = {card: f"Professor {card.title()}" for card in _PROFESSORS}
    return replace(record, players=players, names={"cards": cards})


def with_long_names(record_json):
    players = zip(record_json["players"], LONG_NAMES, strict=False)
    return {**record_json, "players": [{**player, "name": name} for player, name in players]}
