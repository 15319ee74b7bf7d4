"""Turns repairs into mends, and picks a handful to offer."""

import math
from collections.abc import Iterator, Mapping, Sequence

from assistant.deduction.clues import Clues
from assistant.deduction.mistakes.corrections import Correction, Mend, Slip
from assistant.deduction.mistakes.repairs import Part, Parts, Repair
from assistant.deduction.mistakes.slips import setup_corrections, turn_corrections
from assistant.record import Seat

MOST_MENDS = 6
# Rough guesses at how often each slip happens. They order the mends, and decide nothing else.
_LIKELIHOOD = {
    Slip.OVERLOOKED: 0.4,
    Slip.ANSWERER: 0.16,
    Slip.ASKER: 0.12,
    Slip.SHOWN_CARD: 0.1,
    Slip.NAMED_CARD: 0.08,
    Slip.HAND: 0.06,
    Slip.FACE_UP: 0.055,
    Slip.UNKNOWN: 0.05,
}
# I seldom mistake whether it was I who showed a card.
_OWN_ANSWER = 0.33
# A mend counts for this much less each time that a turn or card which it corrects has been offered.
_REPEAT = 0.45


def mends_for(parts: Parts, repair: Repair) -> Iterator[Mend]:
    """Each correction that one part allows, with the likeliest that then fit for the other parts."""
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


def _options(parts: Parts, repair: Repair, part: Part) -> list[Correction]:
    def fits(correction: Correction) -> bool:
        return _fits(parts, repair, {part: correction})

    if isinstance(part, range):
        found = turn_corrections(parts.record, part, fits)
    else:
        found = setup_corrections(parts.record, part, fits)
    return sorted(found, key=lambda correction: -_chance(correction, parts.record.me))


def _fits(parts: Parts, repair: Repair, chosen: Mapping[Part, Correction]) -> bool:
    """With the chosen parts corrected, and the rest of the repair left out."""
    layout = parts.layout
    clues: list[Clues] = []
    for part, correction in chosen.items():
        if isinstance(part, range):
            parts.budget.spend(10 + 3 * len(part))
            new = dict(correction.entries)
            clues += [layout.clues(new.get(index, parts.record.log[index])) for index in part]
        else:
            clues.append(layout.has(str(correction.right), parts.place_of[part]))
    swapped_in = [correction.right for correction in chosen.values() if not correction.entries]
    return len(set(swapped_in)) == len(swapped_in) and parts.fit_without(set(repair), clues)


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
    """In the log, where the set-up comes before every entry."""
    return correction.entries[0][0] if correction.entries else -1


def _effect(mend: Mend) -> list[object]:
    return [correction.entries or (correction.wrong, correction.right) for correction in mend.corrections]


def _only_ignores(mend: Mend) -> bool:
    return all(one.entries and all(entry.ignored for _, entry in one.entries) for one in mend.corrections)
