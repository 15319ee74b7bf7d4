"""Jinja's settings and caches, and what every template may call."""

from collections.abc import MutableMapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2 import FileSystemBytecodeCache
from jinja2.bccache import Bucket

from assistant.web.art import icons
from assistant.web.art.mansion import mansion
from assistant.web.preferences import language
from assistant.web.sheet import coach, rows


class _Cache(FileSystemBytecodeCache):
    """Compiled templates, for a quicker start. They lie in a private temporary folder, if there is room."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of mappings is slow to go through, and each import of a macro does so."""
        return {**self.globals, **d} if d else self.globals


def init_app(app: Flask) -> None:
    jinja = app.jinja_env
    # A page has dozens of icons, and drawing them anew took a fifth of its time.
    for drawing in (icons.icon, icons.card_icon, icons.close_up):
        jinja.globals[drawing.__name__] = lru_cache(maxsize=1024)(drawing)
    jinja.globals.update(mansion=mansion, wants_sign=coach.wants_sign, is_sign_lit=coach.is_sign_lit)
    # Most of a table's page is the same from move to move. Such a macro must rest on its values alone.
    drawn = lru_cache(maxsize=4096)(lambda code, macro, *values: macro(*values))
    jinja.globals["drawn_once"] = lambda macro, *values: drawn(language(), macro, *values)
    rows.init_app(app)
    with suppress(OSError, RuntimeError):
        jinja.bytecode_cache = _Cache(pattern="casefile-%s.cache")
