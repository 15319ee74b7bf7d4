"""Positions of the classic game, set up by hand on one deal. Scarlett, Mustard and White play."""

from dataclasses import replace

from assistant.engine import Deal, Setup, Variant, legal_moves, move_text, replay

CLASSIC = Variant("classic")
SOLVE = "accuse plum wrench library"
BLUNDER = "accuse plum wrench study"
DEAL = Deal(
    ("plum", "wrench", "library"),
    (
        ("scarlett", "green", "candlestick", "pistol", "kitchen", "dining_room"),
        ("mustard", "peacock", "dagger", "rope", "ballroom", "billiard_room"),
        ("white", "lead_pipe", "conservatory", "lounge", "hall", "study"),
    ),
    weapon_rooms=CLASSIC.rooms[:6],
)


def classic(dice=2, **tokens):
    """The start of Scarlett's turn, with these tokens moved."""
    game = replay(Setup(CLASSIC.suspects[:3], variant=Variant("classic", dice)), DEAL, ())
    tokens = {**game.state.tokens, **tokens}
    turn = replace(game.state.turn, origin=tokens["scarlett"])
    return replace(game, state=replace(game.state, tokens=tokens, turn=turn))


def offered(game):
    """The legal moves as text, with every accusation as the one word."""
    return {"accuse" if move.type == "accuse" else move_text(move) for move in legal_moves(game)}


def ends(game):
    return {move.to for move in legal_moves(game)}
