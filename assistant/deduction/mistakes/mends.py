"""A whole diagnosis: the likeliest answers put together into mends that fit, and the swaps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from assistant.deduction.budget import Budget
from assistant.deduction.clues import AT_DEAL
from assistant.deduction.mistakes.corrections import Correction, Mend, Slip
from assistant.deduction.mistakes.diagnosis import Diagnosis, locate, turn_repairs
from assistant.deduction.mistakes.ranking import MEND_UNITS, Lead, find_leads, ranked
from assistant.deduction.mistakes.repairs import Parts, Repair
from assistant.deduction.mistakes.scales import Scales
from assistant.deduction.mistakes.slips import ignoring
from assistant.record import Record

MOST_MENDS = 6


def diagnose(record: Record, budget: Budget | None = None) -> Diagnosis:
    """A record that fits gets an empty diagnosis."""
    budget = budget or Budget(MEND_UNITS)
    if (found := locate_with_swaps(record, budget)) is None:
        return Diagnosis()
    scales = Scales(record)
    leads, complete = find_leads(scales, found, budget)
    leads = ranked(scales, [lead for lead in leads if lead.turn], budget)
    mends: dict[Record, Mend] = {}
    unsure = found.unsure and found.unsure.apply(record)
    with budget.attempt(budget.left) as part:
        for lead in leads:
            mend = _completed(scales, lead, leads, part)
            if (mended := mend.apply(record)) != unsure:
                mends.setdefault(mended, mend)
            if len(mends) == MOST_MENDS:
                break
    offered = list(mends.values())
    if not unsure and not any(all(one.only_ignores for one in mend.corrections) for mend in offered):
        for turns in turn_repairs(found.smallest)[:1]:
            offered[MOST_MENDS - 1 :] = [Mend(tuple(ignoring(record, turn) for turn in turns))]
    return replace(found, mends=tuple(offered), complete=found.complete and complete and part.left >= 0)


def locate_with_swaps(record: Record, budget: Budget) -> Diagnosis | None:
    """None for a record that fits."""
    with budget.attempt(budget.left) as part:
        found = locate(record, part)
    if found == Diagnosis():
        return None
    swaps: dict[Correction, None] = {}
    with budget.attempt(budget.left) as part:
        parts = Parts(record, record.turns, part)
        for repair in found.smallest:
            swaps |= dict.fromkeys(_swaps_for(parts, repair))
    ordered = sorted(swaps, key=lambda swap: record.cards.index(str(swap.right)))
    return replace(
        found, swaps=tuple(Mend((swap,)) for swap in ordered), complete=found.complete and part.left >= 0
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


def _completed(scales: Scales, lead: Lead, leads: Sequence[Lead], budget: Budget) -> Mend:
    """With the likeliest correction that then fits for each other turn that has to change."""
    chosen, rest = [lead.correction], list(lead.fits_without[0])
    while rest:
        turn = rest.pop()
        options = (other.correction for other in leads if other.turn == turn)
        fitting = (one for one in options if scales.fits([*chosen, one], chain(*rest), budget))
        chosen.append(next(fitting, ignoring(scales.record, turn)))
    named = (_with_cards(scales, one, chosen, budget) for one in chosen)
    return Mend(tuple(sorted(named, key=lambda one: one.indexes)))


def _with_cards(scales: Scales, one: Correction, mend: Sequence[Correction], budget: Budget) -> Correction:
    """For an overlooked card, those that it must be, or else those that it can be."""
    seat, layout, at = one.wrong, scales.layout, one.indexes[0]
    if one.slip is not Slip.OVERLOOKED or not isinstance(seat, int):
        return one
    possible = [card for card in one.cards if scales.fits(mend, (), budget, layout.has(card, seat, at))]
    certain = [card for card in possible if not scales.fits(mend, (), budget, layout.lacks(card, seat, at))]
    return replace(one, overlooked=tuple(certain or possible or one.cards))
