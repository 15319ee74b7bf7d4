"""Moves as short lines of text, such as `walk g4`, and games as JSON. Stored games must replay for ever."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Final

from assistant.engine import moves
from assistant.engine.errors import MalformedGame, MalformedMove
from assistant.engine.game import Game, replay
from assistant.engine.legal import ONE_OF_EACH, accusations, questions, rolls
from assistant.engine.moves import Bonus, Move
from assistant.engine.setup import MAX_SEATS, Deal, Setup
from assistant.engine.variant import DEFAULT_VARIANT, Variant, variant_from_json, variant_to_json
from assistant.language import Message, UserError
from assistant.record.errors import quoted
from assistant.record.fields import Field

GAME_FORMAT: Final = "casefile-game/1"
# It adds the variant. The default game is still written in the first, which every release can read.
VARIANT_FORMAT: Final = "casefile-game/2"


def move_text(move: Move) -> str:
    words = [move.type]
    for value in vars(move).values():
        words.extend(map(str, value if isinstance(value, tuple) else [value]))
    return " ".join(words)


def _by_text(*kinds: Iterable[Move]) -> dict[str, Move]:
    return {move_text(move): move for kind in kinds for move in kind}


@cache
def _players_moves(game: str, dice: int, edition: str) -> Mapping[str, Move]:
    variant = Variant(game, dice, edition)
    return _by_text(
        (moves.Roll(), moves.Stay(), moves.Draw(), moves.Keep(), moves.EndTurn()),
        [moves.Wait()] if variant.rules.tokens_block else [],
        map(moves.Walk, variant.board.spots),
        map(moves.Shortcut, variant.rooms if dice else variant.board.areas),
        map(moves.Jump, variant.rooms),
        map(moves.Show, variant.cards),
        map(moves.Look, range(variant.box.set_aside_for_two)),
        map(moves.Play, Bonus),
        map(moves.Pick, range(MAX_SEATS)),
        questions(edition),
        accusations(edition),
    )


@cache
def _chances(dice: int) -> Mapping[str, Move]:
    return _by_text(rolls(dice), map(moves.Drawn, Bonus))


def parse_move(text: object, variant: Variant = DEFAULT_VARIANT) -> Move:
    """A player's move, from untrusted input. It is never one of chance's."""
    if isinstance(text, str):
        if move := _players_moves(variant.game, variant.dice, variant.edition).get(text):
            return move
        if text.partition(" ")[0] in (moves.Ask.type, moves.Accuse.type):
            raise MalformedMove(ONE_OF_EACH)
    raise MalformedMove(Message("%(text)s is not a move.", text=quoted(text)))


def game_to_json(game: Game) -> dict[str, Any]:
    data = {
        "format": GAME_FORMAT,
        "suspects": list(game.setup.suspects),
        "bonus_cards": game.setup.bonus_cards,
        "case_file": list(game.deal.case_file),
        "hands": [list(hand) for hand in game.deal.hands],
        "face_up": list(game.deal.face_up),
        "face_down": list(game.deal.face_down),
        "moves": [move_text(move) for move in game.moves],
    }
    if game.setup.variant == DEFAULT_VARIANT:
        return data
    variant, rooms = variant_to_json(game.setup.variant), list(game.deal.weapon_rooms)
    return {**data, "format": VARIANT_FORMAT, "variant": variant, "weapon_rooms": rooms}


def game_from_json(data: object) -> Game:
    try:
        root = Field(data, "game")
        names_variant = root.key("format").one_of([GAME_FORMAT, VARIANT_FORMAT]) == VARIANT_FORMAT
        variant = variant_from_json(root.key("variant")) if names_variant else DEFAULT_VARIANT
        played = (stored_move(text, variant) for text in root.key("moves").read(list[str]))
        return replay(root.read(Setup, variant=variant), root.read(Deal), played)
    except UserError as error:
        message = Message("The saved game can't be read. %(cause)s", cause=error.message)
        raise MalformedGame(message) from error


def stored_move(text: str, variant: Variant = DEFAULT_VARIANT) -> Move:
    """Any move, chance's included, so never for what a player sends."""
    return _chances(variant.dice).get(text) or parse_move(text, variant)
