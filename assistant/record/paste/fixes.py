"""The player's corrections to a reading.

A fix is an action and a piece's key. The key is the piece's text, so a fix outlasts changes elsewhere.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from assistant.language import Message
from assistant.record.deck import CATEGORIES
from assistant.record.paste.cells import cuts
from assistant.record.paste.pieces import Piece, Pile, Role, piles_of

_ROLES: dict[str, Role] = {"heading": "heading", "card": "card", "out": "out"}
_STARTS = {
    "suspect": Message("The suspects start here"),
    "weapon": Message("The weapons start here"),
    "room": Message("The rooms start here"),
}
_MOST_CUTS = 6


def keys_of(pieces: Sequence[Piece]) -> dict[Piece, str]:
    counts: Counter[str] = Counter()
    keys = {}
    for piece in pieces:
        counts[piece.name] += 1
        keys[piece] = f"{counts[piece.name]} {piece.name}"
    return keys


def actions_for(piece: Piece, pieces: Sequence[Piece], piles: Sequence[Pile]) -> dict[str, Message]:
    """What would change something, with the words of its button."""
    pile = next((pile for pile in piles if piece is pile.start or piece in pile.cards), None)
    actions = {
        "card": Message("It is a card"),
        "heading": Message("It is a heading"),
        "out": Message("Leave it out"),
    }
    del actions[piece.role]
    if piece.role == "card":
        for index, (left, right) in enumerate(cuts(piece.name)[:_MOST_CUTS]):
            actions[f"split{index}"] = Message(
                "Split into “%(left)s” and “%(right)s”", left=left, right=right
            )
    if piece.role != "heading" and piece.opens is None and (before := _card_before(piece, pieces)):
        actions["join"] = Message("Join it to “%(name)s”", name=before.name)
    if pile:
        actions |= {key: _STARTS[key] for key in CATEGORIES if key != pile.category}
        if piece is pile.start and pile is not piles[0]:
            actions["merge"] = Message("Join it to the list above")
        if piece is pile.start:
            actions["out_all"] = Message("Leave the list out")
    return actions


def apply(action: str, piece: Piece, pieces: list[Piece]) -> None:
    """An action that is unknown or doesn't fit only settles the piece."""
    piece.is_settled, piece.doubt = True, None
    if action in _ROLES:
        piece.role = _ROLES[action]
    elif action in CATEGORIES:
        piece.opens = action
    elif action == "merge":
        piece.opens = None
        piece.role = "out" if piece.role == "heading" else piece.role
    elif action == "out_all":
        for pile in piles_of(pieces):
            for member in (piece, *pile.cards) if pile.start is piece else ():
                member.role, member.opens, member.doubt = "out", None, None
    elif action == "join" and (before := _card_before(piece, pieces)):
        before.text, before.is_settled = before.text + piece.glue + piece.text, True
        pieces.remove(piece)
    elif halves := {f"split{index}": pair for index, pair in enumerate(cuts(piece.text))}.get(action):
        # Either half may need another look.
        piece.text, piece.is_settled = halves[0], False
        pieces.insert(pieces.index(piece) + 1, replace(piece, text=halves[1], opens=None, glue=" "))


def _card_before(piece: Piece, pieces: Sequence[Piece]) -> Piece | None:
    index = pieces.index(piece)
    return pieces[index - 1] if index and pieces[index - 1].role == "card" else None
