"""The noun phrases that go into a sentence: cards, holders and turns.

A holder is always a sentence's subject, in the third person, so its case and its verb hold in any language.
Where the reader has no sentence of their own, that is "your hand".
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from assistant.deduction.clues import Layout, Lot, Share
from assistant.deduction.why.knowledge import is_changed, stated_sizes
from assistant.language import Message
from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Card, Names
from assistant.record.errors import MAX_PLAYERS

_PILES: dict[Lot, Message] = {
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


def note_after(number: int) -> Message:
    if not number:
        return Message("your note before the first turn")
    return Message("your note after turn %(number)s", number=number)


class Phrases:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.record = names.record

    def all_cards(self, cards: Iterable[Card]) -> str:
        return self.names.all_of(self.each_card(cards))

    def any_card(self, cards: Iterable[Card]) -> str:
        return self.names.one_of(self.each_card(cards))

    def no_card(self, cards: Iterable[Card]) -> str:
        return self.names.none_of(self.each_card(cards))

    def each_card(self, cards: Iterable[Card]) -> list[str]:
        return [self.names.phrase(card) for card in sorted(set(cards), key=self.record.cards.index)]

    def who(self, *places: Lot) -> str:
        """As the subject of a sentence, the seats in their order."""
        ordered = sorted(set(places), key=_in_order)
        return self.names.all_of(self._holder(place) for place in ordered)

    def lot(self, *lots: Lot) -> str:
        """Like `who`, but a place that gave or got cards is named by the part that is meant."""
        return self.names.all_of(self._part(lot) for lot in sorted(set(lots), key=_in_order))

    def about(
        self, places: Iterable[Lot], yours: Message, theirs: Message, **values: object
    ) -> list[Message]:
        """What each did, the reader first. The others share a sentence if `theirs` has a plural."""
        others = sorted(set(places), key=_in_order)
        told = [yours.filled(**values) for place in others if place == self.names.you]
        others = [place for place in others if place != self.names.you]
        if theirs.plural_template and others:
            return [*told, theirs.filled(who=self.who(*others), num=len(others), **values)]
        return told + [theirs.filled(who=self.who(place), **values) for place in others]

    def sizes(self, lot: Lot) -> range:
        return stated_sizes(self._layout, lot)

    def is_plain(self, lot: Lot) -> bool:
        """Whether the lot is just the place of that name."""
        return not isinstance(lot, Share) and not is_changed(self.record, lot)

    def turns(self, entries: Iterable[int]) -> str:
        record, language = self.record, self.names.language
        found = sorted({(record.turn_numbers[index], record.log[index].private) for index in entries})
        numbers = [str(number) for number, is_note in found if not is_note]
        parts = [note_after(number) for number, is_note in found if is_note]
        if numbers or not parts:
            listed = self.names.all_of(numbers)
            # Translators: This, or "your note after turn 3", is %(turns)s in other sentences.
            parts.insert(
                0, Message.plural("turn %(numbers)s", "turns %(numbers)s", len(numbers), numbers=listed)
            )
        return self.names.all_of(part.text(language) for part in parts)

    def say(self, message: Message) -> str:
        """With a capital letter, unless it opens with a name, which stays as it was typed."""
        text = message.text(self.names.language)
        typed = (*map(self.names.player, self.record.seats), *map(self.names.card, self.record.cards))
        if text[:1].islower() and not text.startswith(
            tuple(f"{name}{end}" for name in typed for end in " ,")
        ):
            return text[0].upper() + text[1:]
        return text

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self.record)

    def _part(self, lot: Lot) -> str:
        if self.is_plain(lot):
            return self._holder(lot)
        return self._changed_part(lot).text(self.names.language)

    def _changed_part(self, lot: Lot) -> Message:
        if isinstance(lot, Share):
            giver = self._holder(lot.giver)
            if lot.to == FACE_UP:
                return Message("the share that %(giver)s laid face up unseen", giver=giver)
            if lot.to == self.names.you:
                return Message("the unseen share that you got from %(giver)s", giver=giver)
            return Message(
                "the unseen share that %(who)s got from %(giver)s", who=self._holder(lot.to), giver=giver
            )
        who, splitter = self._holder(lot), self._layout.splitter
        if lot == FACE_UP:
            return Message("the face-up pile from the deal")
        if lot == splitter:
            return Message("the share that you saw %(who)s hand on", who=who)
        if splitter is not None and lot in self._layout.diverted.values():
            return Message(
                "the part of the hand dealt to %(who)s that never reached %(other)s",
                who=who,
                other=self._holder(splitter),
            )
        if lot == self.names.you:
            return Message("the hand that you were dealt")
        return Message("the hand dealt to %(who)s", who=who)

    def _holder(self, place: Lot) -> str:
        if isinstance(place, Share):
            return self._part(place)
        if place == self.names.you:
            # Translators: The subject of sentences such as "%(who)s has just 3 cards", in place of a name.
            return Message("your hand").text(self.names.language)
        if isinstance(place, int):
            return self.names.player(place)
        return _PILES[place].text(self.names.language)


def _in_order(lot: Lot) -> tuple[int, str]:
    return (lot, "") if isinstance(lot, int) else (MAX_PLAYERS, str(lot))
