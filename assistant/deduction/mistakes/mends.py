"""Turns repairs into mends and swaps, and picks a handful of the mends to offer."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from assistant.deduction.clues import AT_DEAL, Clues
from assistant.deduction.mistakes.corrections import Correction, Mend, Slip
from assistant.deduction.mistakes.repairs import Parts, Repair
from assistant.deduction.mistakes.slips import turn_corrections
from assistant.record import Card, Seat

MOST_MENDS = 6
# Rough guesses at how often each slip happens. They order the mends, and decide nothing else.
_LIKELIHOOD = {
    Slip.OVERLOOKED: 0.4,
    Slip.ANSWERER: 0.16,
    Slip.ASKER: 0.12,
    Slip.SHOWN_CARD: 0.1,
    Slip.NAMED_CARD: 0.08,
    Slip.UNKNOWN: 0.05,
}
# I seldom mistake whether it was I who showed a card.
_OWN_ANSWER = 0.33
# A mend counts for this much less each time that a turn which it corrects has been offered.
_REPEAT = 0.45


def swaps_for(parts: Parts, repair: Repair) -> Iterator[Correction]:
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


def mends_for(parts: Parts, repair: Sequence[range]) -> Iterator[Mend]:
    """Each correction that one turn allows, with the likeliest that then fit for the other turns."""
    options = {part: _options(parts, repair, part) for part in repair}
    for first in repair:
        for correction in options[first]:
            chosen = {first: correction}
            for part in repair:
                if part not in chosen:
                    fitting = (one for one in options[part] if _fits(parts, repair, {**chosen, part: one}))
                    if not (best := next(fitting, None)):
                        break
                    chosen[part] = best
            else:
                yield Mend(tuple(sorted(chosen.values(), key=_position)))


def handful(mends: Sequence[Mend], last_resort: Mend | None, me: Seat | None) -> tuple[Mend, ...]:
    """The likeliest, spread over the suspect turns, and always one that only ignores entries."""
    left = sorted(dict.fromkeys(mends), key=lambda mend: [_position(one) for one in mend.corrections])
    offered: list[Mend] = []
    while left and len(offered) < MOST_MENDS:
        best = max(left, key=lambda mend: _likelihood(mend, me) * _novelty(mend, offered))
        offered.append(best)
        left = [mend for mend in left if _effect(mend) != _effect(best)]
    offered.sort(key=lambda mend: -_likelihood(mend, me))
    if last_resort and not any(map(_only_ignores, offered)):
        offered[MOST_MENDS - 1 :] = [last_resort]
    return tuple(offered)


def _options(parts: Parts, repair: Sequence[range], turn: range) -> list[Correction]:
    def fits(correction: Correction, *more: Clues) -> bool:
        return _fits(parts, repair, {turn: correction}, *more)

    def overlooked(correction: Correction) -> tuple[Card, ...]:
        seat = correction.wrong
        if correction.slip is not Slip.OVERLOOKED or not isinstance(seat, int):
            return ()
        possible = [
            card for card in correction.cards if fits(correction, parts.layout.has(card, seat, turn.start))
        ]
        certain = [
            card for card in possible if not fits(correction, parts.layout.lacks(card, seat, turn.start))
        ]
        return tuple(certain or possible)

    found = [replace(one, overlooked=overlooked(one)) for one in turn_corrections(parts.record, turn, fits)]
    return sorted(found, key=lambda correction: -_chance(correction, parts.record.me))


def _fits(parts: Parts, repair: Sequence[range], chosen: Mapping[range, Correction], *more: Clues) -> bool:
    """With the chosen turns corrected, and the rest of the repair left out."""
    clues = list(more)
    for turn, correction in chosen.items():
        parts.budget.spend(10 + 3 * len(turn))
        new = dict(correction.entries)
        clues += [parts.layout.clues(new.get(index, parts.record.log[index]), index) for index in turn]
    return parts.fit_without(set(repair), clues)


def _likelihood(mend: Mend, me: Seat | None) -> float:
    return math.prod(sorted(_chance(correction, me) for correction in mend.corrections))


def _chance(correction: Correction, me: Seat | None) -> float:
    mine = me is not None and correction.slip is Slip.ANSWERER and me in (correction.wrong, correction.right)
    return _LIKELIHOOD[correction.slip] * (_OWN_ANSWER if mine else 1)


def _novelty(mend: Mend, offered: Sequence[Mend]) -> float:
    seen = [_position(correction) for other in offered for correction in other.corrections]
    repeats = sum(seen.count(_position(correction)) for correction in mend.corrections)
    return _REPEAT**repeats


def _position(correction: Correction) -> int:
    return correction.entries[0][0]


def _effect(mend: Mend) -> list[object]:
    return [correction.entries for correction in mend.corrections]


def _only_ignores(mend: Mend) -> bool:
    return all(entry.ignored for one in mend.corrections for _, entry in one.entries)
