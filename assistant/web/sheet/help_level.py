"""Choosing how much the sheet helps."""

from dataclasses import replace

from flask import Response, abort, render_template, request

from assistant.store import notes
from assistant.web.context import database
from assistant.web.sheet.findings import HELP_LEVELS
from assistant.web.sheet.source import SheetSource


def panel(source: SheetSource) -> str:
    return render_template(
        "sheet/help.html", source=source, levels=HELP_LEVELS, chosen=source.load_notes().help
    )


def choose(source: SheetSource) -> Response:
    level = request.form.get("help")
    if level not in HELP_LEVELS:
        abort(400)
    with database().write() as db:
        notes.save(
            db, replace(notes.load(db, source.game, source.seat), help=level), source.game, source.seat
        )
    return Response(status=204, headers={"HX-Trigger": "sheet:changed"})
