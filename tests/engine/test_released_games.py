"""Games and tables that the release 19f0b5f stored, each with a view as that release gave it."""

import json
from pathlib import Path

import pytest

from assistant.engine import DEFAULT_VARIANT, game_from_json, game_to_json, move_text, view
from assistant.record import record_to_json
from assistant.record.fields import Field
from assistant.store.tables import read_table

FOLDER = Path(__file__).parents[1] / "fixtures" / "games-1"


def kept(name):
    lines = (FOLDER / name).read_text().splitlines()
    return [pytest.param(json.loads(line), id=str(number)) for number, line in enumerate(lines)]


def as_written(game, seat):
    seen = view(game, seat)
    written = {
        "tokens": dict(seen.state.tokens),
        "phase": seen.state.phase,
        "awaited": seen.state.awaited,
        "winner": seen.state.winner,
        "hand": seen.hand,
        "legal": [move_text(move) for move in seen.legal],
        "events": [[event.type, *vars(event).values()] for event in seen.events],
        "record": record_to_json(seen.record),
    }
    return json.loads(json.dumps(written))


@pytest.mark.parametrize("old", kept("games.jsonl"))
def test_an_old_game_opens_as_2012_replays_the_same_and_is_stored_the_same(old):
    game = game_from_json(old["game"])
    assert game.setup.variant == DEFAULT_VARIANT
    assert as_written(game, old["seat"]) == old["view"]
    assert game_to_json(game) == old["game"]


@pytest.mark.parametrize("old", kept("tables.jsonl"))
def test_an_old_table_opens_as_2012(old):
    game = old["game"] and game_from_json(old["game"])
    table = read_table(Field(json.loads(old["seating"])), {0: "a", 1: "b"}, game)
    assert table.variant == DEFAULT_VARIANT and len(table.suspects) == 3
    assert (table.game and as_written(table.game, 0)) == old["view"]
