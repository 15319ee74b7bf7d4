"""The editions of the game, each a JSON file in this folder."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from assistant.record.model import Card

DEFAULT_EDITION = "2012"

ByLanguage = Mapping[str, Mapping[Card, str]]


@dataclass(frozen=True)
class Edition:
    id: str
    deck: Mapping[str, tuple[Card, ...]]
    names: ByLanguage
    phrases: ByLanguage
    short: ByLanguage


@cache
def editions() -> Mapping[str, Edition]:
    return {path.stem: _load(path) for path in sorted(Path(__file__).parent.glob("*.json"))}


def _load(path: Path) -> Edition:
    data = json.loads(path.read_text(encoding="utf-8"))
    deck = {category: tuple(cards) for category, cards in data["deck"].items()}
    return Edition(path.stem, deck, data["names"], data["phrases"], data["short"])
