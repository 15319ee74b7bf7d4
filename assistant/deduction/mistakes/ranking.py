"""Finds the corrections that could be true, and ranks them: the slip's chance times the deals that fit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, groupby

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.mistakes.corrections import Correction, Scales, Slip
from assistant.deduction.mistakes.diagnosis import Diagnosis, turn_repairs
from assistant.deduction.mistakes.slips import finding, size_corrections, turn_corrections
from assistant.record import Question, Record

# For one pass, one turn or one set-up. A wrong tap's chance is shared among the seats or cards it could hit.
_OVERLOOKED = 0.04
_ANSWERER = 0.025
_ASKER = 0.008
_SHOWN_CARD = 0.008
_NAMED_CARD = 0.002
_WRONG_NOTE = 0.01
_LEFT_EARLIER = 0.1
_EXTRA_CARD_ELSEWHERE = 0.05
_MISDEAL = 0.0002
_ANYTHING_ELSE = 0.00005
STUCK = 0.1  # That an overlooked card lay hidden all game.
MISPACKED = 0.0005
ANOTHER_SLIP = 0.005  # That a given turn is wrong too, in some way.

_MY_OWN = 0.1  # I seldom mistake what I did myself.
_NOBODY = 0.2  # A card that changes hands is hard to miss.
_LOOKED_AGAIN = 0.01
_IN_TURN = 5  # An asker who was next in turn is this much likelier to be the right one.


def chance(correction: Correction, record: Record) -> float:
    """That the table did as the correction says, and it was logged as it is."""
    if correction.slip is Slip.HAND_SIZE:
        old = [record.players[seat].cards for seat, _ in correction.sizes]
        is_trade = old[::-1] == [size for _, size in correction.sizes]
        return _EXTRA_CARD_ELSEWHERE if is_trade else _MISDEAL
    index, wrong, right = correction.indexes[0], correction.wrong, correction.right
    entry, others = record.log[index], max(len(record.players) - 2, 1)
    question = entry if isinstance(entry, Question) else None
    own = _MY_OWN if record.me is not None and record.me in (wrong, right) else 1
    match correction.slip:
        case Slip.OVERLOOKED:
            return _OVERLOOKED * own * (_LOOKED_AGAIN if question and wrong in question.confirmed else 1)
        case Slip.ANSWERER if question:
            return _ANSWERER / others * own * (_NOBODY if not question.shown or right == question.by else 1)
        case Slip.ASKER:
            due = _due(record, index)
            return _ASKER / others * own * (_IN_TURN if right == due else 1 / _IN_TURN if wrong == due else 1)
        case Slip.SHOWN_CARD:
            return _SHOWN_CARD / max(len(entry.cards) - 1, 1)
        case Slip.NAMED_CARD:
            return _NAMED_CARD / max(len(record.deck[record.category_of[str(wrong)]]) - 1, 1)
        case Slip.LEFT_EARLIER:
            return _LEFT_EARLIER
        case _:
            return _ANYTHING_ELSE if question or index in record.departures else _WRONG_NOTE


def _due(record: Record, index: int) -> int | None:
    """The seat after the last that asked. Turns go clockwise, whichever way the answers go."""
    earlier = (entry for entry in reversed(record.log[:index]) if isinstance(entry, Question))
    return next(((entry.by + 1) % len(record.players) for entry in earlier), None)


MEND_UNITS = 6_000_000
_COUNT_UNITS = 1_500_000
_BOUND_UNITS = 100_000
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
    hidden: tuple[Correction, ...] = ()  # If it takes a card that lay hidden: a find for each that it can be.


def find_leads(
    scales: Scales, found: Diagnosis, budget: Budget, only_likeliest: bool = False
) -> tuple[list[Lead], bool]:
    """Those that make the log fit, or do so with the rest of a smallest repair. And whether that is all.

    With `only_likeliest`, most of those that can't come first are left untried.
    """
    record, repairs = scales.record, turn_repairs(found.smallest)
    rests: dict[range | None, list[Turns]] = {}
    for repair in repairs:
        for turn in repair:
            rests.setdefault(turn, []).append(tuple(other for other in repair if other != turn))
    for index in record.departures:
        rests[record.turn_of(index)] = [()]
    # The diagnosis has tried the widest hand sizes, unless it was cut short or had a departure to mind.
    if found.open_sizes or found.blames_setup or record.departures or not found.complete:
        rests[None] = [()]
    leads: dict[Correction, Lead] = {}
    # Finds and departures reach beyond their own turns.
    prunes = only_likeliest and not (scales.has_finds or record.departures)
    with budget.attempt(budget.left) as part:
        for place, options in rests.items():
            corrections = turn_corrections(record, place) if place else size_corrections(record)
            if prunes:
                corrections = _contenders(scales, corrections, place, options, leads, part)
            for one, fitting in _fitting(scales, corrections, options[:_MOST_REPAIRS], part):
                leads[one] = Lead(one, place, fitting)
        for lead in _hidden_cards(record, found, list(leads.values())):
            leads[lead.correction] = lead
    return list(leads.values()), part.left >= 0


def _contenders(
    scales: Scales,
    corrections: Iterable[Correction],
    turn: range | None,
    rests: Sequence[Turns],
    leads: Mapping[Correction, Lead],
    budget: Budget,
) -> Iterator[Correction]:
    """Those that could outweigh the `leads` so far. None has more deals than a log without its turn has."""
    if turn is None:
        yield from (one for one in corrections if not one.is_gap)
        return
    part, weighed = Budget(min(_BOUND_UNITS, budget.left)), 0
    best = most = 0.0
    for one in corrections:
        if one.slip is Slip.OVERLOOKED:
            yield one
        elif not one.is_gap or one.slip is Slip.NAMED_CARD:
            if weighed < (weighed := len(leads)):
                with suppress(OutOfBudget):
                    most = sum(_deals(scales, None, rest, part, turn) for rest in rests[:_MOST_REPAIRS])
                    best = max(_weight(scales, lead, part) for lead in leads.values())
            if chance(one, scales.record) * most >= best:
                yield one


def _fitting(
    scales: Scales, corrections: Iterable[Correction], rests: Sequence[Turns], budget: Budget
) -> Iterator[tuple[Correction, tuple[Turns, ...]]]:
    """Each with the rests without which it fits. Where a missed card doesn't, no card in its place can."""
    hopeless = None
    for one in corrections:
        subject = one.slip, one.indexes, one.wrong
        if subject == hopeless:
            continue
        if fitting := tuple(rest for rest in rests if scales.fits(one, chain(*rest), budget)):
            yield one, fitting
        elif one.slip is Slip.NAMED_CARD and one.is_gap and isinstance(one.entries[0][1], Question):
            hopeless = subject


