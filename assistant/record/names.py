"""What the cards, players and places of a record are called in one language."""

import hashlib
import threading
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property

from cachetools import LRUCache, cached

from assistant.language import DEFAULT_LANGUAGE, Message
from assistant.record.deck import Deck, tidy
from assistant.record.editions import Label
from assistant.record.keys import as_keys
from assistant.record.model import CASE_FILE, FACE_DOWN, Card, Place, Record, Seat
from assistant.record.text import beginning_apart, plain, repeated, told_apart


class Names:
    """Every result is plain text: escape it where it is written."""

    def __init__(self, record: Record, language: str = DEFAULT_LANGUAGE) -> None:
        self.record = record
        self.language = language
        # The seat that is spoken to. Nobody's, where the record is read by another player.
        self.you = record.me

    def card(self, card: Card) -> str:
        """As on the card: "Lead pipe". Never the same for two cards."""
        return self._labels[card].name

    def short(self, card: Card) -> str:
        """For a narrow button: "Blomme" for "Birger Blomme"."""
        return self._labels[card].short

    def brief_card(self, card: Card) -> str:
        """For a button that cuts off a long name. No two cards' begin alike."""
        return self._brief_cards[card]

    def phrase(self, card: Card) -> str:
        """Inside a sentence: "the rope", "rebet", "Plum"."""
        return self._labels[card].phrase

    def category(self, category: str) -> str:
        return self._headings.get(category) or tidy(category)

    def player(self, seat: Seat) -> str:
        """Never the same for two seats."""
        return self._players[seat]

    def players(self, seats: Iterable[Seat]) -> list[str]:
        return [self.player(seat) for seat in seats]

    def brief(self, seat: Seat) -> str:
        """For a button that cuts off a long name. No two seats' begin alike."""
        return self._briefs[seat] if plain(self.record.players[seat].name) else self.player(seat)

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
    def _labels(self) -> Mapping[Card, Label]:
        return _card_words(self.record, self.language)[0]

    @cached_property
    def _brief_cards(self) -> Mapping[Card, str]:
        return _card_words(self.record, self.language)[1]

    @cached_property
    def _briefs(self) -> list[str]:
        return beginning_apart(self._players)

    @cached_property
    def _headings(self) -> dict[str, str]:
        return Deck.of(self.record).headings(self.language)

    @cached_property
    def _players(self) -> list[str]:
        players = enumerate(self.record.players)
        return told_apart(
            [plain(player.name) or unnamed(seat).text(self.language) for seat, player in players]
        )

    @cached_property
    def _initials(self) -> list[str]:
        words = [_words(player.name) for player in self.record.players]
        starts = [_start("".join(name), 3) for name in words]
        # "Anna B" and "Anna K" become AB and AK.
        heads = [
            _start("".join(word[0] for word in name), 3) if clash and len(name) > 1 else start
            for name, start, clash in zip(words, starts, repeated(starts), strict=True)
        ]
        # "Anne-Marie" and "Anne-Mette" become AMa and AMe, as their buttons begin.
        unclear = [
            clash or (head == start and began_alike)
            for head, clash, start, began_alike in zip(
                heads, repeated(heads), starts, repeated(starts), strict=True
            )
        ]
        briefs = zip(self._briefs, self._players, heads, unclear, strict=True)
        heads = [
            _start("".join(_words(brief)), 3) if head and clash and brief != name else head
            for brief, name, head, clash in briefs
        ]
        # Only these have digits, so they can't clash with the others.
        numbered = [f"{_start(start, 3 - len(str(seat)))}{seat}" for seat, start in enumerate(starts, 1)]
        clashes = repeated(heads)
        return [head if head and not clashes[seat] else numbered[seat] for seat, head in enumerate(heads)]


def _deck_key(record: Record, language: str) -> bytes:
    words = repr((record.deck, language, *map(as_keys(record).get, ("edition", "printing", "names"))))
    return hashlib.sha256(words.encode()).digest()


@cached(LRUCache(64), _deck_key, threading.Lock())
def _card_words(record: Record, language: str) -> tuple[Mapping[Card, Label], Mapping[Card, str]]:
    """Every page needs them, and most games share a deck."""
    labels = Deck.of(record).labels(language)
    return labels, dict(zip(labels, beginning_apart([one.short for one in labels.values()]), strict=True))


def unnamed(seat: Seat) -> Message:
    return Message("Player %(number)s", number=seat + 1)


def _words(name: str) -> list[str]:
    """The letters of each word that has any."""
    words = unicodedata.normalize("NFC", plain(name)).split()
    return [letters for word in words if (letters := "".join(filter(str.isalpha, word)))]


def _start(letters: str, width: int) -> str:
    """As many letters as fit, where a Chinese character takes the room of two."""
    for count, letter in enumerate(letters):
        width -= 2 if unicodedata.east_asian_width(letter) in "WF" else 1
        if width < 0:
            return letters[:count]
    return letters
