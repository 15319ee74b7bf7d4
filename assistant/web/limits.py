"""Rate limits by client address. Call them outside any transaction; past a limit they answer 429."""

import ipaddress
import math

from flask import g, request
from werkzeug.exceptions import TooManyRequests

from assistant.store import attempts
from assistant.web.context import LIMIT_SECONDS, database, settings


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
