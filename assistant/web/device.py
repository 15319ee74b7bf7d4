"""Who is asking. A device is known by a random cookie, and owns what it made. Its address has rate limits.

Call the limits outside any transaction. Past one, the answer is 429.
"""

import hashlib
import ipaddress
import math
import re
import secrets

from flask import Flask, g
from werkzeug import Response
from werkzeug.exceptions import TooManyRequests

from assistant.store import attempts
from assistant.web.context import LIMIT_SECONDS, database, request, settings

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


def limit_new_games(count: int = 1) -> None:
    """Room for one is enough, or a large import could never be made."""
    _limit(f"create {_client()}", settings().game_limit, count)


def limit_guesses(kind: str) -> None:
    """Before looking up a code that someone typed. Call `guessed_right` if it is found."""
    g.guess = f"guess {kind} {_client()}"
    _limit(g.guess, settings().guess_limit)


def guessed_right() -> None:
    """A code that was right doesn't use up a guess."""
    if key := g.pop("guess", None):
        attempts.take_back(database(), key)


def _limit(key: str, most: int, count: int = 1) -> None:
    if most and (seconds := attempts.count(database(), key, most, LIMIT_SECONDS, count)):
        raise TooManyRequests(retry_after=math.ceil(seconds))


def _client() -> str:
    """An IPv6 client is its whole /64, within which it can change address at will."""
    try:
        address = ipaddress.IPv6Address(request.remote_addr)
    except ValueError:
        return str(request.remote_addr)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
