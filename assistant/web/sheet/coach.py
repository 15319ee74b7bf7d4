"""The coach's routes. Each rung of a hint is a request of its own, so a page holds no more than was asked."""

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue
from htmx_flask import make_response

from assistant.deduction.why import sentences
from assistant.notebook.pad import LogLine, log_lines
from assistant.record import Names, Record
from assistant.sheet.coach import hints, wording
from assistant.sheet.coach.marks import MarkedSheet, deal_of, own_marks
from assistant.sheet.notes import MARKS, Notes
from assistant.sheet.rows import columns
from assistant.web.device import set_cookie
from assistant.web.sheet.source import SheetSource

_SIGN_COOKIE = "coach_sign"


def wants_sign() -> bool:
    return request.cookies.get(_SIGN_COOKIE) != "off"


def is_sign_lit(record: Record, notes: Notes) -> bool:
    """On a virtual game's Sheet button, since the sheet itself is mostly shut."""
    return wants_sign() and hints.has_step(MarkedSheet(record, own_marks(record, notes)))


def hint(source: SheetSource) -> str:
    names, tag = source.names, request.args.get("tag", "")
    reply = hints.climb(marked_sheet(source), tag, request.args.get("rung", 1, type=int))
    if not (found := reply.hint):
        return render_template("sheet/coach/hint.html", source=source, names=names, **vars(reply))
    return render_template(
        "sheet/coach/hint.html",
        source=source,
        names=names,
        tag=hints.tag_of(found.cell),
        wording=wording,
        lit=_lines_of(found.entries, names) if 1 < reply.rung < hints.RUNGS else [],
        reasons=sentences(found.steps, names) if reply.rung == hints.RUNGS else [],
        **vars(reply),
    )


def praise(source: SheetSource) -> ResponseReturnValue:
    """Nothing, until the hint that is showing has been followed."""
    if not hints.is_learnt(marked_sheet(source), request.args.get("tag", "")):
        return Response(status=204)
    return render_template("sheet/coach/praise.html")


def check(source: SheetSource) -> str:
    return render_template(
        "sheet/coach/check.html",
        source=source,
        names=source.names,
        tells_which="which" in request.args,
        **vars(hints.check(marked_sheet(source))),
    )


def set_marks(source: SheetSource) -> Response:
    """Several at once. One that fits no cell is dropped, so that it can't hold up the phone's others."""
    record, form = source.record, request.form
    if form.get("deal") != str(deal_of(record)):
        return Response(status=409)
    places = {str(place): place for place in columns(record)}

    def change(notes: Notes) -> Notes:
        for card, place, mark in zip(*map(form.getlist, ("card", "place", "mark")), strict=False):
            if card in record.category_of and place in places and mark in MARKS:
                notes = notes.with_mark(card, source.mark_key(places[place]), mark, len(record.turns))
        return notes

    source.change_notes(change)
    return Response(status=204)


def set_sign(source: SheetSource) -> Response:
    """For every sheet on this device."""
    response: Response = make_response("", 204, trigger="sheet:changed")
    set_cookie(response, _SIGN_COOKIE, "on" if "sign" in request.form else "off")
    return response


def marked_sheet(source: SheetSource) -> MarkedSheet:
    return MarkedSheet(source.record, own_marks(source.record, source.notes))


def _lines_of(entries: tuple[int, ...], names: Names) -> list[LogLine]:
    lines = zip(names.record.turns, log_lines(names), strict=True)
    return [line for turn, line in lines if set(turn).intersection(entries)]


ROUTES = (
    ("hint", "GET", "/hint", hint),
    ("praise", "GET", "/praise", praise),
    ("check_marks", "GET", "/marks", check),
    ("set_marks", "POST", "/marks", set_marks),
    ("set_sign", "POST", "/sign", set_sign),
)
