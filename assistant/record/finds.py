"""A find: a player who had passed looks again, and has one of the cards.

A card that is stuck behind another is passed on every time, so a find takes that player's earlier passes on
it out of the log. They are kept aside, since a table's public log has them and Looking back needs them.
A pass stands only if it is known to be later than the find, so a turn of unknown age is safe.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Final

from assistant.record.model import Card, Entry, Question, Record, Seat, Shown
from assistant.record.statements import cards_meant

# The time of a find that was logged without one: before every find that has one, but not before all turns.
_UNDATED: Final = 1


def finds_in(entry: Entry) -> list[Shown]:
    answers = entry.shown if isinstance(entry, Question) else ()
    return [shown for shown in answers if shown.overlooked and shown.by is not None]


def find_times(log: Iterable[Entry]) -> list[int]:
    return [find.found_at or _UNDATED for entry in log for find in finds_in(entry)]


def new_find_time(record: Record, now: int) -> int:
    """`now` is in milliseconds. Whatever the clock says, a new find is later than all that is logged."""
    latest = max([_UNDATED, *find_times(record.log), *(entry.after_find or 0 for entry in record.log)])
    return max(now, latest + 1)


def latest_find(times: Sequence[int], made: int) -> int | None:
    """The `after_find` of a turn that was made then. Zero if it is older than all the finds."""
    return max((time for time in times if time <= made), default=0) if times else None


def with_find(question: Question, find: Shown) -> Question:
    """The passes and answers after theirs stand. `with_finds` does the rest."""
    rest = passed_by(question, (seat for seat in as_played(question).passed if seat != find.by))
    return replace(rest, shown=(*question.shown, find), passed_before_find=())


def passed_by(question: Question, seats: Iterable[Seat]) -> Question:
    """A second look goes with its pass."""
    if (passed := tuple(seats)) == question.passed and not question.confirmed:
        return question
    return replace(
        question, passed=passed, confirmed=tuple(seat for seat in question.confirmed if seat in passed)
    )


def as_played(question: Question) -> Question:
    """With the passes that finds in other turns took."""
    if not question.passed_before_find:
        return question
    return replace(question, passed=question.passed_before_find, passed_before_find=())


def log_as_played(log: Iterable[Entry]) -> list[Entry]:
    """The log to make a change to. `with_finds` then takes the passes out again."""
    return [as_played(entry) if isinstance(entry, Question) else entry for entry in log]


def with_finds(record: Record) -> Record:
    """Without exactly the passes that its dated finds take. A find counts in an ignored turn too."""
    found: dict[tuple[Seat | None, Card], int] = {}
    for entry in record.log:
        for find in finds_in(entry):
            assert isinstance(entry, Question)
            for card in (find.card,) if find.card else cards_meant(record, entry):
                found[find.by, card] = max(find.found_at or 0, found.get((find.by, card), 0))

    def settled(entry: Entry, after: int) -> Entry:
        if not isinstance(entry, Question):
            return entry
        played = as_played(entry)
        kept = tuple(
            seat for seat in played.passed if all(found.get((seat, card), 0) <= after for card in entry.cards)
        )
        if kept == played.passed:
            return played
        return replace(passed_by(played, kept), passed_before_find=played.passed)

    if not found and not any(isinstance(one, Question) and one.passed_before_find for one in record.log):
        return record
    return record.with_log(map(settled, record.log, _finds_before(record.log)))


def with_old_finds(record: Record) -> Record:
    """A find with no time has taken no passes. This takes all that aren't known to be later."""

    def dated(entry: Entry) -> Entry:
        if not isinstance(entry, Question) or not (
            old := [one for one in finds_in(entry) if not one.found_at]
        ):
            return entry
        shown = (replace(one, found_at=_UNDATED) if one in old else one for one in entry.shown)
        return replace(entry, shown=tuple(shown))

    return with_finds(record.with_log(map(dated, record.log)))


def passes_in_doubt(record: Record) -> list[tuple[int, Seat]]:
    """The entries and seats of the passes that `with_old_finds` would take."""
    return list(passes_taken(record, with_old_finds(record))) if find_times(record.log) else []


def passes_taken(before: Record, after: Record) -> Iterator[tuple[int, Seat]]:
    for index, (old, new) in enumerate(zip(before.log, after.log, strict=True)):
        if isinstance(old, Question) and isinstance(new, Question) and not old.ignored:
            yield from ((index, seat) for seat in old.passed if seat in taken_from(new))


def taken_from(entry: Entry) -> list[Seat]:
    if not isinstance(entry, Question):
        return []
    return [seat for seat in entry.passed_before_find if seat not in entry.passed]


def found_before(record: Record, index: int) -> int:
    """The time of the latest find that is known to have come before that entry, or zero."""
    return list(_finds_before(record.log[: index + 1]))[-1]


def without_later_finds(entry: Entry, time: int, passes_back: bool) -> Entry:
    later = [find for find in finds_in(entry) if (find.found_at or _UNDATED) > time]
    if not later or not isinstance(entry, Question):
        return entry
    entry = replace(entry, shown=tuple(shown for shown in entry.shown if shown not in later))
    if not passes_back:
        return entry
    played = as_played(entry)
    return replace(played, passed=(*played.passed, *(find.by for find in later if find.by is not None)))


def _finds_before(log: Iterable[Entry]) -> Iterator[int]:
    """For each entry. One that doesn't say is as late as those before it in the log."""
    latest = 0
    for entry in log:
        latest = max(latest, entry.after_find or 0)
        yield latest if entry.after_find is None else entry.after_find
