"""The current request, and what its app was made with."""

from typing import cast

import flask
from flask import current_app
from htmx_flask.requests import HtmxAwareRequest

from assistant.store.database import Database
from assistant.web.settings import Settings

# Flask's own, with the `htmx` attribute that the extension gives it.
request = cast(HtmxAwareRequest, flask.request)


def database() -> Database:
    current: Database = current_app.extensions["database"]
    return current


def settings() -> Settings:
    current: Settings = current_app.extensions["settings"]
    return current
