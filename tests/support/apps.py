"""The app as every test makes it: with seeded dice, and with errors that reach the test."""

from copy import copy
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant.game.driver import Dealer
from assistant.store.database import FILE_NAME, Database
from assistant.web import create_app
from assistant.web.context import Settings


def new_app(folder, **settings):
    app = create_app(Settings(folder, dealer=Dealer(seed=1), **settings))
    app.testing = True
    return app


def copied_app(folder, **settings):
    """With its own settings and database, in a tenth of the time.

    Copies share their routes and templates, so a test that changes those needs `new_app`.
    """
    own = Settings(folder, dealer=Dealer(seed=1), **settings)
    original, empty = _original(own.site_stamp)
    if not (folder / FILE_NAME).exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / FILE_NAME).write_bytes(empty)
    app, database = copy(original), Database(folder, alone=own.is_alone)
    app.extensions = original.extensions | {"settings": own, "database": database}
    return app


@cache
def _original(site_stamp):
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return new_app(Path(folder), site_stamp=site_stamp), Path(folder, FILE_NAME).read_bytes()
