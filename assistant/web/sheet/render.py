"""The sheet as HTML."""

import zlib

from flask import render_template
from markupsafe import Markup

from assistant import advice
from assistant.deduction.why import sentences
from assistant.notebook import chances, grid
from assistant.record import record_to_json
from assistant.web.preferences import names_of
from assistant.web.sheet.advice import advice_on
from assistant.web.sheet.findings import before_last_turn, findings
from assistant.web.sheet.source import SheetSource


def render_sheet(source: SheetSource, patient: bool = False) -> Markup:
    """Unless `patient`, slow odds and the advice are left for the page to ask for afterwards."""
    record, notes, names = source.record, source.load_notes(), names_of(source.record)
    found = findings(record, notes.help or "", patient)
    wants_advice = notes.help == "advice" and not found.diagnosis
    html = render_template(
        "sheet/sheet.html",
        source=source,
        record=record,
        names=names,
        notes=notes,
        found=found,
        clash=sentences(found.diagnosis.steps, names) if found.diagnosis else (),
        # Lets the page drop a slow reply that a newer sheet has overtaken.
        stamp=zlib.crc32(repr((record_to_json(record), notes)).encode()),
        columns=grid.columns(record),
        rows=grid.rows(found.record, found.solution, before_last_turn(found), found.is_deduced),
        verdicts=grid.verdicts(record, found.solution),
        is_solved=grid.is_solved(record, found.solution),
        chances=chances,
        wants_advice=wants_advice,
        advice=advice_on(record) if wants_advice and patient else None,
        wording=advice,
        each=map,
        is_pending=found.is_pending or (wants_advice and not patient),
    )
    return Markup(html)
