"""The lists of cards, players and turns that go into a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.language import Message
from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Card, Names, Place

_PILES = {
    CASE_FILE: Message("the case file"),
    FACE_DOWN: Message("the face-down pile"),
    FACE_UP: Message("the face-up pile"),
}


@dataclass(frozen=True)
class Sentence:
    """Plain text, the log indexes that it cites, and how many suppositions it stands inside."""

    text: str
    entries: tuple[int, ...] = ()
    depth: int = 0
    conclusion: str = ""  # The end of `text`, if that says what follows or what breaks.

    @property
    def lead(self) -> str:
        return self.text.removesuffix(self.conclusion)


class Phrases:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.record = names.record

    def all_cards(self, cards: Iterable[Card]) -> str:
        return self.names.all_of(self.each_card(cards))

    def any_card(self, cards: Iterable[Card]) -> str:
        return self.names.one_of(self.each_card(cards))

    def each_card(self, cards: Iterable[Card]) -> list[str]:
        return [self.names.phrase(card) for card in sorted(set(cards), key=self.record.cards.index)]

    def who(self, *places: Place) -> str:
        """As the subject of a sentence, the seats in their order."""
        ordered = sorted(set(places), key=lambda place: (isinstance(place, str), place))
        return self.names.all_of(self._holder(place) for place in ordered)

    def owner(self, *places: Place) -> str:
        """As the subject of "has", which "you" can't be."""
        is_me = places == (self.record.me,)
        return Message("your own hand").text(self.names.language) if is_me else self.who(*places)

    def turns(self, entries: Iterable[int]) -> Message:
        numbers = [str(number) for number in sorted({self.record.turn_numbers[index] for index in entries})]
        if len(numbers) == 1:
            return Message("turn %(number)s", number=numbers[0])
        return Message("turns %(numbers)s", numbers=self.names.all_of(numbers))

    def say(self, message: Message) -> str:
        """With a capital letter, unless it opens with a name, which stays as it was typed."""
        text = message.text(self.names.language)
        typed = (*map(self.names.player, self.record.seats), *map(self.names.card, self.record.cards))
        if text[:1].islower() and not text.startswith(
            tuple(f"{name}{end}" for name in typed for end in " ,")
        ):
            return text[0].upper() + text[1:]
        return text

    def _holder(self, place: Place) -> str:
        if place == self.record.me:
            return Message("you").text(self.names.language)
        if isinstance(place, int):
            return self.names.player(place)
        return _PILES[place].text(self.names.language)
