"""Who is asking: a device is known by a random cookie, and owns what it made."""

import hashlib
import re
import secrets

from flask import Flask, g
from werkzeug import Response

from assistant.web.context import database, request

COOKIE = "casefile_device"
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
# Browsers keep a cookie for 400 days at most, so each page visit renews it.
_COOKIE_SECONDS = 400 * 24 * 3600


def device_id() -> str:
    """A hash of the cookie, so that a copy of the database holds nobody's cookie."""
    return hashlib.sha256(g.device_token.encode()).hexdigest()


def owner() -> str:
    """The id that this device's notebooks, decks and seats are stored under."""
    if "owner" not in g:
        row = database().look_up("SELECT owner FROM devices WHERE id = ?", device_id())
        g.owner = row["owner"] if row else device_id()
    current: str = g.owner
    return current


def set_cookie(response: Response, name: str, value: str, path: str = "/") -> None:
    response.set_cookie(
        name,
        value,
        max_age=_COOKIE_SECONDS,
        path=path,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure,
    )


def init_app(app: Flask) -> None:
    @app.before_request
    def identify() -> None:
        if request.endpoint in ("static", "health"):
            return
        token = request.cookies.get(COOKIE, "")
        g.device_token = token if _TOKEN.fullmatch(token) else secrets.token_urlsafe(32)

    @app.after_request
    def remember(response: Response) -> Response:
        is_page = response.mimetype == "text/html" and not request.htmx
        is_new = g.get("device_token") != request.cookies.get(COOKIE)
        if "device_token" in g and (is_page or (is_new and request.method == "POST")):
            set_cookie(response, COOKIE, g.device_token)
        return response
