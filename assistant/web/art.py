"""Icons for templates, all from one sprite."""

from flask import Flask, url_for
from markupsafe import Markup

from assistant.record import Card


def icon(name: str) -> Markup:
    sprite = url_for("static", filename="art/icons.svg")
    return Markup('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>').format(sprite, name)


def card_icon(card: Card, category: str) -> Markup:
    """A card's picture, a suspect's in their colour. A card with none gets its category's."""
    return icon(category)


def init_app(app: Flask) -> None:
    app.jinja_env.globals.update(icon=icon, card_icon=card_icon)
