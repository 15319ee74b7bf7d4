"""At the lowest level of help, a panel that prints deductions asks first."""

from collections.abc import Callable

from flask import render_template, request
from flask.typing import ResponseReturnValue

from assistant.sheet.notes import shows_deductions
from assistant.web.sheet.source import SheetSource

View = Callable[[SheetSource], ResponseReturnValue]


def asking_first(view: View) -> View:
    def guarded(source: SheetSource) -> ResponseReturnValue:
        if not shows_deductions(source.notes.help) and "spoil" not in request.args:
            agreed = f"{request.root_path}{request.path}?spoil"
            return render_template("sheet/spoiler.html", source=source, agreed=agreed)
        return view(source)

    return guarded
