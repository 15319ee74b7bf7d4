"""The routes that every sheet has, under whatever path its game gives it."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from assistant.web.sheet import advice, cell, help_level, log
from assistant.web.sheet.render import render_sheet
from assistant.web.sheet.source import SheetSource

View = Callable[[SheetSource], ResponseReturnValue]


def _sheet(source: SheetSource) -> str:
    return render_sheet(source, patient="patient" in request.args)


_ROUTES: tuple[tuple[str, str, str, View], ...] = (
    ("sheet", "GET", "", _sheet),
    ("cell", "GET", "/cell", cell.panel),
    ("mark", "POST", "/mark", cell.set_mark),
    ("levels", "GET", "/help", help_level.panel),
    ("set_level", "POST", "/help", help_level.choose),
    ("log", "GET", "/log", log.panel),
    ("advice", "GET", "/advice", advice.panel),
    ("review", "GET", "/review", advice.review),
)


def add_sheet_routes(blueprint: Blueprint, prefix: str, load: Callable[..., SheetSource]) -> None:
    """`load` gets the URL variables of `prefix`, and must refuse a device that may not see the sheet."""

    def loading(view: View) -> Callable[..., ResponseReturnValue]:
        def route(**variables: Any) -> ResponseReturnValue:
            return view(load(**variables))

        return route

    for name, method, path, view in _ROUTES:
        blueprint.add_url_rule(prefix + path, f"sheet_{name}", loading(view), methods=[method])
