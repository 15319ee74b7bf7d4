"""The app factory, and `/health`."""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from flask import Flask, Response, request
from htmx_flask import Htmx
from werkzeug.routing import Rule

from assistant.store.database import Database
from assistant.store.errors import StorageError
from assistant.web import assets, device, errors, guards, offline, preferences, templating
from assistant.web.context import Settings, database

PARTS = ("home", "setup", "notebook", "sharing", "codes", "game", "rules")


class _Rule(Rule):
    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        """At the first link to it. Compiling every route's took most of the time to make the app."""
        builder = cache(partial(super()._compile_builder, append_unknown))
        return lambda *rule, **values: builder()(*rule, **values)


class _App(Flask):
    url_rule_class = _Rule
    jinja_environment = templating.Templates

    def log_exception(self, exc_info: Any) -> None:
        """Names the route instead of the path, which may be a secret link."""
        self.logger.error("Exception on %s %s", request.method, request.url_rule, exc_info=exc_info)


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings()
    app = _App(__name__, template_folder=_folder("templates"), static_folder=_folder("static"))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "cache_size": -1}
    app.extensions.update(settings=settings, database=Database(settings.data, alone=settings.is_alone))
    Htmx(app)
    app.jinja_env.globals["ALONE"] = settings.is_alone
    # Their hooks run in this order before a request, and in the opposite order after it.
    assets.init_app(app, _folder("static"), settings.site_stamp)
    for service in (guards, device, preferences, errors, offline, templating):
        service.init_app(app)
    for part in PARTS:
        app.register_blueprint(import_module(f"{__name__}.{part}").blueprint)
    app.add_url_rule("/health", "health", _health)
    return app


def _health() -> Response:
    """For a proxy or a monitor: 200 while the database can be read."""
    try:
        database().probe()
    except StorageError as error:
        return Response(f"{error}\n", 503, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")


def _folder(name: str) -> Path:
    """Inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name
