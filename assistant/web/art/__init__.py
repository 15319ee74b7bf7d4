"""The artwork that templates draw with, and the manifest."""

from flask import Flask

from assistant.web.art import manifest, mansion
from assistant.web.art.icons import card_icon, close_up, icon


def init_app(app: Flask) -> None:
    app.jinja_env.globals.update(
        icon=icon,
        card_icon=card_icon,
        close_up=close_up,
        mansion=mansion.mansion,
        THEME_COLOUR=manifest.THEME_COLOUR,
    )
    app.add_url_rule("/manifest.webmanifest", view_func=manifest.manifest)
