"""Puts the ranked corrections as questions that the table can answer, and weighs causes that none mends."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice, pairwise
from typing import TypeAlias

from assistant.deduction.budget import Budget
from assistant.deduction.clues import AT_DEAL
from assistant.deduction.mistakes.corrections import Correction, Scales, Slip
from assistant.deduction.mistakes.diagnosis import Diagnosis, Parts, Repair, locate, turn_repairs
from assistant.deduction.mistakes.ranking import MEND_UNITS, MISPACKED, Lead, find_leads, long_shots, ranked
from assistant.deduction.mistakes.slips import ignoring, last_seen, without_pass
from assistant.record import Accusation, Card, Handed, Leaves, Player, Question, Record, Seat
from assistant.record.departures import some_sizes
from assistant.record.model import CASE_FILE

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


def likeliest(record: Record, found: Diagnosis, budget: Budget | None = None) -> Correction | None:
    """The first of `inquire`'s answers, without the rest of its work."""
    scales, budget = Scales(record), budget or Budget(MEND_UNITS)
    contenders, _ = find_leads(scales, found, budget, only_likeliest=True)
    leads = [lead for lead in contenders if not lead.correction.is_gap]
    return next((lead.correction for lead in ranked(scales, leads, budget)), None)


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


def may_have_left(scales: Scales, seat: Seat, budget: Budget) -> bool:
    """Whether the log fits if the seat left within a round of its last sign of life."""
    record = scales.record
    since = last_seen(record, seat, len(record.log))
    starts = [turn.start for turn in record.turns if turn.start >= since][: len(record.players)]
    # A leaving changes nothing before it.
    starts = [start for start in starts if scales.fits(None, range(start, len(record.log)), budget)]
    others = record.answer_order(seat)
    count = some_sizes(record)[seat] + len(record.received(seat))
    # The cards are laid face up, or dealt round from any seat.
    rounds = (tuple(sorted(islice(cycle(others), first, first + count))) for first in range(len(others)))
    ways = [(None,) * count, *dict.fromkeys(rounds)]
    for leaves in [Leaves(seat, tuple(map(Handed, way))) for way in ways]:
        for start in starts:
            later = (without_pass(entry, seat) for entry in record.log[start:])
            if _scales(record.with_log([*record.log[:start], leaves, *later]), budget).fits(None, (), budget):
                return True
    return False


def missed_a_turn(record: Record, seat: Seat) -> bool:
    """Whether the turn has gone past the seat since its last sign of life, if it gave any."""
    since, count = last_seen(record, seat, len(record.log)), len(record.players)
    askers = [
        entry.by for entry in record.log[max(since - 1, 0) :] if isinstance(entry, Question | Accusation)
    ]
    steps = pairwise(askers)
    is_playing = since > 0 and seat not in record.out
    return is_playing and any(0 < (seat - one) % count < (then - one) % count for one, then in steps)


def mispacked_weight(record: Record, budget: Budget) -> float:
    """As a lead's weight. Zero if no wrongly packed case file explains the log."""
    return sum(odds * scales.deals(None, (), budget) for odds, scales in _mispackings(record, budget))


def _mispackings(record: Record, budget: Budget) -> Iterator[tuple[float, Scales]]:
    """A card too many in the case file is as one more face down. A blank card stands in for one too few."""
    blank = max(record.cards, key=len) + "?"
    # With the wrong number of cards in it, a hand is wrong too, and far more deals share the chance.
    seldom = MISPACKED / len(record.cards) ** 2
    for category, cards in record.deck.items():
        short = replace(record, deck={**record.deck, category: (*cards, blank)})
        for odds, other in (
            (MISPACKED, replace(short, face_down=record.face_down + 1)),
            (seldom, _resized(short, 1)),
        ):
            scales = _scales(other, budget)
            scales.suppose(scales.layout.has(blank, CASE_FILE))
            yield odds, scales
    yield seldom, _scales(_resized(replace(record, face_down=record.face_down + 1), -1), budget)


def _resized(record: Record, step: int) -> Record:
    def widened(player: Player) -> Player:
        return replace(
            player, cards=(max(player.sizes[0] + min(step, 0), 0), player.sizes[-1] + max(step, 0))
        )

    return replace(record, players=tuple(map(widened, record.players)))


def _scales(record: Record, budget: Budget) -> Scales:
    budget.spend(200 + 20 * len(record.log))
    return Scales(record)
