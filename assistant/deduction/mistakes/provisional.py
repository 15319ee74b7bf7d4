"""The record behind the provisional sheet: without the suspect entries and the doubtful cards."""

import math
from collections.abc import Callable
from dataclasses import replace

from assistant.deduction.mistakes.diagnosis import Diagnosis
from assistant.deduction.mistakes.slips import without_entries
from assistant.deduction.solution import Solution
from assistant.deduction.why.open_setup import open_places
from assistant.record import FACE_DOWN, FACE_UP, Card, Place, Record


def provisional(record: Record, diagnosis: Diagnosis) -> Record:
    """It may name too few cards to be saved. Solve it through `solve_open`."""
    return replace(
        without_entries(record, diagnosis.suspects),
        hand=tuple(card for card in record.hand if card not in diagnosis.doubtful_cards),
        face_up=tuple(card for card in record.face_up if card not in diagnosis.doubtful_cards),
    )


def solve_open(solver: Callable[[Record], Solution], record: Record) -> Solution:
    """Unnamed face-up cards are solved as face-down ones, since only a peek tells the two apart."""
    unnamed = open_places(record).get(FACE_UP)
    if not unnamed:
        return solver(record)
    merged = solver(replace(record, face_down=record.face_down + unnamed))
    unseen = max(record.face_down - len(record.peeked), 0)
    rooms: dict[Place, int] = {FACE_DOWN: unseen, FACE_UP: unnamed}

    def shares(card: Card, place: Place) -> dict[Place, float]:
        if place != FACE_DOWN or card in record.peeked:
            return {place: 1}
        return {pile: room / (unseen + unnamed) for pile, room in rooms.items() if room}

    possible = {
        card: frozenset(pile for place in places for pile in shares(card, place))
        for card, places in merged.possible.items()
    }
    odds = merged.odds and {
        card: {pile: odd * share for place, odd in row.items() for pile, share in shares(card, place).items()}
        for card, row in merged.odds.items()
    }
    deals = merged.deals and merged.deals * math.comb(unseen + unnamed, unnamed)
    return replace(merged, possible=possible, odds=odds, deals=deals)
