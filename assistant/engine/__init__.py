"""The rules of the virtual game: a game and a move give a new game or a named error."""

from assistant.engine import events
from assistant.engine.board import CENTRE, Board, Spot
from assistant.engine.errors import (
    BadSetup,
    GameOver,
    IllegalMove,
    MalformedGame,
    MalformedMove,
    NotYourTurn,
    StaleMove,
)
from assistant.engine.events import Event
from assistant.engine.game import Game, apply, legal_moves, new_game, play, replay, rewind
from assistant.engine.moves import (
    Accuse,
    Ask,
    Bonus,
    Dice,
    Draw,
    Drawn,
    EndTurn,
    Jump,
    Keep,
    Look,
    Move,
    Pick,
    Play,
    Roll,
    Shortcut,
    Show,
    Stay,
    Wait,
    Walk,
)
from assistant.engine.notation import game_from_json, game_to_json, move_text, parse_move, stored_move
from assistant.engine.setup import MAX_SEATS, MIN_SEATS, Deal, Setup
from assistant.engine.state import Phase, Turn
from assistant.engine.variant import DEFAULT_VARIANT, Variant
from assistant.engine.views import View, open_view, routes, view
