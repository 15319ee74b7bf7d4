"""What a passer's second look at their cards does to a question of the log."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.language import Message
from assistant.record import Entry, Names, Question, Record, Seat, Shown


def with_confirmed(question: Question, seat: Seat) -> Question:
    return replace(question, confirmed=tuple(dict.fromkeys((*question.confirmed, seat))))


def with_overlooked(question: Question, seat: Seat) -> Question:
    """The seat holds one of the cards. The passes and answers after theirs stand."""
    return replace(
        question,
        passed=tuple(other for other in question.passed if other != seat),
        shown=(*question.shown, Shown(seat, overlooked=True)),
        confirmed=tuple(other for other in question.confirmed if other != seat),
    )


def keeping_looks(old: Entry, new: Entry) -> Entry:
    """A second look holds through an edit that keeps the cards, unless that seat now asks or answers."""
    if not (isinstance(old, Question) and isinstance(new, Question) and set(old.cards) == set(new.cards)):
        return new
    for seat in new.passed:
        if seat in old.confirmed:
            new = with_confirmed(new, seat)
    for seat in overlookers(old):
        if seat not in (new.by, *(shown.by for shown in new.shown)):
            new = with_overlooked(new, seat)
    return new


def overlookers(entry: Entry) -> list[Seat]:
    answers = entry.shown if isinstance(entry, Question) else ()
    return [shown.by for shown in answers if shown.overlooked and shown.by is not None]


def second_looks(entry: Entry, names: Names) -> Iterator[Message]:
    """As the log reads them back."""
    if seats := overlookers(entry):
        yield Message("%(who)s had a card after all", who=names.all_of(names.players(seats)))
    if isinstance(entry, Question) and (seats := [seat for seat in entry.passed if seat in entry.confirmed]):
        yield Message("%(who)s looked again", who=names.all_of(names.players(seats)))


def look_between(before: Record, names: Names) -> Message | None:
    """In words, if one second look is all that turned `before` into this record."""
    after = names.record
    changed = [at for at, (old, new) in enumerate(zip(before.log, after.log, strict=False)) if old != new]
    if len(before.log) != len(after.log) or len(changed) != 1:
        return None
    old, new, number = before.log[changed[0]], after.log[changed[0]], after.turn_numbers[changed[0]]
    if isinstance(old, Question):
        for seat in old.passed:
            who = names.player(seat)
            if new == with_confirmed(old, seat):
                return Message(
                    "%(who)s looked again, and had no card of turn %(number)s.", who=who, number=number
                )
            if new == with_overlooked(old, seat):
                return Message("%(who)s had a card of turn %(number)s after all.", who=who, number=number)
    return None
