"""The whole sheet as one value, ready for a template."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace

from assistant.advice import Advice, NoAdvice, advise
from assistant.jobs import compute
from assistant.language import Message
from assistant.record import Card, Names, Place, Record, record_to_json
from assistant.sheet.check import is_due
from assistant.sheet.clash import Clash, clash_of, in_doubt
from assistant.sheet.coach.hints import missing
from assistant.sheet.coach.marks import (
    Coaching,
    MarkedSheet,
    deal_of,
    marked_rows,
    marked_standings,
    own_marks,
    shown_marks,
)
from assistant.sheet.findings import Findings, before_last_turn, findings
from assistant.sheet.notes import Notes, shows_deductions
from assistant.sheet.rows import Row, Standing, columns, is_solved, open_hands, rows_of, standings
from assistant.sheet.seen import seen_as_doubted


@dataclass(frozen=True)
class Sheet:
    found: Findings
    clash: Clash | None
    doubted: Mapping[Card, Place]
    stamp: int  # Lets the page drop a slow reply that a newer sheet has overtaken.
    columns: list[Place]
    rows: dict[Card, Row]
    standings: list[Standing]
    open_hands: dict[int, list[int]]
    is_solved: bool
    wants_advice: bool
    advice: Advice | Message | None  # A message says why there is none.
    is_pending: bool
    offers_check: bool
    marks: Mapping[Card, Mapping[str, str]]
    coaching: Coaching | None = None


def sheet_of(names: Names, notes: Notes, patient: bool = False) -> Sheet:
    """Unless `patient`, slow odds and the advice are left for the page to ask for afterwards."""
    if not shows_deductions(notes.help):
        return _coached(names, notes, patient)
    record = names.record
    found = findings(record, notes.help or "", patient)
    wants_advice = notes.help == "advice" and not (found.diagnosis or found.has_old_find)
    is_pending = found.is_pending or (wants_advice and not patient)
    advice = _advice(record) if wants_advice and patient else None
    return Sheet(
        found,
        clash_of(found, names, may_deduce=True),
        in_doubt(found, record),
        _stamp(record, notes),
        columns(record),
        rows_of(found.record, found.solution, before_last_turn(found), found.is_deduced),
        standings(record, found.solution),
        open_hands(record, found.solution),
        is_solved(record, found.solution),
        wants_advice,
        advice,
        is_pending,
        is_due(found, advice),
        notes.marks,
    )


def _coached(names: Names, notes: Notes, patient: bool) -> Sheet:
    """Of all that the solver finds, only a clash and the sign are kept."""
    record, deduced = names.record, findings(names.record, "deduce", patient)
    found = replace(deduced, solution=seen_as_doubted(deduced.record), is_deduced=False)
    marked = MarkedSheet(found.record, own_marks(record, notes))
    is_open = not (found.diagnosis or found.has_old_find or record.solved)
    has_step = is_open and deduced.is_deduced and bool(missing(marked, deduced.solution))
    may_accuse = is_open and record.me not in record.out
    return Sheet(
        found,
        clash_of(found, names, may_deduce=False),
        in_doubt(found, record),
        _stamp(record, notes),
        columns(record),
        marked_rows(marked),
        marked_standings(marked),
        open_hands(record, found.solution),
        is_solved(record, found.solution),
        wants_advice=False,
        advice=None,
        is_pending=found.is_pending,
        offers_check=may_accuse and marked.accusation is not None,
        marks=shown_marks(marked),
        coaching=Coaching(has_step, marked.misfit is not None, deal_of(record)),
    )


def _stamp(record: Record, notes: Notes) -> int:
    return zlib.crc32(repr((record_to_json(record), notes)).encode())


def _advice(record: Record) -> Advice | Message:
    try:
        return compute(advise, record)
    except NoAdvice as refusal:
        return refusal.message
