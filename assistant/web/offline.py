"""What lets a phone keep Casefile: the home screen's manifest, and the worker that opens it offline."""

import json
from pathlib import Path

from flask import Flask, Response, render_template, url_for

from assistant.language import Message
from assistant.web import assets
from assistant.web.preferences import language, say

_PATTERNS = ("css/*.css", "js/**/*.js", "art/*.svg")
VENDORED = (
    "vendor/htmx/dist/htmx.min.js",
    "vendor/idiomorph/dist/idiomorph-ext.min.js",
    "vendor/special-elite/files/special-elite-latin-400-normal.woff2",
)
# The top bar and the icon's ground.
_THEME_COLOUR = "#23343a"
_ICONS = (("app-192.png", 192, "any"), ("app-512.png", 512, "any"), ("app-maskable.png", 512, "maskable"))


def init_app(app: Flask) -> None:
    folder = Path(app.static_folder or "")
    own = [
        path.relative_to(folder).as_posix() for pattern in _PATTERNS for path in sorted(folder.glob(pattern))
    ]
    app.jinja_env.globals["THEME_COLOUR"] = _THEME_COLOUR

    @app.get("/manifest.webmanifest", endpoint="manifest")
    def web_manifest() -> Response:
        return Response(json.dumps(manifest("/")), mimetype="application/manifest+json")

    # At the root, since a worker serves only the folder that it comes from.
    @app.get("/service-worker.js")
    def service_worker() -> Response:
        files = [url_for("static", filename=name) for name in (*own, *VENDORED)]
        unreachable = render_template("unreachable.html")
        script = render_template(
            "service-worker.js", files=files, stamp=assets.stamp(), unreachable=unreachable
        )
        return Response(script, mimetype="text/javascript")


def manifest(home: str) -> dict[str, object]:
    return {
        "id": home,
        "name": "Casefile",
        "short_name": "Casefile",
        "description": say(Message("A detective's notebook for Cluedo, and a whole game on your phone.")),
        "lang": language(),
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": _THEME_COLOUR,
        "background_color": _THEME_COLOUR,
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
