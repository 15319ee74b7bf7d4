"""What the coach answers to Hint and Check my marks: a wrong mark first, and otherwise the next step."""

import zlib
from dataclasses import dataclass
from typing import Literal, cast

from assistant.deduction import Solution, certainties
from assistant.deduction.why import Fact, Step
from assistant.deduction.why.next_step import next_step
from assistant.jobs import compute
from assistant.record import Card, Place, Record
from assistant.sheet.coach.checking import (
    MarkCheck,
    certain_marks,
    check_marks,
    clashing_guess,
    has_proved_answer,
    missing,
)
from assistant.sheet.coach.marks import CellAt, MarkedSheet, OwnMarks, cells_of
from assistant.sheet.findings import glance


@dataclass(frozen=True)
class Hint:
    cell: CellAt
    mends_mark: bool  # The player's mark there is wrong.
    marks: tuple[tuple[CellAt, bool], ...]  # What the step finds, `cell` first.
    entries: tuple[int, ...]
    steps: tuple[Step, ...]
    crux: Step | None


def hint_for(
    record: Record, marks: OwnMarks, about: CellAt | None = None, solution: Solution | None = None
) -> Hint | None:
    """None if nothing is left to work out. It keeps to `about` while that is open. The log must fit."""
    sheet, solution = MarkedSheet(record, marks), solution or certainties(record)
    certain, wrong = certain_marks(sheet, solution), check_marks(sheet, solution).wrong
    if not (wanted := wrong or tuple(missing(sheet, solution))):
        return None
    # A mark that can't be proved yet counts for nothing, however the cards really lie.
    proven = [Fact(*cell, has) for cell, has in sheet.says.items() if certain.get(cell) is has]
    facts = [Fact(*cell, certain[cell]) for cell in wanted]
    first = Fact(*about, certain[about]) if about is not None and about in wanted else None
    step = next_step(record, proven, facts, first)
    found = tuple((CellAt(fact.card, cast(Place, fact.place)), fact.has) for fact in step.facts)
    cited = {index for one in step.steps for index in one.entries}
    cited.update(need.entry for one in step.steps for need in one.needs if need.entry is not None)
    return Hint(found[0][0], bool(wrong), found, tuple(sorted(cited)), step.steps, step.crux)


RUNGS = 4
Obstacle = Literal["clash", "too hard"]


@dataclass(frozen=True)
class HintReply:
    obstacle: Obstacle | None = None
    hint: Hint | None = None  # None with no obstacle: nothing is left to work out.
    rung: int = 1
    is_answer_proved: bool = False
    misfit: Card | None = None  # No mark is wrong by itself, but this card's can't be true with the rest.


@dataclass(frozen=True)
class CheckReply:
    obstacle: Obstacle | None
    marks: MarkCheck
    is_answer_proved: bool = False
    misfit: Card | None = None


def tag_of(cell: CellAt) -> str:
    """Names a hint from one request to the next, without spelling its cell out in the page."""
    return str(zlib.crc32(repr(tuple(cell)).encode(errors="replace")))


def climb(sheet: MarkedSheet, tag: str, rung: int) -> HintReply:
    """That rung of the hint with that tag. Any other hint starts from its first rung."""
    solution = compute(certainties, sheet.record)
    if not solution.consistent:
        return HintReply(_obstacle(solution))
    if (misfit := _misfit(sheet, check_marks(sheet, solution))) is not None:
        return HintReply(misfit=misfit)
    about = _tagged(sheet.record, tag)
    hint = compute(hint_for, sheet.record, sheet.marks, about)
    return HintReply(
        None if hint else _obstacle(solution),
        hint,
        min(max(rung, 1), RUNGS) if hint and hint.cell == about else 1,
        has_proved_answer(sheet, solution),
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


def check(sheet: MarkedSheet) -> CheckReply:
    solution = compute(certainties, sheet.record)
    if not solution.consistent:
        return CheckReply(_obstacle(solution), MarkCheck((), (), ()))
    checked = check_marks(sheet, solution)
    return CheckReply(
        _obstacle(solution) if checked.unproven else None,
        checked,
        has_proved_answer(sheet, solution),
        _misfit(sheet, checked),
    )


def _misfit(sheet: MarkedSheet, checked: MarkCheck) -> Card | None:
    if checked.wrong or not checked.unproven:
        return None
    guesses = tuple((cell, sheet.says[cell]) for cell in checked.unproven)
    return compute(clashing_guess, sheet.record, guesses) or sheet.misfit


def _obstacle(solution: Solution) -> Obstacle | None:
    return "clash" if solution.consistent is False else "too hard" if solution.too_hard else None


def _tagged(record: Record, tag: str) -> CellAt | None:
    return next((cell for cell in cells_of(record) if tag_of(cell) == tag), None) if tag else None
