"""Picks what to hint at: a wrong mark first, and otherwise the next step from the marks that are proven."""

from dataclasses import dataclass
from typing import cast

from assistant.deduction import Solution, certainties
from assistant.deduction.why import Fact, Step
from assistant.deduction.why.next_step import next_step
from assistant.record import Place, Record
from assistant.sheet.coach.checking import certain_marks, check_marks, missing
from assistant.sheet.coach.marks import CellAt, MarkedSheet, OwnMarks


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
