"""Puts the ranked corrections as questions that the table can answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from assistant.deduction.budget import Budget
from assistant.deduction.clues import AT_DEAL
from assistant.deduction.mistakes.causes import may_have_left, mispacked_weight, missed_a_turn
from assistant.deduction.mistakes.corrections import Correction, Scales, Slip
from assistant.deduction.mistakes.diagnosis import Diagnosis, locate, turn_repairs
from assistant.deduction.mistakes.ranking import MEND_UNITS, Lead, find_leads, long_shots, ranked
from assistant.deduction.mistakes.repairs import Parts, Repair
from assistant.deduction.mistakes.slips import ignoring
from assistant.record import Card, Record, Seat

FIRST_ANSWERS = 3
_CAUSE_UNITS = 500_000

_Subject: TypeAlias = tuple[range | None, Slip, Seat | Card | None, Seat | None]


@dataclass(frozen=True)
class Query:
    """One thing to ask the table."""

    turn: range | None  # None for the hand sizes.
    answers: tuple[Correction, ...]  # Of one kind of slip, likeliest first.
    unknown: Correction | None  # For "I don't know".
    slip: Slip
    logged: Seat | Card | None  # What the log has in their place.
    by: Seat | None  # Who showed the card that is asked about.


@dataclass(frozen=True)
class Inquiry:
    diagnosis: Diagnosis
    swaps: tuple[Correction, ...]  # Each puts a card that could be the right one for a doubtful card.
    answers: tuple[Correction, ...]  # Those of `first` and `more`, likeliest first.
    first: tuple[Query, ...]  # The questions that the likeliest few answer.
    more: tuple[Query, ...]
    long_shots: tuple[Query, ...]  # Their answers need one more mistake.
    mistakes: int  # The fewest turns that are wrong, if the set-up is right. Zero if it can't be.
    leavers: tuple[Seat, ...]  # The log would fit if one of these had left the table.
    is_leaving_likely: bool
    may_be_mispacked: bool
    is_mispacking_likely: bool


def inquire(record: Record, budget: Budget | None = None) -> Inquiry | None:
    """None for a record that fits."""
    budget = budget or Budget(MEND_UNITS)
    with budget.attempt(budget.left) as part:
        found = locate(record, part)
    if found == Diagnosis():
        return None
    swaps: dict[Correction, None] = {}
    with budget.attempt(budget.left) as swapping:
        parts = Parts(record, record.turns, swapping) if found.doubtful_cards else None
        for repair in found.smallest:
            swaps |= dict.fromkeys(_swaps_for(parts, repair) if parts else ())
    scales = Scales(record)
    leads, complete = find_leads(scales, found, budget)
    leads = ranked(scales, leads, budget)
    answers = [lead for lead in leads if not lead.correction.is_gap]
    likeliest = answers[:FIRST_ANSWERS]
    queries = _queries(record, leads)
    count = len({_subject(lead) for lead in likeliest})
    shots: list[Lead] = []
    leavers: list[Seat] = []
    mispacked = 0.0
    with budget.attempt(_CAUSE_UNITS) as part:
        seats = [seat for seat in record.seats if seat != record.me and seat not in record.gone()]
        for seat in sorted(seats, key=lambda seat: not missed_a_turn(record, seat)):
            leavers += [seat] if may_have_left(scales, seat, part) else []
    with budget.attempt(_CAUSE_UNITS) as packing:
        mispacked = mispacked_weight(record, packing)
    with budget.attempt(_CAUSE_UNITS) as part:
        shots.extend(long_shots(scales, found, leads, part))  # Keeps what it got, if the budget ends.
    shots = ranked(scales, [shot for shot in shots if shot.correction.slip is not Slip.UNKNOWN], budget)
    absent = [seat for seat in leavers if missed_a_turn(record, seat)]
    return Inquiry(
        replace(found, complete=found.complete and complete and swapping.left >= 0),
        tuple(sorted(swaps, key=lambda swap: record.cards.index(str(swap.right)))),
        tuple(lead.correction for lead in answers),
        queries[:count],
        queries[count:],
        _queries(record, shots),
        min(map(len, turn_repairs(found.smallest)), default=0),
        tuple(absent or leavers),
        is_leaving_likely=bool(absent),
        may_be_mispacked=mispacked > 0 or packing.left < 0,  # Past the budget, it isn't ruled out.
        is_mispacking_likely=mispacked > min((lead.weight for lead in likeliest), default=0),
    )


def _swaps_for(parts: Parts, repair: Repair) -> Iterator[Correction]:
    """For each set-up card of the repair, the cards that fit in its place once the rest is left out."""
    record, layout, place_of = parts.record, parts.layout, parts.place_of
    for wrong in (part for part in repair if isinstance(part, str)):
        slip = Slip.HAND if wrong in record.hand else Slip.FACE_UP
        for right in record.cards:
            clues = [layout.has(right, place_of[wrong], AT_DEAL)]
            if right in place_of:
                clues.append(layout.has(wrong, place_of[right], AT_DEAL))
            if place_of.get(right) != place_of[wrong] and parts.fit_without(set(repair), clues):
                yield Correction(slip, (), wrong, right)


def _queries(record: Record, leads: Iterable[Lead]) -> tuple[Query, ...]:
    """In the order of their likeliest answers."""
    groups: dict[_Subject, list[Correction]] = {}
    for lead in leads:
        groups.setdefault(_subject(lead), []).append(lead.correction)
    queries = []
    for (turn, slip, logged, by), group in groups.items():
        answers = tuple(one for one in group if not one.is_gap)
        unknown = next((one for one in group if one.is_gap), None)
        if slip is Slip.OVERLOOKED and len(answers) == 1:
            unknown = None
        elif turn and not unknown and slip not in (Slip.OVERLOOKED, Slip.UNKNOWN):
            # No gap says it. Later entries may hang on a departure, so that can't just be ignored.
            unknown = None if turn.start in record.departures else ignoring(record, turn)
        if answers or unknown:
            queries.append(Query(turn, answers, unknown, slip, logged, by))
    return tuple(queries)


def _subject(lead: Lead) -> _Subject:
    one = lead.correction
    return lead.turn, one.slip, None if one.slip is Slip.OVERLOOKED else one.wrong, one.by
