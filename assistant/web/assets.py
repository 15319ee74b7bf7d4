"""Static files, under an address that changes whenever one of them does, so that phones can keep them.

The stamp is a folder in the path, which the files' relative imports and `url()`s then share.
"""

import gzip
import hashlib
import mimetypes
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, current_app, request

_SMALLEST_BYTES = 1000
_TEXT = ("text/", "application/json", "application/manifest+json", "image/svg+xml")


def compress(response: Response, pack: Callable[[bytes], bytes]) -> None:
    if (response.content_length or 0) < _SMALLEST_BYTES or not (response.mimetype or "").startswith(_TEXT):
        return
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"] and not response.direct_passthrough:
        response.set_data(pack(response.get_data()))
        response.headers["Content-Encoding"] = "gzip"


def compress_pages(app: Flask) -> None:
    @app.after_request
    def compress_page(response: Response) -> Response:
        # Another site could guess at a page's secrets from its packed size (BREACH).
        if request.endpoint != "static" and request.headers.get("Sec-Fetch-Site") != "cross-site":
            compress(response, lambda content: gzip.compress(content, compresslevel=3, mtime=0))
        return response


_STAMP = re.compile(r"v-[0-9a-f]{12}/")
# Windows takes types from its registry, where .js is often text/plain, and browsers then refuse modules.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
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
        response = _file(path)
        # A page from before an upgrade still gets its files, but they aren't kept under the old stamp.
        is_current = filename.startswith(f"{stamp()}/")
        response.headers["Cache-Control"] = (
            "public, max-age=31536000, immutable" if is_current else "no-cache"
        )
        response.add_etag()
        response.make_conditional(request)
        return response

    app.view_functions["static"] = serve


def _file(path: Path) -> Response:
    kind = _TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
    response = Response(path.read_bytes(), mimetype=kind)
    compress(response, _packed)
    return response


@lru_cache(maxsize=128)
def _packed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
