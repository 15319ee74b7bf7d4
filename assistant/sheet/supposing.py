"""Suppose so: what would follow if a player had a card or hadn't, and why it can't be so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from assistant.deduction import Solution
from assistant.deduction.why import Sentence
from assistant.language import Message, UserError
from assistant.record import CASE_FILE, Card, Holds, Lacks, Names, Place, Record
from assistant.sheet.cell import detail_of, shown_state
from assistant.sheet.findings import findings, quick_search
from assistant.sheet.notes import shows_deductions
from assistant.sheet.rows import columns, is_solved, state_of


class Consequence(NamedTuple):
    place: Place
    has: list[Card]
    lacks: list[Card]


@dataclass(frozen=True)
class Supposed:
    is_so: bool | None  # None while the log leaves it open.
    follows: Sequence[Consequence] = ()
    solves: bool = False
    reasons: Sequence[Sentence] = ()
    is_cut_short: bool = False


def settled(record: Record, help_level: str, guess: Holds | Lacks) -> bool | None:
    """Whether it is so, as far as the sheet shows at that level. A log that clashes settles nothing."""
    found = findings(record, "deduce" if shows_deductions(help_level) else help_level)
    state = shown_state(found, help_level, guess.card, guess.seat)
    return None if found.diagnosis or state == "open" else (state == "has") == isinstance(guess, Holds)


def suppose(names: Names, guess: Holds | Lacks) -> Supposed:
    found = findings(names.record, "deduce", patient=True)
    if found.diagnosis or not found.is_deduced:
        raise UserError(Message("The log can't be true, so fix it first."))
    if (state := state_of(found.solution, guess.card, guess.seat)) != "open":
        why = detail_of(names, "deduce", guess.card, guess.seat)
        is_so = (state == "has") == isinstance(guess, Holds)
        return Supposed(is_so, reasons=why.reasons, is_cut_short=why.is_cut_short)
    record = found.record
    after = quick_search(record.with_log([*record.log, guess]))
    if after.consistent is False:
        # Only a log that was too hard to work out in full hides this.
        return Supposed(False, is_cut_short=True)
    follows = list(_consequences(record, guess, found.solution, after))
    solves = is_solved(record, after) and not is_solved(record, found.solution)
    return Supposed(None, follows, solves, is_cut_short=after.too_hard)


def _consequences(
    record: Record, guess: Holds | Lacks, before: Solution, after: Solution
) -> Iterator[Consequence]:
    """Where a card would be placed, nobody else's lack of it needs saying."""
    for place in columns(record):
        cards = [
            card
            for card in record.cards
            if state_of(before, card, place) == "open" and (card, place) != (guess.card, guess.seat)
        ]
        has = [card for card in cards if after.place_of(card) == place]
        lacks = [
            card
            for card in cards
            if place not in after.possible[card] and (place == CASE_FILE or after.place_of(card) is None)
        ]
        if has or lacks:
            yield Consequence(place, has, lacks)
