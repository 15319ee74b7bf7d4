"""A category's rows as HTML, from pieces that are kept. Drawing them anew took a third of a saved turn."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from flask import Flask
from markupsafe import Markup, escape

from assistant.record import CASE_FILE, FACE_UP, Card, Names
from assistant.record.text import breakable
from assistant.sheet.rows import Cell, Row, halves

_BLANK: Any = "\0"


def init_app(app: Flask) -> None:
    def macros() -> Any:
        return app.jinja_env.get_template("sheet/row.html").module

    # The language is in each key, since the macros translate.
    @lru_cache(maxsize=2048)
    def start(language: str, brief: str, *values: object) -> str:
        return str(macros().start(breakable(brief), *values))

    @lru_cache(maxsize=8192)
    def look(language: str, values: tuple[Any, ...], mark: str | None, is_first: bool) -> list[str]:
        return str(macros().button(Cell(_BLANK, *values), _BLANK, mark, is_first)).split(_BLANK)

    escaped = lru_cache(maxsize=1024)(lambda name: str(escape(name)))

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
        hand = names.record.current_hand
        for card in names.record.deck[category]:
            row, name, is_first = rows[card], names.card(card), card == names.record.cards[0]
            place = row.place if row.place in (CASE_FILE, FACE_UP) else None
            shape = (place, row.is_cleared, place and len(heads), is_first, card in hand, has_pad)
            parts.append(start(names.language, names.brief_card(card), card, category, name, *shape))
            name, pencil = escaped(name), marks.get(card, {})
            for cell, (head, key) in zip(row.cells, heads, strict=True) if place != FACE_UP else ():
                before, between, after = look(names.language, cell[1:], pencil.get(key), is_first)
                parts += (before, str(cell.place), between, name, ", ", head, after)
                is_first = False
            parts.append("</tr>\n")
        return Markup("".join(parts))

    app.jinja_env.globals.update(rows_html=rows_html, halves=halves)
