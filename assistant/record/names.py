"""What the cards, players and places of a record are called in one language."""

import hashlib
import threading
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from cachetools import LRUCache, cached

from assistant.language import DEFAULT_LANGUAGE, Message, Series
from assistant.record.deck import Deck, tidy
from assistant.record.editions import Label
from assistant.record.keys import as_keys
from assistant.record.model import CASE_FILE, FACE_DOWN, Card, Place, Player, Record, Seat
from assistant.record.text import LONGEST_SHORT_NAME, plain, repeated, told_apart

_MOST_INITIALS = 3


class Names:
    """Every result is plain text: escape it where it is written."""

    def __init__(self, record: Record, language: str = DEFAULT_LANGUAGE, is_brief: bool = False) -> None:
        self.record = record
        self.language = language
        # Sentences then call the players what their seats do.
        self._is_brief = is_brief
        # The seat that is spoken to. Nobody's, where the record is read by another player.
        self.you = record.me

    def card(self, card: Card) -> str:
        """As on the card: "Lead pipe". Never the same for two cards."""
        return self._labels[card].name

    def short(self, card: Card) -> str:
        """For a narrow button: "Blomme" for "Birger Blomme"."""
        return self._labels[card].short

    def within(self, card: Card, letters: int) -> str:
        """For a sign. A long name loses its middle, since names that are alike differ at an end."""
        name = self.card(card) if len(self.card(card)) <= letters else self.short(card)
        return name if len(name) <= letters else f"{name[: letters // 2]}…{name[1 - letters // 2 :]}"

    def phrase(self, card: Card) -> str:
        """Inside a sentence: "the rope", "rebet", "Plum"."""
        return self._labels[card].phrase

    def category(self, category: str) -> str:
        return self._deck_words[1].get(category) or tidy(category)

    def player(self, seat: Seat) -> str:
        """Never the same for two seats."""
        return self.brief(seat) if self._is_brief else self.in_full(seat)

    def in_full(self, seat: Seat) -> str:
        return self._players[seat]

    def players(self, seats: Iterable[Seat]) -> list[str]:
        return [self.player(seat) for seat in seats]

    def brief(self, seat: Seat) -> str:
        """For a button: the set-up's short name, or the first name. Never the same for two seats."""
        return self._briefs[seat]

    def place(self, place: Place) -> str:
        if isinstance(place, int):
            return self.player(place)
        if place == CASE_FILE:
            return Message("Case file").text(self.language)
        return (Message("Face down") if place == FACE_DOWN else Message("Face up")).text(self.language)

    def about(self, seat: Seat, yours: Message, theirs: Message, **values: object) -> Message:
        """The reader's own sentence, or else the one that has the player as `%(who)s`."""
        return yours.filled(**values) if seat == self.you else theirs.filled(who=self.player(seat), **values)

    def all_of(self, words: Iterable[str]) -> str:
        """As in "a, b and c"."""
        # Translators: This joins every list. %(first)s may be several, with commas.
        return Series.of(words, Message("%(first)s and %(last)s"), self.language)

    def one_of(self, words: Iterable[str]) -> str:
        """As in "a, b or c"."""
        return Series.of(words, Message("%(first)s or %(last)s"), self.language)

    def none_of(self, words: Iterable[str]) -> str:
        # Translators: The list in "Anna can't have Plum, the rope or the hall": Anna has none of them.
        return Series.of(words, Message.within("after not", "%(first)s or %(last)s"), self.language)

    @cached_property
    def _labels(self) -> Mapping[Card, Label]:
        return self._deck_words[0]

    @cached_property
    def _briefs(self) -> list[str]:
        return _short_names(self.record.players, self.language)

    @cached_property
    def _deck_words(self) -> tuple[Mapping[Card, Label], Mapping[str, str]]:
        return _deck_words(self.record, self.language)

    @cached_property
    def _players(self) -> list[str]:
        return _whole_names(self.record.players, self.language)


@lru_cache(maxsize=256)
def _whole_names(players: tuple[Player, ...], language: str) -> list[str]:
    return told_apart([plain(one.name) or unnamed(seat).text(language) for seat, one in enumerate(players)])


@lru_cache(maxsize=256)
def _short_names(players: tuple[Player, ...], language: str) -> list[str]:
    forms = list(map(_short_forms, players, _whole_names(players, language)))
    briefs = [own[0] for own in forms]
    for letters in range(1, _MOST_INITIALS + 1):
        longer = [own[min(letters, len(own) - 1)] for own in forms]
        briefs = [
            new if clash else old for old, new, clash in zip(briefs, longer, repeated(briefs), strict=True)
        ]
    # Where more letters didn't help, a number takes their place.
    return told_apart(
        [
            own[0] if clash else brief
            for own, brief, clash in zip(forms, briefs, repeated(briefs), strict=True)
        ]
    )


def _deck_key(record: Record, language: str) -> bytes:
    words = repr((record.deck, language, *map(as_keys(record).get, ("edition", "printing", "names"))))
    return hashlib.sha256(words.encode()).digest()


@cached(LRUCache(64), _deck_key, threading.Lock())
def _deck_words(record: Record, language: str) -> tuple[Mapping[Card, Label], Mapping[str, str]]:
    """Every page needs them, and most games share a deck."""
    deck = Deck.of(record)
    return deck.labels(language), deck.headings(language)


def unnamed(seat: Seat) -> Message:
    return Message("Player %(number)s", number=seat + 1)


def _short_forms(player: Player, whole: str) -> list[str]:
    """As in "Anna", "Anna B", "Anna Be". A chosen name, and a seat's number, have only the one form."""
    if short := plain(player.short or "", LONGEST_SHORT_NAME):
        return [short]
    if not plain(player.name):
        return [whole]
    first, *others = unicodedata.normalize("NFC", plain(player.name)).split()
    first = plain(first, LONGEST_SHORT_NAME) or whole
    return [
        first,
        *(f"{first} {last[:count]}" for last in others[-1:] for count in range(1, _MOST_INITIALS + 1)),
    ]
