"""The whole sheet as one value, ready for a template."""

import zlib
from dataclasses import dataclass

from assistant.advice import Advice, NoAdvice, advise
from assistant.deduction.mistakes import Diagnosis
from assistant.deduction.why import sentences
from assistant.jobs import compute
from assistant.language import Message
from assistant.record import Card, Names, Place, Record, record_to_json
from assistant.sheet.check import is_due
from assistant.sheet.findings import Findings, before_last_turn, findings
from assistant.sheet.notes import Notes
from assistant.sheet.rows import Row, Standing, columns, is_solved, rows_of, standings

_BANNER_LETTERS = 130


@dataclass(frozen=True)
class Sheet:
    found: Findings
    clash: str
    stamp: int  # Lets the page drop a slow reply that a newer sheet has overtaken.
    columns: list[Place]
    rows: dict[Card, Row]
    standings: list[Standing]
    is_solved: bool
    wants_advice: bool
    advice: Advice | Message | None  # A message says why there is none.
    is_pending: bool
    offers_check: bool


def sheet_of(names: Names, notes: Notes, patient: bool = False) -> Sheet:
    """Unless `patient`, slow odds and the advice are left for the page to ask for afterwards."""
    record = names.record
    found = findings(record, notes.help or "", patient)
    wants_advice = notes.help == "advice" and not found.diagnosis
    is_pending = found.is_pending or (wants_advice and not patient)
    advice = _advice(record) if wants_advice and patient else None
    return Sheet(
        found,
        _clash(found.diagnosis, names, notes.help != "seen") if found.diagnosis else "",
        zlib.crc32(repr((record_to_json(record), notes)).encode()),
        columns(record),
        rows_of(found.record, found.solution, before_last_turn(found), found.is_deduced),
        standings(record, found.solution),
        is_solved(record, found.solution),
        wants_advice,
        advice,
        is_pending,
        is_due(found, advice),
    )


def _advice(record: Record) -> Advice | Message:
    try:
        return compute(advise, record)
    except NoAdvice as refusal:
        return refusal.message


def _clash(diagnosis: Diagnosis, names: Names, may_deduce: bool) -> str:
    """The reason itself if it may be told and fits a banner, and otherwise the turns."""
    reason = " ".join(sentence.text for sentence in sentences(diagnosis.steps, names))
    turns = sorted({names.record.turn_numbers[entry] for entry in diagnosis.clashing})
    fits = not diagnosis.other_clashes and 0 < len(reason) <= _BANNER_LETTERS
    if may_deduce and (fits or len(turns) < 2):
        return reason
    if len(turns) < 2:
        return Message("Check turn %(number)s.", number=turns[0]).text(names.language) if turns else ""
    return Message("Turns %(turns)s clash.", turns=names.all_of(map(str, turns))).text(names.language)
