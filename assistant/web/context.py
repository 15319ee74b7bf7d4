"""The current request, and what its app was made with."""

import sqlite3
from collections.abc import Callable
from typing import cast

import flask
from flask import Response, current_app
from htmx_flask.requests import HtmxAwareRequest

from assistant.store.database import Database
from assistant.store.errors import StorageError
from assistant.web.settings import Settings

# Flask's own, with the `htmx` attribute that the extension gives it.
request = cast(HtmxAwareRequest, flask.request)
STILL_UNCHANGED = "casefile.still_unchanged"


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
            with stored.read() as db:
                return holds(db)
        except StorageError:
            # The view meets the same error, and explains it.
            return False

    if not still():
        return None
    request.environ[STILL_UNCHANGED] = still
    return Response(status=204)
