"""Moves as short lines of text, such as `walk g4`, and games as JSON. Stored games must replay for ever."""

from collections.abc import Iterable
from typing import Any, Final

from assistant.engine import moves
from assistant.engine.board import BOARD
from assistant.engine.cards import CARDS, ROOMS, Bonus
from assistant.engine.errors import MalformedGame, MalformedMove
from assistant.engine.game import Game, replay
from assistant.engine.legal import ACCUSATIONS, DICE, ONE_OF_EACH, QUESTIONS
from assistant.engine.moves import Move
from assistant.engine.setup import MAX_SEATS, TWO_PLAYER_FACE_DOWN, Deal, Setup
from assistant.language import Message, UserError
from assistant.record.errors import quoted
from assistant.record.fields import Field

GAME_FORMAT: Final = "casefile-game/1"


def move_text(move: Move) -> str:
    words = [move.type]
    for value in vars(move).values():
        words.extend(map(str, value if isinstance(value, tuple) else [value]))
    return " ".join(words)


def _by_text(*kinds: Iterable[Move]) -> dict[str, Move]:
    return {move_text(move): move for kind in kinds for move in kind}


_PLAYERS_MOVES = _by_text(
    (moves.Roll(), moves.Stay(), moves.Draw(), moves.Keep(), moves.EndTurn()),
    map(moves.Walk, BOARD.spots),
    map(moves.Shortcut, ROOMS),
    map(moves.Jump, ROOMS),
    map(moves.Show, CARDS),
    map(moves.Look, range(TWO_PLAYER_FACE_DOWN)),
    map(moves.Play, Bonus),
    map(moves.Pick, range(MAX_SEATS)),
    QUESTIONS,
    ACCUSATIONS,
)
_CHANCES = _by_text(DICE, map(moves.Drawn, Bonus))


def parse_move(text: object) -> Move:
    """A player's move, from untrusted input. It is never one of chance's."""
    if isinstance(text, str):
        if text in _PLAYERS_MOVES:
            return _PLAYERS_MOVES[text]
        if text.partition(" ")[0] in (moves.Ask.type, moves.Accuse.type):
            raise MalformedMove(ONE_OF_EACH)
    raise MalformedMove(Message("%(text)s is not a move.", text=quoted(text)))


def game_to_json(game: Game) -> dict[str, Any]:
    return {
        "format": GAME_FORMAT,
        "suspects": list(game.setup.suspects),
        "bonus_cards": game.setup.bonus_cards,
        "case_file": list(game.deal.case_file),
        "hands": [list(hand) for hand in game.deal.hands],
        "face_up": list(game.deal.face_up),
        "face_down": list(game.deal.face_down),
        "moves": [move_text(move) for move in game.moves],
    }


def game_from_json(data: object) -> Game:
    try:
        root = Field(data, "game")
        root.key("format").one_of([GAME_FORMAT])
        setup = Setup(_texts(root.key("suspects")), root.key("bonus_cards").flag())
        deal = Deal(
            _texts(root.key("case_file")),
            tuple(map(_texts, root.key("hands").items())),
            _texts(root.key("face_up")),
            _texts(root.key("face_down")),
        )
        return replay(setup, deal, map(stored_move, _texts(root.key("moves"))))
    except UserError as error:
        message = Message("The saved game can't be read. %(cause)s", cause=error.message)
        raise MalformedGame(message) from error


def stored_move(text: str) -> Move:
    """Any move, chance's included, so never for what a player sends."""
    return _CHANCES.get(text) or parse_move(text)


def _texts(field: Field) -> tuple[str, ...]:
    return tuple(item.text() for item in field.items())
