"""Jinja's settings and caches, and what every template may call."""

from collections.abc import Mapping, MutableMapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2 import FileSystemBytecodeCache
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from assistant.record import CASE_FILE, FACE_UP, Card, Names
from assistant.record.text import breakable, halved
from assistant.sheet import news
from assistant.sheet.rows import Cell, Row
from assistant.sheet.tiles import Tile
from assistant.web.art import icons
from assistant.web.art.mansion import mansion
from assistant.web.preferences import language
from assistant.web.sheet import coach

_BLANK: Any = "\0"
# The macros that every template may call without importing them.
_SHARED = {
    "parts.html": "assets contents hidden_fields icon_button panel radio undo_notice",
    "art/parts.html": "card_back flip_card",
    "game/parts.html": "action claiming ended_url face likeness name_field replay_url seat_row "
    "suspect_picker variant_tags",
    "sheet/parts.html": "card_list reasoning",
    "sheet/first_choice.html": "level_buttons",
}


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
    _share_macros(app)
    _add_tiles(app)
    _add_rows(app)
    with suppress(OSError, RuntimeError):
        jinja.bytecode_cache = _Cache(pattern="casefile-%s.cache")


def _share_macros(app: Flask) -> None:
    """Each is looked up at its first call, so that starting loads no template."""
    macro = cache(lambda template, name: getattr(app.jinja_env.get_template(template).module, name))

    def call(template: str, name: str, /, *values: object, **named: object) -> object:
        return macro(template, name)(*values, **named)

    for template, names in _SHARED.items():
        app.jinja_env.globals.update({name: partial(call, template, name) for name in names.split()})


def _add_tiles(app: Flask) -> None:
    """A turn changes few tiles, so they are kept."""

    @lru_cache(maxsize=4096)
    def tile(code: str, *values: object) -> str:
        macros: Any = app.jinja_env.get_template("sheet/tile.html").module
        return str(macros.tile(*values))

    def tiles_html(category: str, tiles: Sequence[Tile], names: Names, basis: str, use: str) -> Markup:
        holders: dict[object, str] = {
            seat: names.brief(seat) for seat in names.record.seats if seat != names.record.me
        }
        looks = ((one, category, names.short(one.card), holders.get(one.place)) for one in tiles)
        return Markup("".join(tile(names.language, *look, basis, use) for look in looks))

    app.jinja_env.globals.update(tiles_html=tiles_html)


def _add_rows(app: Flask) -> None:
    """A sheet's rows, from pieces that are kept. Drawing them anew took a third of a saved turn."""

    def macros() -> Any:
        return app.jinja_env.get_template("sheet/row.html").module

    # The language is in each key, since the macros translate.
    @lru_cache(maxsize=2048)
    def start(code: str, brief: str, *values: object) -> str:
        return str(macros().start(breakable(brief), *values))

    @lru_cache(maxsize=8192)
    def look(code: str, values: tuple[Any, ...], mark: str | None, is_first: bool) -> list[str]:
        return str(macros().button(Cell(_BLANK, *values), _BLANK, mark, is_first)).split(_BLANK)

    def rows_html(
        rows: Mapping[Card, Row],
        category: str,
        names: Names,
        heads: Sequence[tuple[Markup, str]],
        marks: Mapping[Card, Mapping[str, str]],
        has_pad: bool,
    ) -> Markup:
        """`heads` has each column's name, escaped already, and its key among a card's marks."""
        parts: list[str] = []
        for card in names.record.deck[category]:
            row, name, is_first = rows[card], names.card(card), card == names.record.cards[0]
            place = row.place if row.place in (CASE_FILE, FACE_UP) else None
            shape = (place, row.is_cleared, place and len(heads), is_first, has_pad)
            parts.append(start(names.language, names.short(card), card, category, name, *shape))
            name, pencil = escape(name), marks.get(card, {})
            for cell, (head, key) in zip(row.cells, heads, strict=True) if place != FACE_UP else ():
                before, between, after = look(names.language, cell[1:], pencil.get(key), is_first)
                parts += (before, str(cell.place), between, name, ", ", head, after)
                is_first = False
            parts.append("</tr>\n")
        return Markup("".join(parts))

    app.jinja_env.globals.update(rows_html=rows_html, telling=news, breakable=breakable, halved=halved)
