"""The lists of cards, players and turns that go into a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.language import Message
from assistant.record import CASE_FILE, Card, Names, Place


@dataclass(frozen=True)
class Sentence:
    """Plain text, the log indexes that it cites, and how many suppositions it stands inside."""

    text: str
    entries: tuple[int, ...] = ()
    depth: int = 0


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
        pile = Message("the case file") if place == CASE_FILE else Message("the face-down pile")
        return pile.text(self.names.language)
