"""What every request must pass, and the headers on every reply."""

from string import punctuation
from urllib.parse import quote, urlsplit

from flask import Flask, Response, abort, request
from werkzeug.exceptions import BadHost

from assistant.language import Message
from assistant.record.errors import MAX_BYTES
from assistant.record.pasted_lists import LONGEST_TEXT, TEXT_TOO_LONG
from assistant.store import collection
from assistant.web.context import settings

FORM_BYTES = 64 * 1024
# A record of the largest size in UTF-16, with room for the form around it.
RECORD_BYTES = 2 * MAX_BYTES + FORM_BYTES
IMPORT_BYTES = collection.MOST_BYTES + FORM_BYTES
# A form spells a character in up to twelve bytes.
_PASTE_BYTES = 12 * LONGEST_TEXT + FORM_BYTES
_FORM_LIMIT = FORM_BYTES, Message("That is too much text. A form may be 64 kB at most.")
_LIMITS = {
    "home.import_file": (
        IMPORT_BYTES,
        Message("That is too large. A file may be 8 MB, and a record in it 1 MB at most."),
    ),
    "notebook.changes": (RECORD_BYTES, Message("That is too large. A record may be 1 MB at most.")),
    "setup.new_deck": (_PASTE_BYTES, TEXT_TOO_LONG),
    "setup.edit_deck": (_PASTE_BYTES, TEXT_TOO_LONG),
}

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    # `no-referrer` would blank the Origin header too.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
# Alone on a phone, the pages stand in a frame of the site's own page.
_FRAMED = HEADERS | {
    "Content-Security-Policy": HEADERS["Content-Security-Policy"].replace(
        "ancestors 'none'", "ancestors 'self'"
    ),
    "Permissions-Policy": HEADERS["Permissions-Policy"].replace("camera=()", "camera=(self)"),
    "X-Frame-Options": "SAMEORIGIN",
}
_PAGES_VARY_BY = ("Accept-Language", "Cookie", "HX-Request")
# Pages with no other player's secrets, which the site shows at once while Python starts.
_KEPT = ("home.page", "notebook.page")
_READS = ("GET", "HEAD", "OPTIONS")


def init_app(app: Flask) -> None:
    app.before_request(_check_request)
    app.after_request(_add_headers)


def size_limit() -> tuple[int, Message]:
    """The most bytes that this request may have, and the refusal of more."""
    return _LIMITS.get(request.endpoint or "", _FORM_LIMIT)


def _check_request() -> None:
    # Werkzeug raises on a query with raw bytes that aren't UTF-8.
    request.query_string = quote(request.query_string, safe=punctuation).encode()
    if not _has_sound_host():
        # No page can be drawn, since its links would need the host.
        abort(Response("The Host header can't be read.\n", 400, mimetype="text/plain"))
    if request.method not in _READS and _is_cross_site():
        abort(403)
    limit, _ = size_limit()
    request.max_content_length = limit
    if (request.content_length or 0) > limit:
        abort(413)


def _has_sound_host() -> bool:
    try:
        address = urlsplit(f"//{request.host}")
        return (
            bool(address.hostname)
            and address.port != 0
            and not isinstance(request.routing_exception, BadHost)
        )
    except ValueError:
        return False


def _is_cross_site() -> bool:
    """Browsers send Origin with every write, and over HTTPS Sec-Fetch-Site too. Scripts send neither."""
    if request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        return True
    origin = request.headers.get("Origin")
    # Behind a proxy that isn't trusted, an HTTPS page looks like plain HTTP from here.
    own = (f"{scheme}://{request.host}".lower() for scheme in (request.scheme, "https"))
    return origin is not None and origin.lower() not in own


def _add_headers(response: Response) -> Response:
    response.headers.extend(_FRAMED if settings().is_alone else HEADERS)
    if settings().is_alone and request.endpoint in _KEPT:
        response.headers["Casefile-Keep"] = "yes"
    if request.endpoint != "static" or response.status_code >= 400:
        response.headers["Cache-Control"] = "private, no-store"
        response.headers["Vary"] = ", ".join((*_PAGES_VARY_BY, *response.headers.getlist("Vary")))
    return response
