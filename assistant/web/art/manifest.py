"""The web manifest, which lets a phone keep Casefile on its home screen."""

from flask import Response, jsonify, url_for

from assistant.language import Message
from assistant.web.preferences import language, say

# The top bar and the icon's ground.
THEME_COLOUR = "#23343a"
_ICONS = (("app-192.png", 192, "any"), ("app-512.png", 512, "any"), ("app-maskable.png", 512, "maskable"))


def manifest() -> Response:
    response = jsonify(contents("/"))
    response.mimetype = "application/manifest+json"
    return response


def contents(home: str) -> dict[str, object]:
    return {
        "id": home,
        "name": "Casefile",
        "short_name": "Casefile",
        "description": say(Message("A detective's notebook for Cluedo, and a whole game on your phone.")),
        "lang": language(),
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": THEME_COLOUR,
        "background_color": THEME_COLOUR,
        "icons": [
            {
                "src": url_for("static", filename=f"art/{name}"),
                "sizes": f"{side}x{side}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, side, purpose in _ICONS
        ],
    }
