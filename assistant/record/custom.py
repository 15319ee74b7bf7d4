"""Makes a deck of one's own, by changing another."""

import re
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from assistant.language import Message, UserError
from assistant.record.deck import CATEGORIES, Deck
from assistant.record.editions import printed_ids
from assistant.record.errors import MAX_CARDS
from assistant.record.model import Card
from assistant.record.pasted_lists import LONGEST_TEXT, TEXT_TOO_LONG, CardList, known_category, read_list
from assistant.record.text import LONGEST_NAME, folded, plain, repeated


@dataclass(frozen=True)
class DeckChanges:
    """All text is as it was typed. An empty name gives a card its printed name back."""

    card_names: Mapping[Card, str] = field(default_factory=dict)
    category_names: Mapping[str, str] = field(default_factory=dict)
    removed_cards: Collection[Card] = ()
    removed_categories: Collection[str] = ()
    # A list of names for each category.
    added: Mapping[str, str] = field(default_factory=dict)
    # Each a heading and a list of names.
    new_categories: Sequence[tuple[str, str]] = ()
    # A list in `added` takes the place of its category's cards.
    replaces: bool = False
    # The stamps of texts that seem to hold several lists, but that the player has read as one.
    read_as_one: Collection[str] = ()

    @cached_property
    def lists(self) -> dict[str, CardList]:
        """By the text of each box that counts."""
        added = [text for key, text in self.added.items() if key not in self.removed_categories]
        return {text: read_list(text) for text in (*added, *(text for _, text in self.new_categories))}

    @staticmethod
    def stamp(text: str) -> str:
        """Browsers differ in how they send a line break."""
        return str(zlib.crc32(ascii(text.split()).encode()))

    def unread(self) -> Message | None:
        """Why the deck can be shown, but not saved yet."""
        for text, found in self.lists.items():
            if found.seems_several and self.stamp(text) not in self.read_as_one:
                return Message("Check the box that seems to hold several lists.")
        return None


def changed(deck: Deck, changes: DeckChanges, language: str) -> Deck:
    """Raises `UserError` unless the result can be played with."""
    if any(len(text) > LONGEST_TEXT for text in changes.lists):
        raise UserError(TEXT_TOO_LONG)
    keys = [key for key in deck.categories if key not in changes.removed_categories]
    added = {key: changes.lists[changes.added[key]] for key in keys if key in changes.added}
    replaced = {key: found for key, found in added.items() if changes.replaces and found.names}
    gone = {card for key in replaced for card in deck.categories[key]}
    left_out, taken = {*gone, *changes.removed_cards}, set(deck.cards) - gone
    kept = {key: tuple(card for card in deck.categories[key] if card not in left_out) for key in keys}
    result = replace(deck, categories=kept)
    headings = {key: found.heading for key, found in replaced.items() if found.heading}
    result = replace(
        result,
        card_names=_renamed(result.cards, deck.card_names, changes.card_names, _printed_cards()),
        category_names={key: plain(name) for key, name in headings.items() if not known_category(name)}
        | _renamed(kept, deck.category_names, changes.category_names, CATEGORIES),
    )
    for key, found in added.items():
        if key in CATEGORIES and known_category(found.heading or "") not in (key, None):
            why = Message("The list “%(heading)s” is in another list's box.", heading=found.heading)
            raise UserError(why)
        result = _with_cards(result, key, found.names, language, taken)
    for heading, text in changes.new_categories:
        found = changes.lists[text]
        result = _with_category(result, plain(heading) or found.heading or "", found.names, language, taken)
    # A card that was replaced may have left its id and name to a new one, which is checked like any other.
    return _checked(result, replace(deck, card_names={}) if replaced else deck, language)


def _renamed(
    keys: Iterable[str], before: Mapping[str, str], typed: Mapping[str, str], printed: Collection[str]
) -> dict[str, str]:
    names = {}
    for key in keys:
        old = before.get(key, "")
        names[key] = plain(typed.get(key, old)) or ("" if key in printed else old)
    return {key: name for key, name in names.items() if name}


def _with_category(
    deck: Deck, heading: str, names: list[str], language: str, taken: Collection[Card]
) -> Deck:
    if not plain(heading):
        if names:
            raise UserError(Message("Give the new list a name."))
        return deck
    key = known_category(heading)
    if key is None or key in deck.categories:
        key = _new_id(heading, {*deck.categories, *CATEGORIES})
        deck = replace(deck, category_names={**deck.category_names, key: plain(heading)})
    return _with_cards(replace(deck, categories={**deck.categories, key: ()}), key, names, language, taken)


def _with_cards(deck: Deck, category: str, names: list[str], language: str, taken: Collection[Card]) -> Deck:
    """New cards never take a `taken` id, which a log may still use for a removed card."""
    if not names:
        return deck
    if too_long := next((name for name in names if len(name) > LONGEST_NAME), None):
        raise UserError(
            Message(
                "“%(name)s” is too long for a name. Put commas or line breaks between the cards.",
                name=plain(too_long),
            )
        )
    labels = deck.labels(language)
    present = {folded(labels[card].name) for card in deck.categories[category]}
    names = [name for name in map(plain, names) if name and folded(name) not in present]
    if (size := len(deck.cards) + len(names)) > MAX_CARDS:
        raise UserError(
            Message.plural(
                "That makes %(num)s card, but the limit is %(limit)s.",
                "That makes %(num)s cards, but the limit is %(limit)s.",
                size,
                limit=MAX_CARDS,
            )
        )
    added: dict[Card, str] = {}
    for name in names:
        used = {*taken, *deck.cards, *added}
        # A printed card keeps its id, and with it its picture and colour.
        card = printed_ids().get((category, folded(name)))
        added[card if card and card not in used else _new_id(name, used | _printed_cards())] = name
    categories = {**deck.categories, category: (*deck.categories[category], *added)}
    return replace(deck, categories=categories, card_names={**deck.card_names, **added})


def _new_id(name: str, taken: Collection[str]) -> str:
    stem = key = "_".join(re.findall(r"\w+", folded(name))) or "card"
    number = 1
    while key in taken:
        number += 1
        key = f"{stem}_{number}"
    return key


def _checked(deck: Deck, before: Deck, language: str) -> Deck:
    if not deck.categories:
        raise UserError(Message("A deck needs at least one category."))
    for key, heading in deck.headings(language).items():
        if not deck.categories[key]:
            raise UserError(Message("“%(category)s” needs at least one card.", category=heading))
    cards = {card: deck.label(card, language).name for card in deck.cards}
    _refuse_repeats(cards, deck.card_names, before.card_names)
    headings = {key: deck.heading(key, language) for key in deck.categories}
    _refuse_repeats(headings, deck.category_names, before.category_names)
    return deck


def _refuse_repeats(names: Mapping[str, str], own: Mapping[str, str], own_before: Mapping[str, str]) -> None:
    """Only among new names, since an imported deck may have come with repeats."""
    for key, is_repeat in zip(names, repeated(list(names.values())), strict=True):
        if is_repeat and key in own and own[key] != own_before.get(key):
            raise UserError(Message("The name “%(name)s” is used twice.", name=names[key]))


@cache
def _printed_cards() -> frozenset[Card]:
    return frozenset(printed_ids().values())
