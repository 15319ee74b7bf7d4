"""What the coach answers to Hint and Check my marks: a wrong mark first, and otherwise the next step.

It holds the marks against what the log proves. It never knows the deal, so it can't betray a guess.
"""

import zlib
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, cast

from assistant.deduction import Solution, certainties, fits
from assistant.deduction.why import Fact, Step
from assistant.deduction.why.next_step import next_step
from assistant.jobs import compute
from assistant.record import CASE_FILE, Card, Cleared, Entry, Holds, Lacks, Place, Record, Unclaimed
from assistant.sheet.coach.marks import CLAIMS, CellAt, MarkedSheet, OwnMarks, cells_of
from assistant.sheet.findings import glance
from assistant.sheet.rows import state_of

RUNGS = 4
Obstacle = Literal["clash", "too hard"]


@dataclass(frozen=True)
class MarkCheck:
    """My ticks and crosses. A "maybe" claims nothing."""

    proven: tuple[CellAt, ...]
    wrong: tuple[CellAt, ...]
    unproven: tuple[CellAt, ...]


@dataclass(frozen=True)
class Hint:
    cell: CellAt
    mends_mark: bool  # The player's mark there is wrong.
    marks: tuple[tuple[CellAt, bool], ...]  # What the step finds, `cell` first.
    entries: tuple[int, ...]
    steps: tuple[Step, ...]
    crux: Step | None


@dataclass(frozen=True)
class CoachReply:
    """To Hint, or to Check my marks."""

    obstacle: Obstacle | None = None
    hint: Hint | None = None  # None with no obstacle: nothing is left to work out.
    rung: int = 1
    marks: MarkCheck = MarkCheck((), (), ())
    is_answer_proved: bool = False
    misfit: Card | None = None  # No mark is wrong by itself, but this card's can't be true with the rest.


def climb(sheet: MarkedSheet, tag: str, rung: int) -> CoachReply:
    """That rung of the hint with that tag. Any other hint starts from its first rung."""
    solution = compute(certainties, sheet.record)
    if not solution.consistent:
        return CoachReply(_obstacle(solution))
    if (misfit := _misfit(sheet, check_marks(sheet, solution))) is not None:
        return CoachReply(misfit=misfit)
    about = _tagged(sheet.record, tag)
    hint = compute(hint_for, sheet.record, sheet.marks, about)
    return CoachReply(
        None if hint else _obstacle(solution),
        hint,
        min(max(rung, 1), RUNGS) if hint and hint.cell == about else 1,
        is_answer_proved=has_proved_answer(sheet, solution),
    )


def check(sheet: MarkedSheet) -> CoachReply:
    solution = compute(certainties, sheet.record)
    if not solution.consistent:
        return CoachReply(_obstacle(solution))
    checked = check_marks(sheet, solution)
    return CoachReply(
        _obstacle(solution) if checked.unproven else None,
        marks=checked,
        is_answer_proved=has_proved_answer(sheet, solution),
        misfit=_misfit(sheet, checked),
    )


def has_step(sheet: MarkedSheet) -> bool:
    """For the sign, where no sheet is being drawn. It doesn't wait for a hard game."""
    solution = glance(sheet.record)
    return bool(solution.consistent and missing(sheet, solution))


def is_learnt(sheet: MarkedSheet, tag: str) -> bool:
    """Whether the hint with that tag has been followed: its cell is marked, and rightly."""
    solution, cell = compute(certainties, sheet.record), _tagged(sheet.record, tag)
    if not solution.consistent or cell is None or cell not in sheet.says:
        return False
    checked = check_marks(sheet, solution)
    return cell not in (*checked.wrong, *checked.unproven, *missing(sheet, solution))


def tag_of(cell: CellAt) -> str:
    """Names a hint from one request to the next, without spelling its cell out in the page."""
    return str(zlib.crc32(repr(tuple(cell)).encode(errors="replace")))


def hint_for(record: Record, marks: OwnMarks, about: CellAt | None = None) -> Hint | None:
    """None if nothing is left to work out. It keeps to `about` while that is open. The log must fit."""
    sheet, solution = MarkedSheet(record, marks), certainties(record)
    certain, wrong = _certain_marks(sheet, solution), check_marks(sheet, solution).wrong
    if not (wanted := wrong or tuple(missing(sheet, solution))):
        return None
    # A mark that can't be proved yet counts for nothing, however the cards really lie.
    proven = [Fact(*cell, has) for cell, has in sheet.says.items() if certain.get(cell) is has]
    facts = [Fact(*cell, certain[cell]) for cell in wanted]
    first = Fact(*about, certain[about]) if about is not None and about in wanted else None
    step = next_step(record, proven, facts, first)
    found = tuple((CellAt(fact.card, cast(Place, fact.place)), fact.has) for fact in step.facts)
    cited = {index for one in step.steps for index in one.cited}
    return Hint(found[0][0], bool(wrong), found, tuple(sorted(cited)), step.steps, step.crux)


def check_marks(sheet: MarkedSheet, solution: Solution) -> MarkCheck:
    certain = _certain_marks(sheet, solution)
    claims = {cell: CLAIMS[mark] for cell, mark in sheet.own.items() if mark in CLAIMS}
    return MarkCheck(
        tuple(cell for cell, has in claims.items() if certain.get(cell) is has),
        tuple(cell for cell, has in claims.items() if certain.get(cell) is (not has)),
        tuple(cell for cell in claims if cell not in certain),
    )


def missing(sheet: MarkedSheet, solution: Solution) -> dict[CellAt, bool]:
    """What can be worked out, and isn't on the sheet."""
    certain = _certain_marks(sheet, solution)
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


def _certain_marks(sheet: MarkedSheet, solution: Solution) -> dict[CellAt, bool]:
    states = ((cell, state_of(solution, *cell)) for cell in cells_of(sheet.record))
    return {cell: state == "has" for cell, state in states if state != "open"} | dict(sheet.given)


def _as_entries(record: Record, cell: CellAt, has: bool) -> list[Entry]:
    """No entry says that a card isn't face down, so that cross is left out."""
    card, place = cell
    if isinstance(place, int):
        return [Holds(place, card) if has else Lacks(place, card)]
    if place == CASE_FILE:
        return [Cleared(one) for one in record.deck[record.category_of[card]] if (one == card) != has]
    return [Unclaimed(card), Cleared(card)] if has else []


def _misfit(sheet: MarkedSheet, checked: MarkCheck) -> Card | None:
    if checked.wrong or not checked.unproven:
        return None
    guesses = tuple((cell, sheet.says[cell]) for cell in checked.unproven)
    return compute(clashing_guess, sheet.record, guesses) or sheet.misfit


def _obstacle(solution: Solution) -> Obstacle | None:
    return "clash" if solution.consistent is False else "too hard" if solution.too_hard else None


def _tagged(record: Record, tag: str) -> CellAt | None:
    return next((cell for cell in cells_of(record) if tag_of(cell) == tag), None) if tag else None
