"""A pasted text, cut into headings, cards and what is left out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from assistant.language import Message
from assistant.record.deck import CATEGORIES
from assistant.record.paste.words import hinted_category, known_category, usual_category
from assistant.record.text import folded, plain

Role: TypeAlias = Literal["heading", "card", "out"]


@dataclass(frozen=True)
class Doubt:
    """Why the text could be read another way. Pieces with an equal doubt are settled together."""

    why: Message
    # The action that gives the other reading, and its button.
    remedy: str = ""
    label: Message | None = None


@dataclass(eq=False)
class Piece:
    text: str
    role: Role
    line: int
    # A list starts here even without a heading: of this category, or of whichever is free if it is empty.
    opens: str | None = None
    # What stood between the piece before and this one.
    glue: str = " "
    doubt: Doubt | None = None
    # The player has said what it is.
    is_settled: bool = False

    @property
    def name(self) -> str:
        return plain(self.text)


@dataclass
class Pile:
    """One category's pieces."""

    start: Piece
    category: str | None
    cards: list[Piece] = field(default_factory=list)
    # The first, and each later place where the same list is taken up again.
    starts: list[Piece] = field(default_factory=list)

    @property
    def heading(self) -> str | None:
        return self.start.name if self.start.role == "heading" else None

    @property
    def own_name(self) -> str | None:
        """A heading that is only the category's usual name gives way to the reader's language."""
        is_usual = self.category and hinted_category(self.heading or "") == self.category
        return None if is_usual else self.heading

    @property
    def usual_name(self) -> Message:
        return CATEGORIES[self.category] if self.category else Message("No heading")


def piles_of(pieces: Sequence[Piece]) -> list[Pile]:
    """Lists under the same heading are one pile. A heading with no cards counts only if it is a usual one."""
    piles: dict[object, Pile] = {}
    current = None
    for piece in pieces:
        if piece.role == "heading" or piece.opens is not None or (piece.role == "card" and not current):
            heading = piece.text if piece.role == "heading" else ""
            key = piece.opens or known_category(heading) or folded(heading) or piece
            current = piles.setdefault(key, Pile(piece, piece.opens or hinted_category(heading)))
            current.starts.append(piece)
        if current and piece.role == "card":
            current.cards.append(piece)
    for category in CATEGORIES:
        # "What time?" gives way to "Weapons".
        rivals = [pile for pile in piles.values() if pile.category == category]
        for pile in sorted(rivals, key=lambda pile: (not pile.cards, pile is not piles.get(category)))[1:]:
            pile.category = None
    found = [pile for pile in piles.values() if pile.cards or (pile.category and pile.heading)]
    _share_out_categories(found)
    return found


def _share_out_categories(piles: list[Pile]) -> None:
    """Printed cards tell what a list is. Failing that, lists that don't say come in the usual order."""
    free = [key for key in CATEGORIES if all(pile.category != key for pile in piles)]
    are_foreign = len(piles) == len(free) == len(CATEGORIES)
    for pile in piles:
        if not pile.category and (key := _most_usual(card.text for card in pile.cards)) in free:
            pile.category = key
            free.remove(key)
    for pile in piles:
        if not pile.category and (are_foreign or not pile.heading) and free:
            pile.category = free.pop(0)


def _most_usual(names: Iterable[str]) -> str:
    """The category that has most of these names in printed decks, or an empty string."""
    votes = Counter(filter(None, map(usual_category, names)))
    return max(votes, key=votes.__getitem__, default="")
