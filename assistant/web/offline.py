"""Serves the service worker, which lets the last notebook open with no connection."""

from pathlib import Path

from flask import Flask, Response, render_template, url_for

from assistant.web import assets

_PATTERNS = ("css/*.css", "js/**/*.js", "art/*.svg")
VENDORED = (
    "vendor/htmx/dist/htmx.min.js",
    "vendor/idiomorph/dist/idiomorph-ext.min.js",
    "vendor/special-elite/files/special-elite-latin-400-normal.woff2",
)


def init_app(app: Flask) -> None:
    folder = Path(app.static_folder or "")
    own = [
        path.relative_to(folder).as_posix() for pattern in _PATTERNS for path in sorted(folder.glob(pattern))
    ]

    # At the root, since a worker serves only the folder that it comes from.
    @app.get("/service-worker.js")
    def service_worker() -> Response:
        files = [url_for("static", filename=name) for name in (*own, *VENDORED)]
        unreachable = render_template("unreachable.html")
        script = render_template(
            "service-worker.js", files=files, stamp=assets.stamp(), unreachable=unreachable
        )
        return Response(script, mimetype="text/javascript")
