"""Gzip, which lets a sheet cross bad Wi-Fi in a few packets."""

import gzip
from collections.abc import Callable

from flask import Flask, Response, request

_SMALLEST_BYTES = 1000
_TEXT = ("text/", "application/json", "application/manifest+json", "image/svg+xml")


def compress(response: Response, pack: Callable[[bytes], bytes]) -> None:
    if (response.content_length or 0) < _SMALLEST_BYTES or not (response.mimetype or "").startswith(_TEXT):
        return
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"] and not response.direct_passthrough:
        response.set_data(pack(response.get_data()))
        response.headers["Content-Encoding"] = "gzip"


def init_app(app: Flask) -> None:
    @app.after_request
    def compress_page(response: Response) -> Response:
        # Another site could guess at a page's secrets from its packed size (BREACH).
        if request.endpoint != "static" and request.headers.get("Sec-Fetch-Site") != "cross-site":
            compress(response, lambda content: gzip.compress(content, compresslevel=3, mtime=0))
        return response
