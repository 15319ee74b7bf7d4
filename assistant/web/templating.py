"""Jinja's settings and caches."""

from contextlib import suppress
from functools import lru_cache
from typing import Any, cast

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from jinja2.bccache import Bucket

from assistant.web.sheet import coach, rows


class _Cache(FileSystemBytecodeCache):
    """Compiled templates, for a quicker start. They lie in a private temporary folder, if there is room."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def init_app(app: Flask) -> None:
    """Call it after the artwork's."""
    # A page has dozens of icons, and drawing them anew took a fifth of its time.
    for name in ("icon", "card_icon"):
        app.jinja_env.globals[name] = lru_cache(maxsize=1024)(cast(Any, app.jinja_env.globals[name]))
    rows.init_app(app)
    app.jinja_env.globals.update(wants_sign=coach.wants_sign, is_sign_lit=coach.is_sign_lit)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    with suppress(OSError, RuntimeError):
        app.jinja_env.bytecode_cache = _Cache(pattern="casefile-%s.cache")
