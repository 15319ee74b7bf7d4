"""Makes a deck of one's own, by changing another or from pasted lists."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from assistant.language import Message, UserError
from assistant.record.deck import CATEGORIES, Deck
from assistant.record.editions import printed_ids
from assistant.record.limits import MAX_CARDS
from assistant.record.lists import known_category, lists_in, read_names
from assistant.record.model import Card
from assistant.record.paste import PastedText, read_paste
from assistant.record.text import folded, plain, repeated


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


def changed(deck: Deck, changes: DeckChanges, language: str) -> Deck:
    """Raises `UserError` unless the result can be played with."""
    kept = {
        key: tuple(card for card in cards if card not in changes.removed_cards)
        for key, cards in deck.categories.items()
        if key not in changes.removed_categories
    }
    result = replace(deck, categories=kept)
    result = replace(
        result,
        card_names=_renamed(result.cards, deck.card_names, changes.card_names, _printed_cards()),
        category_names=_renamed(kept, deck.category_names, changes.category_names, CATEGORIES),
    )
    for key in kept:
        result = _with_cards(result, key, read_names(changes.added.get(key, "")), language, deck.cards)
    for heading, text in changes.new_categories:
        result = _with_category(result, heading, read_names(text), language, deck.cards)
    return _checked(result, deck, language)


def pasted(deck: Deck, text: str, language: str) -> Deck:
    """The lists in place of the deck's cards. Those with no heading are suspects, weapons and rooms."""
    return from_paste(deck, read_paste(text), language)


def from_paste(deck: Deck, paste: PastedText, language: str) -> Deck:
    """The same for a text that is read already, and perhaps corrected."""
    result = empty = Deck({}, deck.edition_id)
    for pile, found in zip(paste.piles, lists_in(paste), strict=True):
        key = pile.category or _new_id(pile.own_name or "", {*result.categories, *CATEGORIES})
        own = {key: pile.own_name} if pile.own_name else {}
        result = replace(
            result, categories={**result.categories, key: ()}, category_names={**result.category_names, **own}
        )
        result = _with_cards(result, key, found.names, language, ())
    return _checked(result, empty, language)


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
            raise UserError(Message("Give the new category a name."))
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
    labels = deck.labels(language)
    present = {folded(labels[card].name) for card in deck.categories[category]}
    names = [name for name in names if folded(name) not in present]
    if (size := len(deck.cards) + len(names)) > MAX_CARDS:
        raise UserError(
            Message("That makes %(count)s cards, but the limit is %(limit)s.", count=size, limit=MAX_CARDS)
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
