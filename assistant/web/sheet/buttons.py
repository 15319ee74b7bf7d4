"""A row's cells as HTML. Drawing each one anew took a quarter of a saved turn's time."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from flask import Flask
from markupsafe import Markup, escape

from assistant.sheet.rows import Cell
from assistant.web.preferences import language

_NAME = "\0"


def init_app(app: Flask) -> None:
    @lru_cache(maxsize=8192)
    def around_name(cell: Cell, mark: str | None, is_first: bool, code: str) -> list[str]:
        template = app.jinja_env.get_template("sheet/button.html")
        return template.render(cell=cell, mark=mark, is_first=is_first, name=_NAME).split(_NAME)

    def buttons(
        cells: Sequence[Cell],
        card: str,
        heads: Sequence[tuple[Markup, str]],
        marks: Mapping[str, str],
        is_first: bool,
    ) -> Markup:
        """`heads` has each column's name, escaped already, and its key in `marks`."""
        name, code = escape(card), language()
        parts: list[str] = []
        for cell, (head, key) in zip(cells, heads, strict=True):
            start, end = around_name(cell, marks.get(key), is_first, code)
            parts += (start, name, ", ", head, end)
            is_first = False
        return Markup("".join(parts))

    app.jinja_env.globals["buttons"] = buttons
