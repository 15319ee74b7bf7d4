"""A blank sheet for paper: its lines, and how many of it fit on a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from assistant.record import Names, Player, Record
from assistant.record.deck import Deck
from assistant.record.text import plain

# What fits with cells of at least 4 mm each way, on the part of a page that A4 and Letter share.
_HALF_PAGE_LINES = 25
_PAGE_LINES = 52
_HALF_PAGE_PLAYERS = 8
_NAME_LETTERS = 20


class BlankLine(NamedTuple):
    text: str
    is_heading: bool


@dataclass(frozen=True)
class BlankSheet:
    players: list[str]  # Empty where the name is left to be written in.
    blocks: list[list[BlankLine]]  # Two stand side by side, if one would be too long for the page.
    across: int
    down: int

    @property
    def copies(self) -> int:
        return self.across * self.down


def blank_sheet(deck: Deck, players: Sequence[str], language: str) -> BlankSheet:
    """It is given no record, so no hand can reach the paper."""
    seats = tuple(Player(name, 0) for name in players)
    names = Names(Record(deck.categories, seats, None, (), **deck.to_keys()), language)
    heads = [names.brief(seat) if plain(name) else "" for seat, name in enumerate(players)]
    lines = []
    for category, cards in deck.categories.items():
        lines.append(BlankLine(names.category(category), True))
        lines += (BlankLine(names.within(card, _NAME_LETTERS), False) for card in cards)
    if len(lines) > _PAGE_LINES:
        return BlankSheet(heads, _halves(lines), 1, 1)
    if len(lines) > _HALF_PAGE_LINES:
        return BlankSheet(heads, [lines], 2, 1)
    return BlankSheet(heads, [lines], 2 if len(players) <= _HALF_PAGE_PLAYERS else 1, 2)


def _halves(lines: list[BlankLine]) -> list[list[BlankLine]]:
    """A category that is cut in two has its heading in both."""
    middle = len(lines) // 2
    if lines[middle - 1].is_heading:
        middle -= 1
    heading = next(line for line in reversed(lines[: middle + 1]) if line.is_heading)
    return [lines[:middle], lines[middle:] if lines[middle].is_heading else [heading, *lines[middle:]]]
