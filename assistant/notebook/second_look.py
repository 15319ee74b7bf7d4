"""What a passer's second look at their cards does to a question of the log."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.deduction import Budget, fits
from assistant.deduction.mistakes.slips import with_overlooked
from assistant.language import Message
from assistant.record import Entry, Names, Question, Record, Seat

_FITTING_UNITS = 100_000


def after_look(record: Record, index: int, seat: Seat, had_one: bool) -> Record:
    """A card that lay hidden was passed on every time. So if a find clashes with those passes, they go."""
    question = record.log[index]
    assert isinstance(question, Question)
    mended = (with_overlooked if had_one else _with_confirmed)(question, seat)
    record = record.with_log([*record.log[:index], mended, *record.log[index + 1 :]])
    if not had_one or fits(record, Budget(_FITTING_UNITS)) is not False:
        return record

    def without_pass(entry: Entry) -> Entry:
        if not isinstance(entry, Question) or entry.ignored or seat in entry.confirmed:
            return entry
        return entry if set(entry.cards).isdisjoint(question.cards) else _without_pass(entry, seat)

    loosened = record.with_log(map(without_pass, record.log))
    return loosened if fits(loosened, Budget(_FITTING_UNITS)) else record


def _without_pass(question: Question, seat: Seat) -> Question:
    return replace(question, passed=tuple(other for other in question.passed if other != seat))


def _with_confirmed(question: Question, seat: Seat) -> Question:
    return replace(question, confirmed=tuple(dict.fromkeys((*question.confirmed, seat))))


def keeping_looks(old: Entry, new: Entry) -> Entry:
    """A second look holds through an edit that keeps the cards, unless that seat now asks or answers."""
    if not (isinstance(old, Question) and isinstance(new, Question) and set(old.cards) == set(new.cards)):
        return new
    for seat in new.passed:
        if seat in old.confirmed:
            new = _with_confirmed(new, seat)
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
    pairs = enumerate(zip(before.log, after.log, strict=False))
    changed = {at: (old, new) for at, (old, new) in pairs if old != new}
    for index, (old, new) in changed.items() if len(before.log) == len(after.log) else ():
        for seat in old.passed if isinstance(old, Question) else ():
            assert isinstance(old, Question)
            who, number = names.player(seat), after.turn_numbers[index]
            others = {at: pair for at, pair in changed.items() if at != index}
            if new == _with_confirmed(old, seat) and not others:
                return Message(
                    "%(who)s looked again, and had no card of turn %(number)s.", who=who, number=number
                )
            are_dropped = (
                isinstance(was, Question) and now == _without_pass(was, seat) for was, now in others.values()
            )
            if new == with_overlooked(old, seat) and all(are_dropped):
                return _found(who, number, [str(after.turn_numbers[at]) for at in others], names)
    return None


def _found(who: str, number: int, dropped: list[str], names: Names) -> Message:
    found = Message("%(who)s had a card of turn %(number)s after all.", who=who, number=number)
    if len(dropped) > 1:
        return Message(
            "%(found)s Their passes in turns %(turns)s no longer count.",
            found=found,
            turns=names.all_of(dropped),
        )
    if dropped:
        return Message(
            "%(found)s Their pass in turn %(number)s no longer counts.", found=found, number=dropped[0]
        )
    return found
