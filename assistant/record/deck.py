"""A deck with its names: an edition's as printed, or one that the player changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from assistant.language import DEFAULT_LANGUAGE, Message
from assistant.record.editions import Edition, Label, editions
from assistant.record.keys import as_fields, as_keys
from assistant.record.model import Card, Record
from assistant.record.text import plain, repeated, told_apart

CATEGORIES = {"suspect": Message("Suspect"), "weapon": Message("Weapon"), "room": Message("Room")}
_KEYS = ("edition", "printing", "names")


@dataclass(frozen=True)
class Deck:
    categories: Mapping[str, tuple[Card, ...]]
    # It gives the rules of dealing, and the name of each card that the player didn't name.
    edition_id: str
    # None shows the names in the reader's language.
    printing: str | None = None
    card_names: Mapping[Card, str] = field(default_factory=dict)
    category_names: Mapping[str, str] = field(default_factory=dict)
    # What the player called it. It is the same deck under any title.
    title: str = field(default="", compare=False)

    @classmethod
    def printed(cls, edition_id: str) -> "Deck":
        return cls(editions()[edition_id].deck, edition_id)

    @classmethod
    def of(cls, record: Record) -> "Deck":
        return cls.from_keys(record.deck, as_keys(record))

    @classmethod
    def from_keys(cls, categories: Mapping[str, tuple[Card, ...]], keys: Mapping[str, Any]) -> "Deck":
        """Another program may have put anything under the optional keys, so what doesn't fit is skipped."""
        cards = {card for group in categories.values() for card in group}
        edition_id, printing, names = (keys.get(key) for key in _KEYS)
        if not isinstance(edition_id, str) or edition_id not in editions():
            edition_id = max(editions(), key=lambda name: len(cards.intersection(cls.printed(name).cards)))
        return cls(
            categories,
            edition_id,
            printing if isinstance(printing, str) and printing in editions()[edition_id].printings else None,
            {card: name for card, name in _own_names(names, "cards").items() if card in cards},
            {key: name for key, name in _own_names(names, "categories").items() if key in categories},
            plain(title) if isinstance(names, dict) and isinstance(title := names.get("deck"), str) else "",
        )

    def to_keys(self) -> dict[str, Any]:
        """The record's optional keys that say all this."""
        names = {"deck": self.title, "cards": dict(self.card_names), "categories": dict(self.category_names)}
        values = (self.edition_id, self.printing, {kind: own for kind, own in names.items() if own})
        return {key: value for key, value in zip(_KEYS, values, strict=True) if value}

    def put_in(self, record: Record) -> Record:
        """The record with this deck. Of its optional keys, only those whose meaning changes are rewritten."""
        wanted, keys = self.to_keys(), as_keys(record)
        for key in _KEYS:
            if Deck.from_keys(self.categories, keys).to_keys().get(key) != wanted.get(key):
                keys.pop(key, None)
                keys |= {key: wanted[key]} if key in wanted else {}
        return replace(record, deck=self.categories, **as_fields(Record, keys))

    @property
    def edition(self) -> Edition:
        return editions()[self.edition_id]

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for cards in self.categories.values() for card in cards)

    def labels(self, language: str) -> dict[Card, Label]:
        """What each card is called. No two cards share a name, a short name or a phrase."""
        labels = [self.label(card, language) for card in self.cards]
        clashes = zip(
            repeated([label.name for label in labels]),
            repeated([label.short for label in labels]),
            repeated([label.phrase for label in labels]),
            strict=True,
        )
        labels = [
            _bare(label.name, language) if any(clash) else label
            for label, clash in zip(labels, clashes, strict=True)
        ]
        names = told_apart([label.name for label in labels])
        shorts = told_apart([label.short for label in labels])
        phrases = told_apart([label.phrase for label in labels])
        return dict(zip(self.cards, map(Label, names, shorts, phrases), strict=True))

    def headings(self, language: str) -> dict[str, str]:
        """What each category is called."""
        names = told_apart([self.heading(category, language) for category in self.categories])
        return dict(zip(self.categories, names, strict=True))

    def heading(self, category: str, language: str) -> str:
        """Taken alone, so it may be the same as another's."""
        usual = CATEGORIES[category].text(language) if category in CATEGORIES else tidy(category)
        return self.category_names.get(category, usual)

    def label(self, card: Card, language: str) -> Label:
        """Taken alone, so it may be the same as another's."""
        if card in self.card_names:
            return _bare(self.card_names[card], language)
        for edition in (self.edition, *editions().values()):
            for tag in (self.printing or language, language, DEFAULT_LANGUAGE):
                if tag in edition.printings and (label := edition.printings[tag].labels.get(card)):
                    # "the rope" has no place in a Danish sentence.
                    is_foreign = tag.partition("-")[0] != language
                    return replace(_bare(label.name, language), short=label.short) if is_foreign else label
        return _bare(tidy(card), language)


def tidy(key: str) -> str:
    """A name for an id that has none: "Ice pick" for `ice_pick`."""
    words = plain(key.replace("_", " ")) or "?"
    return words[0].upper() + words[1:]


def _bare(name: str, language: str) -> Label:
    # Translators: A card with no article, such as one that a family named, inside a sentence.
    # Put it in quotation marks if it would read badly without.
    return Label(name, name, Message.within("a card's bare name", "%(name)s", name=name).text(language))


def _own_names(names: Any, kind: str) -> dict[str, str]:
    own = names.get(kind) if isinstance(names, dict) else None
    if not isinstance(own, dict):
        return {}
    return {key: name for key, value in own.items() if isinstance(value, str) and (name := plain(value))}
