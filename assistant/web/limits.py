"""Rate limits by client address. Call them outside any transaction; past a limit they answer 429."""

from flask import abort, request

from assistant.store import attempts
from assistant.web.context import database


def limit_new_games() -> None:
    _limit("create", most=60, seconds=600)


def limit_guesses(kind: str) -> None:
    """Before looking up a code that someone typed."""
    _limit(f"guess {kind}", most=30, seconds=600)


def _limit(kind: str, most: int, seconds: float) -> None:
    with database().write() as db:
        allowed = attempts.allow(db, f"{kind} {request.remote_addr}", most, seconds)
    if not allowed:
        abort(429)
