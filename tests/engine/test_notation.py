import json
from pathlib import Path

import pytest

from assistant.engine import (
    Ask,
    MalformedGame,
    MalformedMove,
    game_from_json,
    game_to_json,
    legal_moves,
    move_text,
    parse_move,
)
from tests.support.games import position, random_game

HERE = Path(__file__).parent
# Players have games like these saved. If they stop replaying, add a format rather than changing the file.
PLAYTHROUGHS = [json.loads(line) for line in (HERE / "playthroughs.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("stored", PLAYTHROUGHS)
def test_a_stored_game_replays_as_it_always_has(stored):
    game = game_from_json(stored["game"])
    assert game_to_json(game) == stored["game"]
    assert (game.state.over, game.state.winner) == (True, stored["winner"])
    assert game.state.tokens == stored["tokens"]
    assert [event.seat for event in game.events if event.type == "turn_began"] == stored["turns"]


def test_every_legal_move_survives_being_written_and_read():
    moves = {move for seats in (2, 6) for game in random_game(3, seats) for move in legal_moves(game)}
    assert all(parse_move(move_text(move)) == move for move in moves)
    assert move_text(Ask(("plum", "rope", "study"))) == "ask plum rope study"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ROLL",
        "roll ",
        "roll 6",
        "walk",
        "walk a1",
        "look -1",
        "look 4",
        "pick ١",
        "x" * 9999,
        None,
        ["roll"],
    ],
)
def test_text_that_is_no_move_is_refused(text):
    with pytest.raises(MalformedMove, match=r"^.{1,60} is not a move"):
        parse_move(text)


@pytest.mark.parametrize("text", ["dice 6 6", "drawn any_room"])
def test_a_player_cannot_send_the_dice_or_the_draw(text):
    with pytest.raises(MalformedMove):
        parse_move(text)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "casefile-game/3"}, "casefile-game/3"),
        ({"format": "casefile-game/2"}, "variant: this key is missing"),
        ({"suspects": ["plum"]}, "two to six"),
        ({"hands": [[1]]}, r"hands\[0\]\[0\]"),
        ({"face_up": []}, "dealt by the rules"),
        ({"moves": ["fly"]}, "not a move"),
        ({"moves": ["roll"]}, "isn't possible"),
    ],
)
def test_a_damaged_game_is_refused_with_its_cause(change, cause):
    with pytest.raises(MalformedGame, match=cause):
        game_from_json(game_to_json(position()) | change)
