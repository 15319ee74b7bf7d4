"""Icons and portraits for templates, from a sprite each."""

import re
from functools import cache
from pathlib import Path

from flask import current_app, url_for
from markupsafe import Markup

from assistant.record import Card

SPRITE = "art/icons.svg"
PORTRAITS = "art/portraits.svg"
_CATEGORIES = ("suspect", "weapon", "room")
_OTHER_CATEGORY = "clue"
# One picture serves a card under each of its names.
_SAME_PICTURE = {"knife": "dagger"}


def icon(name: str) -> Markup:
    return _drawn(name, "icon")


def card_icon(card: Card, category: str) -> Markup:
    """A card's picture, a suspect's in their colour. A card with none gets its category's."""
    symbol = f"{category}-{_SAME_PICTURE.get(card, card)}"
    if symbol not in _symbols(str(current_app.static_folder)):
        return icon(category if category in _CATEGORIES else _OTHER_CATEGORY)
    return _drawn(symbol, f"icon portrait tone-{card}" if category == "suspect" else "icon")


def close_up(card: Card, category: str) -> Markup:
    """A card's picture where there is room for detail: a suspect's portrait, if there is one."""
    if category == "suspect" and card in _symbols(str(current_app.static_folder), PORTRAITS):
        return _drawn(card, f"icon portrait close-up tone-{card}", PORTRAITS)
    return card_icon(card, category)


def _drawn(symbol: str, classes: str, sprite: str = SPRITE) -> Markup:
    # Closed as a browser writes it, so that static/js/sheet/merge.js finds it unchanged.
    markup = Markup('<svg class="{}" aria-hidden="true"><use href="{}#{}"></use></svg>')
    return markup.format(classes, url_for("static", filename=sprite), symbol)


@cache
def _symbols(static_folder: str, name: str = SPRITE) -> frozenset[str]:
    sprite = Path(static_folder, name).read_text(encoding="utf-8")
    return frozenset(re.findall(r'<symbol id="([^"]+)"', sprite))
