"""Lists of card names, from a text as people paste it: a message, a web page or a spreadsheet."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from assistant.language import Message, UserError
from assistant.record.deck import CATEGORIES
from assistant.record.paste import LONGEST_TEXT, PastedText, read_paste, rows_of
from assistant.record.paste.cards import typed_cards
from assistant.record.paste.lines import lines_of
from assistant.record.paste.pieces import Piece
from assistant.record.paste.words import known_category
from assistant.record.text import LONGEST_NAME, folded

__all__ = ["LONGEST_TEXT", "CardList", "known_category", "lists_in", "read_lists", "read_names"]


@dataclass
class CardList:
    heading: str | None
    names: list[str] = field(default_factory=list)


def read_names(text: str) -> list[str]:
    """One list, in which a heading means nothing."""
    return _names(card for line in lines_of(rows_of(text)) for card in typed_cards(line))


def read_lists(text: str) -> list[CardList]:
    """A list for each category. Raises `UserError` where the text doesn't show where a list ends."""
    return lists_in(read_paste(text))


def lists_in(paste: PastedText) -> list[CardList]:
    """One for each of its piles."""
    unnamed = [pile for pile in paste.piles if not pile.heading and not pile.start.opens]
    if len(paste.piles) < 2 and len(unnamed) == len(paste.piles):
        raise UserError(
            Message(
                "Give each list a heading, such as “Suspects:”, or leave an empty line between the lists."
            )
        )
    headed = any(pile.heading for pile in paste.piles)
    for pile in unnamed:
        is_stray = len(pile.cards) == 1 or len(paste.piles) < len(CATEGORIES)
        if headed and (not pile.category or (is_stray and not pile.start.is_settled)):
            first = pile.cards[0]
            raise UserError(
                Message(
                    "Line %(number)s: “%(name)s” has no heading above it.", number=first.line, name=first.name
                )
            )
        if not pile.category:
            raise UserError(Message("There are more than three lists, so give each a heading."))
    return [CardList(pile.heading, _names(pile.cards)) for pile in paste.piles]


def _names(cards: Iterable[Piece]) -> list[str]:
    first: dict[str, str] = {}
    for card in cards:
        if len(card.text) > LONGEST_NAME:
            why = Message(
                "“%(name)s” is too long for a name. Put commas or line breaks between the cards.",
                name=card.name,
            )
            raise UserError(why)
        if card.name:
            first.setdefault(folded(card.name), card.name)
    return list(first.values())
