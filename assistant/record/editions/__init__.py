"""The editions of the game, each a JSON file in this folder."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

from assistant.language import DEFAULT_LANGUAGE
from assistant.record.model import Card
from assistant.record.text import folded

DEFAULT_EDITION = "2012"

# What happens to the cards that are left once every hand is the same size.
Leftovers: TypeAlias = Literal["dealt", "face_up", "face_down"]


@dataclass(frozen=True)
class Label:
    """What a card is called: on the card, on a narrow button, and inside a sentence."""

    name: str
    short: str
    phrase: str


@dataclass(frozen=True)
class Printing:
    title: str
    labels: Mapping[Card, Label]


@dataclass(frozen=True)
class Edition:
    id: str
    titles: Mapping[str, str]
    marks: tuple[Card, ...]  # What to know the box by: two rooms, and a suspect where boxes share them.
    deck: Mapping[str, tuple[Card, ...]]
    most_players: int
    leftovers: Leftovers
    set_aside_for_two: int
    answers: Literal["first", "everyone"]
    # By language tag, such as "da" or "en-US".
    printings: Mapping[str, Printing]

    def title(self, language: str) -> str:
        return self.titles.get(language, self.titles[DEFAULT_LANGUAGE])


@cache
def editions() -> Mapping[str, Edition]:
    """By id, in the order in which they are offered."""
    files = {path.stem: json.loads(path.read_bytes()) for path in Path(__file__).parent.glob("*.json")}
    return {name: _edition(name, files) for name in sorted(files, key=lambda name: files[name]["order"])}


@cache
def printed_ids() -> Mapping[tuple[str, str], Card]:
    """By category and folded name, over every printing. A name that two cards share is the English one's."""
    return {
        (category, folded(name)): card
        for is_english in (False, True)
        for edition in editions().values()
        for tag, printing in edition.printings.items()
        if (tag == DEFAULT_LANGUAGE) == is_english
        for category, cards in edition.deck.items()
        for card in cards
        if (label := printing.labels.get(card))
        for name in (label.name, label.short)
    }


def _edition(name: str, files: Mapping[str, Any]) -> Edition:
    data = files[name]
    deck = {category: tuple(cards) for category, cards in data["deck"].items()}
    in_deck = {card for cards in deck.values() for card in cards}
    printings = {
        tag: Printing(
            printing["title"],
            {card: _label(entry) for card, entry in _entries(printing, files).items() if card in in_deck},
        )
        for tag, printing in data["printings"].items()
    }
    rules = {key: data[key] for key in ("most_players", "leftovers", "set_aside_for_two", "answers")}
    return Edition(name, data["title"], tuple(data["marks"]), deck, printings=printings, **rules)


def _entries(printing: Mapping[str, Any], files: Mapping[str, Any]) -> dict[Card, Any]:
    """A printing's own names, over those of the printing that it is `like`."""
    if "like" not in printing:
        return dict(printing["cards"])
    edition, tag = printing["like"].split("/")
    return {**_entries(files[edition]["printings"][tag], files), **printing["cards"]}


def _label(entry: str | Mapping[str, str]) -> Label:
    if isinstance(entry, str):
        return Label(entry, entry, entry)
    return Label(entry["name"], entry.get("short", entry["name"]), entry.get("phrase", entry["name"]))
