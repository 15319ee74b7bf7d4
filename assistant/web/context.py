"""What the current app was made with."""

from flask import current_app

from assistant.store.database import Database
from assistant.web.settings import Settings


def database() -> Database:
    current: Database = current_app.extensions["database"]
    return current


def settings() -> Settings:
    current: Settings = current_app.extensions["settings"]
    return current
