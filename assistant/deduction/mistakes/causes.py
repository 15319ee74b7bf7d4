"""Causes that no correction puts right: a player who left unlogged, and a wrongly packed case file."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice, pairwise

from assistant.deduction.budget import Budget
from assistant.deduction.mistakes.corrections import Scales
from assistant.deduction.mistakes.ranking import MISPACKED
from assistant.deduction.mistakes.slips import last_seen, without_pass
from assistant.record import Accusation, Handed, Leaves, Player, Question, Record, Seat
from assistant.record.departures import some_sizes
from assistant.record.model import CASE_FILE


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
