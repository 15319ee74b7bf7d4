"""Finds the corrections that could be true, and ranks them: the slip's chance times the deals that fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from assistant.deduction.budget import Budget
from assistant.deduction.mistakes.chances import ANOTHER_SLIP, chance
from assistant.deduction.mistakes.corrections import Correction
from assistant.deduction.mistakes.diagnosis import Diagnosis, turn_repairs
from assistant.deduction.mistakes.scales import Scales
from assistant.deduction.mistakes.slips import size_corrections, turn_corrections

MEND_UNITS = 6_000_000
_COUNT_UNITS = 1_500_000
_MOST_REPAIRS = 8  # Tried for one turn.
_MOST_COUNTS = 3  # Summed for one correction.

Turns = tuple[range, ...]


@dataclass(frozen=True)
class Lead:
    """A correction that could be true."""

    correction: Correction
    turn: range | None  # None for the hand sizes.
    # Sets of other turns without which the log then fits: just the empty set, if it fits as it is.
    fits_without: tuple[Turns, ...]
    weight: float = 0  # Zero for a gap, and where the deals weren't counted.


def find_leads(scales: Scales, found: Diagnosis, budget: Budget) -> tuple[list[Lead], bool]:
    """Those that make the log fit, or do so with the rest of a smallest repair. And whether that is all."""
    record, repairs = scales.record, turn_repairs(found.smallest)
    rests: dict[range | None, list[Turns]] = {}
    for repair in repairs:
        for turn in repair:
            rests.setdefault(turn, []).append(tuple(other for other in repair if other != turn))
    for place in (*(record.turn_of(index) for index in record.departures), None):
        rests[place] = [()]
    leads = []
    with budget.attempt(budget.left) as part:
        for place, options in rests.items():
            for one in turn_corrections(record, place) if place else size_corrections(record):
                fitting = [rest for rest in options[:_MOST_REPAIRS] if scales.fits([one], chain(*rest), part)]
                if fitting:
                    leads.append(Lead(one, place, tuple(fitting)))
    return leads, part.left >= 0


def long_shots(scales: Scales, found: Diagnosis, leads: Sequence[Lead], budget: Budget) -> Iterator[Lead]:
    """Those that settle one clash, but need more mistakes than the fewest. Raises `OutOfBudget`.

    Each clash has a wrong turn in it, though two mistakes may look like one in an innocent turn.
    """
    record, known = scales.record, {lead.correction for lead in leads}
    for clash in (found.conflict, *(other.entries for other in found.other_clashes)):
        turns = dict.fromkeys(record.turn_of(index) for index in clash)
        rest = set(range(len(record.log))).difference(*turns)
        for turn in turns:
            for one in turn_corrections(record, turn):
                if one not in known and scales.fits([one], rest, budget):
                    known.add(one)
                    yield Lead(one, turn, ())


def ranked(scales: Scales, leads: Sequence[Lead], budget: Budget) -> list[Lead]:
    """Likeliest first, and the gaps last. Past the budget, the rarest slips go by their chance alone."""
    chances = {
        lead: 0 if lead.correction.is_gap else chance(lead.correction, scales.record) for lead in leads
    }
    weighed = sorted(leads, key=lambda lead: -chances[lead])
    with budget.attempt(_COUNT_UNITS) as part:
        for place, lead in enumerate(weighed):
            deals = (
                scales.deals([lead.correction], chain(*rest), part) * ANOTHER_SLIP ** len(rest)
                for rest in (lead.fits_without[:_MOST_COUNTS] if chances[lead] else ())
            )
            weighed[place] = replace(lead, weight=chances[lead] * sum(deals))
    return sorted(weighed, key=lambda lead: -lead.weight)