def _hidden_cards(record: Record, found: Diagnosis, leads: Sequence[Lead]) -> Iterator[Lead]:
    # A find takes all the passes on its cards, so each seat and card needs only one.
    tried = {
        (one.wrong, card)
        for lead in leads
        if (one := lead.correction).slip is Slip.OVERLOOKED and () in lead.fits_without
        for card in one.entries[0][1].cards
    }
    fresh = (one for one in found.hidden if (one.seat, one.card) not in tried)
    for (index, seat), cards in groupby(fresh, lambda one: (one.exposed_in, one.seat)):
        hidden = tuple(finding(record, index, seat, one.card) for one in cards)
        yield Lead(finding(record, index, seat), record.turn_of(index), ((),), hidden=hidden)


def long_shots(scales: Scales, found: Diagnosis, leads: Sequence[Lead], budget: Budget) -> Iterator[Lead]:
    """Those that settle one clash, but need more mistakes than the fewest. Raises `OutOfBudget`.

    Each clash has a wrong turn in it, though two mistakes may look like one in an innocent turn.
    """
    record, known = scales.record, {lead.correction for lead in leads}
    for clash in (found.conflict, *(other.entries for other in found.other_clashes)):
        turns = dict.fromkeys(record.turn_of(index) for index in clash)
        rest = tuple(turn for turn in record.turns if turn not in turns)
        for turn in turns:
            fresh = (one for one in turn_corrections(record, turn) if one not in known)
            for one, _ in _fitting(scales, fresh, [rest], budget):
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
            weighed[place] = replace(lead, weight=_weight(scales, lead, part))
    return sorted(weighed, key=lambda lead: -lead.weight)


def _weight(scales: Scales, lead: Lead, budget: Budget) -> float:
    if (one := lead.correction).is_gap:
        return 0
    if lead.hidden:
        deals = STUCK * sum(scales.deals(find, (), budget) for find in lead.hidden)
    else:
        deals = sum(_deals(scales, one, rest, budget) for rest in lead.fits_without[:_MOST_COUNTS])
    return chance(one, scales.record) * deals


def _deals(scales: Scales, one: Correction | None, rest: Turns, budget: Budget, *also: range) -> float:
    return scales.deals(one, chain(*rest, *also), budget) * ANOTHER_SLIP ** len(rest)
