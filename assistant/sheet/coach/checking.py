"""Holds a player's marks against what the log proves. It never knows the deal, so it can't betray a guess."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.deduction import Solution, fits
from assistant.record import CASE_FILE, Card, Cleared, Entry, Holds, Lacks, Record, Unclaimed
from assistant.sheet.coach.marks import CLAIMS, CellAt, MarkedSheet, cells_of
from assistant.sheet.rows import state_of


@dataclass(frozen=True)
class MarkCheck:
    """My ticks and crosses. A "maybe" claims nothing."""

    proven: tuple[CellAt, ...]
    wrong: tuple[CellAt, ...]
    unproven: tuple[CellAt, ...]


def certain_marks(sheet: MarkedSheet, solution: Solution) -> dict[CellAt, bool]:
    states = ((cell, state_of(solution, *cell)) for cell in cells_of(sheet.record))
    return {cell: state == "has" for cell, state in states if state != "open"} | dict(sheet.given)


def check_marks(sheet: MarkedSheet, solution: Solution) -> MarkCheck:
    certain = certain_marks(sheet, solution)
    claims = {cell: CLAIMS[mark] for cell, mark in sheet.own.items() if mark in CLAIMS}
    return MarkCheck(
        tuple(cell for cell, has in claims.items() if certain.get(cell) is has),
        tuple(cell for cell, has in claims.items() if certain.get(cell) is (not has)),
        tuple(cell for cell in claims if cell not in certain),
    )


def missing(sheet: MarkedSheet, solution: Solution) -> dict[CellAt, bool]:
    """What can be worked out, and isn't on the sheet."""
    certain = certain_marks(sheet, solution)
    return {cell: has for cell, has in certain.items() if sheet.says.get(cell) is not has}


def has_proved_answer(sheet: MarkedSheet, solution: Solution) -> bool:
    cards = sheet.accusation
    return cards is not None and all(solution.place_of(card) == CASE_FILE for card in cards)


def clashing_guess(record: Record, guesses: Sequence[tuple[CellAt, bool]]) -> Card | None:
    """The card of the first guess that no deal has together with those before it. Each may fit alone."""

    def clash(count: int) -> bool:
        entries = (entry for guess in guesses[:count] for entry in _as_entries(record, *guess))
        return fits(record.with_log((*record.log, *entries))) is False

    if not clash(len(guesses)):
        return None
    return guesses[bisect_left(range(1, len(guesses)), True, key=clash)][0].card


def _as_entries(record: Record, cell: CellAt, has: bool) -> list[Entry]:
    """No entry says that a card isn't face down, so that cross is left out."""
    card, place = cell
    if isinstance(place, int):
        return [Holds(place, card) if has else Lacks(place, card)]
    if place == CASE_FILE:
        return [Cleared(one) for one in record.deck[record.category_of[card]] if (one == card) != has]
    return [Unclaimed(card), Cleared(card)] if has else []
