"""What the cards, players and places of a record are called in one language."""

import unicodedata
from collections.abc import Iterable
from functools import cached_property

from assistant.language import DEFAULT_LANGUAGE, Message
from assistant.record.editions import DEFAULT_EDITION, editions
from assistant.record.model import CASE_FILE, FACE_DOWN, Card, Place, Record, Seat

_CATEGORIES = {"suspect": Message("Suspect"), "weapon": Message("Weapon"), "room": Message("Room")}


class Names:
    """Every result is plain text: escape it where it is written."""

    def __init__(self, record: Record, language: str = DEFAULT_LANGUAGE) -> None:
        self.record = record
        self.language = language
        self._edition = editions()[DEFAULT_EDITION]

    def card(self, card: Card) -> str:
        """As on the card: "Lead pipe"."""
        return self._edition.names.get(self.language, {}).get(card) or _plain(card)

    def short(self, card: Card) -> str:
        """For a narrow button: "Blomme" for "Birger Blomme"."""
        return self._edition.short.get(self.language, {}).get(card) or self.card(card)

    def phrase(self, card: Card) -> str:
        """Inside a sentence: "the rope", "rebet", "Plum"."""
        return self._edition.phrases.get(self.language, {}).get(card) or self.card(card)

    def category(self, category: str) -> str:
        known = _CATEGORIES.get(category)
        return known.text(self.language) if known else _plain(category)

    def player(self, seat: Seat) -> str:
        """Never the same for two seats."""
        return self._players[seat]

    def initials(self, seat: Seat) -> str:
        """One to three characters for a column head, never the same for two seats."""
        return self._initials[seat]

    def place(self, place: Place) -> str:
        if isinstance(place, int):
            return self.player(place)
        if place == CASE_FILE:
            return Message("Case file").text(self.language)
        return (Message("Face down") if place == FACE_DOWN else Message("Face up")).text(self.language)

    def all_of(self, words: Iterable[str]) -> str:
        """As in "a, b and c"."""
        *first, last = list(words) or [""]
        both = Message("%(first)s and %(last)s", first=", ".join(first), last=last)
        return both.text(self.language) if first else last

    def one_of(self, words: Iterable[str]) -> str:
        """As in "a, b or c"."""
        *first, last = list(words) or [""]
        either = Message("%(first)s or %(last)s", first=", ".join(first), last=last)
        return either.text(self.language) if first else last

    @cached_property
    def _players(self) -> list[str]:
        names = [
            _plain(player.name) or Message("Player %(number)s", number=seat + 1).text(self.language)
            for seat, player in enumerate(self.record.players)
        ]
        while len({name.casefold() for name in names}) < len(names):
            folded = [name.casefold() for name in names]
            names = [
                f"{name} ({seat + 1})" if folded.count(name.casefold()) > 1 else name
                for seat, name in enumerate(names)
            ]
        return names

    @cached_property
    def _initials(self) -> list[str]:
        letters = ["".join(filter(str.isalnum, player.name)) for player in self.record.players]
        starts = [name[:3] if name[:3].isalpha() else "" for name in letters]
        return [
            start if start and starts.count(start) == 1 else f"{start[:1]}{seat + 1}"
            for seat, start in enumerate(starts)
        ]


def _plain(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return "".join(" " if unicodedata.category(char) == "Cc" else char for char in text).strip()
