"""The sheet as HTML."""

import zlib

from flask import render_template
from markupsafe import Markup

from assistant import advice
from assistant.deduction.mistakes import Diagnosis
from assistant.deduction.why import sentences
from assistant.language import Message
from assistant.notebook import chances, grid
from assistant.record import Names, record_to_json
from assistant.web.preferences import names_of, say
from assistant.web.sheet.advice import advice_on
from assistant.web.sheet.findings import before_last_turn, findings
from assistant.web.sheet.source import SheetSource

_BANNER_LETTERS = 130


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
        clash=_clash(found.diagnosis, names) if found.diagnosis else "",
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
        is_pending=found.is_pending or (wants_advice and not patient),
    )
    return Markup(html)


def _clash(diagnosis: Diagnosis, names: Names) -> str:
    """The reason itself if it fits a banner, and otherwise the turns."""
    reason = " ".join(sentence.text for sentence in sentences(diagnosis.steps, names))
    turns = sorted({names.record.turn_numbers[entry] for entry in diagnosis.clashing})
    if len(turns) < 2 or (not diagnosis.other_clashes and 0 < len(reason) <= _BANNER_LETTERS):
        return reason
    return say(Message("Turns %(turns)s clash.", turns=names.all_of(map(str, turns))))
