"""The app factory."""

from importlib import import_module
from pathlib import Path

from flask import Flask
from htmx_flask import Htmx

from assistant.store.database import Database
from assistant.web import art, device, errors, guards, preferences
from assistant.web.settings import Settings

PARTS = ("home", "setup", "notebook", "game", "rules")


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings()
    app = Flask(__name__, template_folder=_folder("templates"), static_folder=_folder("static"))
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.extensions["settings"] = settings
    app.extensions["database"] = Database(settings.data)
    Htmx(app)
    for service in (guards, device, preferences, errors, art):
        service.init_app(app)
    for part in PARTS:
        app.register_blueprint(import_module(f"{__name__}.{part}").blueprint)
    return app


def _folder(name: str) -> Path:
    """Inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name
