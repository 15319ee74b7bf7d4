"""The panel behind a cell: its reason or its odds, and the pencil mark."""

from dataclasses import replace

from flask import Response, abort, render_template, request

from assistant.deduction.why import clues_on, explain, sentences
from assistant.language import Message
from assistant.notebook import chances, grid
from assistant.notebook.seen import who_has_seen
from assistant.record import FACE_UP, Card, Place
from assistant.store import notes
from assistant.web.compute import compute
from assistant.web.context import database
from assistant.web.preferences import names_of
from assistant.web.sheet.findings import findings
from assistant.web.sheet.source import SheetSource

MARKS = {"yes": Message("Yes"), "maybe": Message("Maybe"), "no": Message("No"), "": Message("No mark")}


def panel(source: SheetSource) -> str:
    card, place = _chosen_cell(source)
    kept, names = source.load_notes(), names_of(source.record)
    found = findings(source.record, kept.help or "", patient=True)
    state = grid.state_of(found.solution, card, place)
    explanation = None if state == "open" else compute(explain, found.record, card, place, state == "has")
    if explanation:
        steps = explanation.steps
    else:
        steps = clues_on(found.record, found.solution, card, place) if found.is_deduced else ()
    odds, viewers = found.solution.odds, who_has_seen(found.record).get(card)
    return render_template(
        "sheet/cell.html",
        source=source,
        names=names,
        card=card,
        place=place,
        state=state,
        found=found,
        chance=odds[card][place] if odds and state == "open" else None,
        chances=chances,
        reasons=sentences(steps, names),
        is_cut_short=state != "open" and not (explanation and explanation.complete),
        viewers=None if viewers is None else [names.player(seat) for seat in viewers],
        mark=kept.marks.get(card, {}).get(source.mark_key(place), ""),
        marks=MARKS,
    )


def set_mark(source: SheetSource) -> Response:
    card, place = _chosen_cell(source)
    mark = request.form.get("mark")
    if mark not in MARKS:
        abort(400)
    with database().write() as db:
        kept = notes.load(db, source.game, source.seat)
        row = {**kept.marks.get(card, {}), source.mark_key(place): mark}
        marks = {**kept.marks, card: {key: value for key, value in row.items() if value}}
        marks = {marked: row for marked, row in marks.items() if row}
        notes.save(db, replace(kept, marks=marks), source.game, source.seat)
    return Response(status=204, headers={"HX-Trigger": "sheet:changed"})


def _chosen_cell(source: SheetSource) -> tuple[Card, Place]:
    places: dict[str, Place] = {str(place): place for place in grid.columns(source.record)}
    places[FACE_UP] = FACE_UP
    card, place = request.values.get("card", ""), request.values.get("place")
    if card not in source.record.category_of or place not in places:
        abort(404)
    return card, places[place]
