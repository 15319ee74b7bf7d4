"""Compressed replies, and static files under an address that changes with them, so that phones keep them.

The stamp is a folder in the path, which the files' relative imports and `url()`s then share.
"""

import gzip
import hashlib
import re
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, current_app, request

_SMALLEST_BYTES = 1000
_TEXT = ("text/", "application/json", "application/manifest+json", "image/svg+xml")
_STAMP = re.compile(r"v-[0-9a-f]{12}/")
# Windows takes types from its registry, where .js is often text/plain, and browsers then refuse modules.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def stamp() -> str:
    """Names this release's static files."""
    current: str = current_app.extensions["stamp"]
    return current


def init_app(app: Flask, folder: Path, known_stamp: str | None = None) -> None:
    files = {
        path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()
    }
    digest = hashlib.sha256()
    for name, path in files.items():
        digest.update(name.encode() + path.read_bytes())
    app.extensions["stamp"] = known_stamp or f"v-{digest.hexdigest()[:12]}"

    @app.url_defaults
    def add_stamp(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values["filename"] = f"{stamp()}/{values['filename']}"

    def serve(filename: str) -> Response:
        stamped = _STAMP.match(filename)
        path = files.get(filename[stamped.end() :] if stamped else filename)
        if path is None or not path.is_file():
            abort(404)
        response = Response(path.read_bytes(), mimetype=_TYPES.get(path.suffix, "application/octet-stream"))
        # A page from before an upgrade still gets its files, but they aren't kept under the old stamp.
        is_current = filename.startswith(f"{stamp()}/")
        response.headers["Cache-Control"] = (
            "public, max-age=31536000, immutable" if is_current else "no-cache"
        )
        response.add_etag(weak=True)
        response.make_conditional(request)
        return response

    app.view_functions["static"] = serve
    # A phone alone knows its stamp, and has no network to spare.
    if not known_stamp:
        app.after_request(_compress)


def _compress(response: Response) -> Response:
    if (response.content_length or 0) >= _SMALLEST_BYTES and (response.mimetype or "").startswith(_TEXT):
        response.vary.add("Accept-Encoding")
        # Another site could guess at a page's secrets from its packed size (BREACH).
        if request.accept_encodings["gzip"] and request.headers.get("Sec-Fetch-Site") != "cross-site":
            response.set_data(gzip.compress(response.get_data(), compresslevel=3, mtime=0))
            response.headers["Content-Encoding"] = "gzip"
    return response
