"""What the reader says where it had to guess, and its last look over a finished reading."""

import re
from collections.abc import Sequence

from assistant.language import Message
from assistant.record.deck import CATEGORIES
from assistant.record.paste.cells import LAST_JOIN, cuts
from assistant.record.paste.pieces import Doubt, Piece, Pile
from assistant.record.paste.words import named_category, usual_category
from assistant.record.text import folded, plain

_IS_CARD = Message("It is a card")
_IS_HEADING = Message("It is a heading")
_LEAVE_OUT = Message("Leave it out")
_ODD = re.compile(r"[:;=?!<>\[\]{}|*#_~\\\"]|^\W|[-–—/](?:\s|$)|^\w\) |^[^(]*\)|\([^)]*$|^\d+$|\b\d{4}\b")
_MOST_WORDS = 4


def first_lines(firsts: Sequence[Piece]) -> Doubt:
    names = plain(", ".join(piece.text for piece in firsts))
    if firsts[0].role == "heading":
        why = Message("Nothing marks these as headings, but they are read as such: %(names)s.", names=names)
        return Doubt(why, "card", Message("They are cards"))
    why = Message("Nothing marks these as headings, so they are read as cards: %(names)s.", names=names)
    return Doubt(why, "heading", Message("They are headings"))


def guessed_heading(name: str) -> Doubt:
    why = Message("“%(name)s” is read as a heading, since it starts a paragraph.", name=plain(name))
    return Doubt(why, "card", _IS_CARD)


def like_heading(name: str) -> Doubt:
    why = Message("“%(name)s” may be a heading, but is read as a card.", name=plain(name))
    return Doubt(why, "heading", _IS_HEADING)


def after_gap(name: str) -> Doubt:
    why = Message("“%(name)s” is set apart, but is read as a card of the list above.", name=plain(name))
    return Doubt(why, "heading", _IS_HEADING)


def new_list(name: str) -> Doubt:
    return Doubt(unheaded(name).why, "merge", Message("Join it to the list above"))


def unheaded(name: str) -> Doubt:
    why = Message("A list with no heading seems to start at “%(name)s”.", name=plain(name))
    return Doubt(why, "out_all", Message("Leave the list out"))


def left_out(name: str) -> Doubt:
    why = Message("“%(name)s” is left out, since it doesn't seem to belong to a list.", name=plain(name))
    return Doubt(why, "card", Message("Put it back"))


def remarks(name: str) -> Doubt:
    why = Message("Remarks after the names are left out, such as “%(name)s”.", name=plain(name))
    return Doubt(why, "join", Message("Keep them in the names"))


def as_two(name: str) -> Doubt:
    why = Message("“%(name)s” could be one card, but is read as more.", name=plain(name))
    return Doubt(why, "join", Message("It is one card"))


def as_one(name: str) -> Doubt:
    why = Message("“%(name)s” could be two cards, but is read as one.", name=plain(name))
    return Doubt(why, "split0", Message("Split it")) if cuts(name) else Doubt(why)


def several_to_a_line(name: str) -> Doubt:
    why = Message(
        "Some lines have several names, and each is read as a card, such as “%(name)s”.", name=plain(name)
    )
    return Doubt(why, "out", Message("Keep the first of each line"))


def direction(by_column: bool) -> Doubt:
    if by_column:
        why = Message("The table doesn't show which way its lists run. Each column is read as one.")
        return Doubt(why, "turn", Message("Read the rows"))
    why = Message("The table doesn't show which way its lists run. Each row is read as one.")
    return Doubt(why, "turn", Message("Read the columns"))


def column(name: str) -> Doubt:
    why = Message(
        "The names are taken from the column with “%(name)s”. The others are left out.", name=plain(name)
    )
    return Doubt(why, "turn", Message("Take another column"))


def look_over(piles: Sequence[Pile]) -> None:
    """Doubts what doesn't look like a deck, however it came to be read so."""
    found: list[tuple[Piece, Doubt | None]] = []
    for pile in piles:
        seen = set()
        for card in list(pile.cards):
            if folded(card.text) in seen:
                pile.cards.remove(card)
                card.role = "out"
                found.append(
                    (card, Doubt(Message("“%(name)s” stands twice, and counts once.", name=card.name)))
                )
            else:
                found.append((card, _odd_card(card, pile)))
            seen.add(folded(card.text))
        found.append((pile.start, _odd_pile(pile, piles)))
    found += _shared_word([card for pile in piles for card in pile.cards])
    for piece, doubt in found:
        if not piece.is_settled:
            piece.doubt = piece.doubt or doubt


def _shared_word(cards: Sequence[Piece]) -> list[tuple[Piece, Doubt | None]]:
    """What stands at the same end of every name is likely a bullet that wasn't known as one."""
    for end in (0, -1):
        words = {re.sub(r"\d+", "1", card.text.split()[end]) for card in cards}
        if len(cards) > 3 and len(words) == 1 and not words <= {"The", "the"}:
            why = Message(
                "Every name has something like “%(word)s” in it.", word=plain(cards[0].text.split()[end])
            )
            return [(cards[0], Doubt(why))]
    return []


def _odd_card(card: Piece, pile: Pile) -> Doubt | None:
    if usual := usual_category(card.text):
        if pile.category in (usual, None):
            return None
        why = Message("“%(name)s” usually belongs in another list.", name=card.name)
        return Doubt(why, usual, Message("A list starts there"))
    if named_category(card.text):
        return like_heading(card.text)
    words = card.text.split()
    if _ODD.search(card.text) or len(words) > _MOST_WORDS:
        return Doubt(
            Message("“%(name)s” doesn't look like a card's name.", name=card.name), "out", _LEAVE_OUT
        )
    has_printed = len(words) > 3 and any(usual_category(half) for pair in cuts(card.text) for half in pair)
    is_last = card is pile.cards[-1] and LAST_JOIN.search(card.text)
    return as_one(card.text) if is_last or has_printed else None


def _odd_pile(pile: Pile, piles: Sequence[Pile]) -> Doubt | None:
    drop = ("out_all", Message("Leave the list out"))
    if len(pile.cards) == 1:
        return Doubt(Message("“%(name)s” is the only card in its list.", name=pile.cards[0].name), *drop)
    if len(piles) > len(CATEGORIES) and pile.heading and not pile.category:
        why = Message(
            "“%(name)s” is read as a category of its own, with a card in the case file.", name=pile.heading
        )
        return Doubt(why, *drop)
    if len(piles) < len(CATEGORIES) and pile is piles[-1]:
        return Doubt(Message("There are fewer than three lists. Tap where another starts, if one does."))
    return None
