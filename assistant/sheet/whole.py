"""The whole sheet as one value, ready for a template."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from assistant.advice import Advice, NoAdvice, advise
from assistant.jobs import compute
from assistant.language import Message
from assistant.record import Card, Names, Place, Record
from assistant.sheet.check import is_due
from assistant.sheet.clash import Clash, clash_of, in_doubt, with_doubts
from assistant.sheet.coach.hints import missing
from assistant.sheet.coach.marks import (
    CellAt,
    Coaching,
    MarkedSheet,
    deal_of,
    marked_rows,
    own_marks,
    shown_marks,
)
from assistant.sheet.findings import Findings, earlier_solution, findings
from assistant.sheet.news import Discovery, News, before_this_round, discoveries, first_turns
from assistant.sheet.notes import Notes, shows_deductions
from assistant.sheet.rows import Row, columns, is_solved, open_hands, rows_of
from assistant.sheet.seen import seen_as_doubted
from assistant.sheet.tiles import Known, TileGroup, known_from, tiles_of


@dataclass(frozen=True)
class Sheet:
    found: Findings
    clash: Clash | None
    stamp: int  # Lets the page drop a slow reply that a newer sheet has overtaken.
    known: Known
    tiles: list[TileGroup]
    news: News
    this_round: list[Discovery]  # What has changed a tile, from my last turn on.
    columns: list[Place]
    rows: dict[Card, Row]  # Empty while the grid isn't in view.
    open_hands: dict[int, list[int]]
    is_solved: bool
    wants_advice: bool
    advice: Advice | Message | None  # A message says why there is none.
    is_pending: bool
    offers_check: bool
    marks: Mapping[Card, Mapping[str, str]]
    coaching: Coaching | None = None


def sheet_of(names: Names, notes: Notes, patient: bool = False, with_grid: bool = True) -> Sheet:
    """Unless `patient`, slow odds and the advice are left for the page to ask for afterwards.

    Only the grid has odds. The coach's grid is always there, so that marks can be made offline.
    """
    if not shows_deductions(notes.help):
        return _coached(names, notes, patient)
    record = names.record
    found = findings(record, (notes.help or "") if with_grid else "deduce", patient)
    log, clash = found.record, clash_of(found, names, may_deduce=True)
    known = known_from(found.solution, log if found.is_deduced else None)
    last, start = (first_turns(log, count) for count in (max(len(log.turns) - 1, 0), before_this_round(log)))
    at_start = earlier_solution(found, start)
    news = News()
    if not clash and (before := earlier_solution(found, last)):
        is_whole = found.is_deduced and not found.solution.too_hard
        news = News(discoveries(log, known_from(before), known), is_whole)
    wants_advice = notes.help == "advice" and not clash
    rows = rows_of(log, found.solution, at_start, found.is_deduced) if with_grid else {}
    advice = _advice(record) if wants_advice and patient else None
    this_round = _changed(log, known_from(at_start) if at_start else known, known)
    doubted = in_doubt(found, record)
    return Sheet(
        found,
        clash,
        _stamp(record, notes),
        known,
        _tiles(record, known, this_round, doubted),
        news,
        this_round,
        columns(record),
        with_doubts(rows, doubted),
        open_hands(record, found.solution),
        is_solved(record, found.solution),
        wants_advice,
        advice,
        found.is_pending or (wants_advice and not patient),
        is_due(found, advice),
        notes.marks,
    )


def _coached(names: Names, notes: Notes, patient: bool) -> Sheet:
    """Of all that the solver finds, only a clash and the sign are kept."""
    record, deduced = names.record, findings(names.record, "deduce", patient)
    found = replace(deduced, solution=seen_as_doubted(deduced.record), is_deduced=False)
    log, turns, start = found.record, len(record.turns), before_this_round(found.record)
    marked = MarkedSheet(log, own_marks(record, notes))
    at_start = MarkedSheet(first_turns(log, start), own_marks(record, notes, before=start + 1))
    unmarked = MarkedSheet(log, own_marks(record, notes, before=turns))
    own = discoveries(log, unmarked.known, marked.known) if unmarked.marks != marked.marks else []
    # A mark is judged by the player's own sheet alone, or trying marks would bring out the answer.
    if own := [one for one in own if one.changes_tile]:
        news = News(own, is_own=True, is_forced=marked.forces(CellAt(own[0].cards[0], own[0].place)))
    else:
        before = MarkedSheet(first_turns(log, max(turns - 1, 0)), marked.marks)
        news = News(discoveries(log, before.known, marked.known))
    is_open = not (found.diagnosis or found.has_old_find or record.solved)
    has_step = is_open and deduced.is_deduced and bool(missing(marked, deduced.solution))
    may_accuse = is_open and record.me not in record.out
    this_round, doubted = _changed(log, at_start.known, marked.known), in_doubt(found, record)
    return Sheet(
        found,
        clash_of(found, names, may_deduce=False),
        _stamp(record, notes),
        marked.known,
        _tiles(record, marked.known, this_round, doubted),
        news,
        this_round,
        columns(record),
        with_doubts(marked_rows(marked, at_start), doubted),
        open_hands(record, found.solution),
        is_solved(record, found.solution),
        wants_advice=False,
        advice=None,
        is_pending=found.is_pending,
        offers_check=may_accuse and marked.accusation is not None,
        marks=shown_marks(marked),
        coaching=Coaching(has_step, marked.misfit is not None, deal_of(record)),
    )


def _changed(record: Record, at_start: Known, known: Known) -> list[Discovery]:
    return [one for one in discoveries(record, at_start, known) if one.changes_tile]


def _tiles(record: Record, known: Known, new: list[Discovery], doubted: dict[Card, Place]) -> list[TileGroup]:
    return tiles_of(record, known, {one.cards[0] for one in new}, doubted)


def _stamp(record: Record, notes: Notes) -> int:
    return hash((record, repr(notes))) % 2**32


def _advice(record: Record) -> Advice | Message:
    try:
        return compute(advise, record)
    except NoAdvice as refusal:
        return refusal.message
