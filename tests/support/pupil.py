"""A pupil who marks just what the hints say."""

from collections.abc import Iterator

from assistant.record import Record
from assistant.sheet.coach.hints import Hint, hint_for
from assistant.sheet.coach.marks import CellAt, OwnMarks


def lessons(record: Record, marks: dict[CellAt, str]) -> Iterator[tuple[OwnMarks, Hint]]:
    """Each hint, with the marks that it was given for. `marks` is filled in along the way."""
    while hint := hint_for(record, before := frozenset(marks.items())):
        yield before, hint
        marks.update((cell, "yes" if has else "no") for cell, has in hint.marks)
        assert frozenset(marks.items()) != before, "the hint taught nothing"
