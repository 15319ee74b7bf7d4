"""Reads a pasted deck by its shape, says where it had to guess, and takes the player's corrections."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from assistant.language import Message, UserError
from assistant.record.paste.cards import trust_joins, without_remarks
from assistant.record.paste.doubts import look_over
from assistant.record.paste.fixes import actions_for, apply, keys_of
from assistant.record.paste.lines import lines_of
from assistant.record.paste.markup import unwrapped
from assistant.record.paste.outline import read_outline
from assistant.record.paste.pieces import Doubt, Piece, Pile, piles_of
from assistant.record.paste.tables import read_table

LONGEST_TEXT = 20_000
TEXT_TOO_LONG = Message("That text is too long to be a list of cards. The limit is 20,000 characters.")
MOST_FIXES = 100
# Far beyond any deck. They bound the work, and the size of the preview.
_MOST_NAMES = 250
_LONGEST_LINE = 2_000


@dataclass(frozen=True)
class PastedText:
    pieces: list[Piece]
    piles: list[Pile]

    @cached_property
    def keys(self) -> dict[Piece, str]:
        return keys_of(self.pieces)

    @cached_property
    def left_out(self) -> list[Piece]:
        """With the headings that have no cards."""
        used = {piece for pile in self.piles for piece in (*pile.starts, *pile.cards)}
        return [piece for piece in self.pieces if piece.role == "out" or piece not in used]

    @property
    def doubts(self) -> dict[Doubt, Piece]:
        """Each with its first piece, to which the actions "agree" and "differ" answer it."""
        found: dict[Doubt, Piece] = {}
        for piece in self.pieces:
            if piece.doubt:
                found.setdefault(piece.doubt, piece)
        return found

    def actions(self, piece: Piece) -> dict[str, Message]:
        return actions_for(piece, self.pieces, self.piles)


def read_paste(text: str, fixes: Sequence[str] = ()) -> PastedText:
    """Each fix is an action, a space and a piece's key. One whose piece is gone is skipped."""
    rows = rows_of(text)
    pieces = _pieces(rows, turned=False)
    for fix in fixes[:MOST_FIXES]:
        action, _, key = fix.partition(" ")
        chosen = [piece for piece, own in keys_of(pieces).items() if own == key]
        if chosen and action in ("agree", "differ"):
            doubts = dict(zip(pieces, (copy.doubt for copy in _looked_over(pieces).pieces), strict=True))
            if doubt := doubts[chosen[0]]:
                action = doubt.remedy if action == "differ" else action
                chosen = [piece for piece in pieces if doubts[piece] == doubt]
        if action == "turn":
            pieces = _pieces(rows, turned=True)
            continue
        for piece in chosen:
            apply(action, piece, pieces)
    return _looked_over(pieces)


def rows_of(text: str) -> list[str]:
    if len(text) > LONGEST_TEXT:
        raise UserError(TEXT_TOO_LONG)
    rows = unwrapped(text)
    _bound(sum(any(map(str.isalnum, row)) for row in rows))
    for number, row in enumerate(rows, 1):
        if len(row) > _LONGEST_LINE:
            raise UserError(Message("Line %(number)s is too long to be a list of cards.", number=number))
    return rows


def _bound(count: int) -> None:
    if count > _MOST_NAMES:
        raise UserError(Message("That text has far more names than a deck can have. Paste only the lists."))


def _pieces(rows: list[str], turned: bool) -> list[Piece]:
    pieces = read_table(rows, turned) or read_outline(lines_of(rows))
    _bound(len(pieces))
    trust_joins(pieces)
    return [piece for piece in without_remarks(pieces) if piece.name]


def _looked_over(pieces: list[Piece]) -> PastedText:
    """On copies, since a later fix may take away the cause of a doubt."""
    pieces = [replace(piece) for piece in pieces]
    piles = piles_of(pieces)
    look_over(piles)
    return PastedText(pieces, piles)
