"""The app's settings, what a view can ask of the current request, and views that load at first use."""

import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast

import flask
from flask import Response, current_app
from htmx_flask.requests import HtmxAwareRequest
from werkzeug.utils import import_string

from assistant.game.driver import Dealer
from assistant.store.database import Database, default_folder
from assistant.store.errors import StorageError

LIMIT_SECONDS = 600
# Flask's own, with the `htmx` attribute that the extension gives it.
request = cast(HtmxAwareRequest, flask.request)
STILL_UNCHANGED = "casefile.still_unchanged"
ALL_WRITTEN = "casefile.all_written"


@dataclass(frozen=True)
class Settings:
    data: Path = field(default_factory=default_folder)
    # For each client address in LIMIT_SECONDS. 0 is no limit.
    game_limit: int = 200
    guess_limit: int = 30
    # Turns the address that a request came in by into one that other devices can open.
    address_for_others: Callable[[str], str] = str
    # Set where the app runs alone in a phone's browser: the stamp that the site's static files lie under.
    site_stamp: str | None = None
    dealer: Dealer = field(default_factory=Dealer)

    @property
    def is_alone(self) -> bool:
        return self.site_stamp is not None


def database() -> Database:
    current: Database = current_app.extensions["database"]
    return current


def settings() -> Settings:
    current: Settings = current_app.extensions["settings"]
    return current


def unchanged(holds: Callable[[sqlite3.Connection], bool]) -> Response | None:
    """204 for a poll, if `holds`.

    When the same poll comes back, the server asks `holds` instead of the app. So it must be quick, and
    use no request.
    """
    stored = database()

    def still() -> bool:
        try:
            with stored.connection() as db:
                return holds(db)
        except StorageError:
            # The view meets the same error, and explains it.
            return False

    if not still():
        return None
    request.environ.get("asgi.scope", {})[STILL_UNCHANGED] = still
    return Response(status=204)


def all_written() -> None:
    """The request writes nothing more. So a phone alone can save its database while the reply is drawn."""
    request.environ.get(ALL_WRITTEN, lambda: None)()


def add_routes(
    add_url_rule: Callable[..., None], package: str, routes: Iterable[tuple[str, str, str]]
) -> None:
    """Each route is a function in the package's `views`, a method and a path."""
    for view, method, path in routes:
        add_url_rule(path, view, _on_first_use(f"{package}.views.{view}"), methods=[method])


def _on_first_use(view: str) -> Callable[..., Any]:
    return lambda **variables: import_string(view)(**variables)
