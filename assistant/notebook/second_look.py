"""A passer's second look at their cards: how it is logged, kept through an edit, and read back."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.language import Message
from assistant.record import Entry, Names, Question, Record, Seat
from assistant.record.finds import finds_in, passes_taken, with_find, with_finds


def with_confirmed(question: Question, seat: Seat) -> Question:
    return replace(question, confirmed=tuple(dict.fromkeys((*question.confirmed, seat))))


def keeping_looks(old: Entry, new: Entry) -> Entry:
    """A second look holds through an edit that leaves it true, unless that seat now asks or answers."""
    new = replace(new, after_find=old.after_find, revised=old.revised and old.cards == new.cards)
    if not (isinstance(old, Question) and isinstance(new, Question)):
        return new
    for seat in new.passed if set(old.cards) == set(new.cards) else ():
        if seat in old.confirmed:
            new = with_confirmed(new, seat)
    for find in finds_in(old):
        is_asked = set(new.cards).issuperset([find.card] if find.card else old.cards)
        if is_asked and find.by not in (new.by, *(shown.by for shown in new.shown)):
            new = with_find(new, find)
    return new


def overlookers(entry: Entry) -> list[Seat]:
    return [find.by for find in finds_in(entry) if find.by is not None]


def second_looks(entry: Entry, names: Names) -> Iterator[Message]:
    """As the log reads them back."""
    if seats := [find.by for find in finds_in(entry) if find.by is not None and not find.card]:
        yield Message("%(who)s had a card after all", who=names.all_of(names.players(seats)))
    for find in finds_in(entry):
        if find.by is not None and find.card:
            yield Message(
                "%(who)s had %(card)s after all", who=names.player(find.by), card=names.phrase(find.card)
            )
    if isinstance(entry, Question) and (seats := [seat for seat in entry.passed if seat in entry.confirmed]):
        yield Message("%(who)s looked again and had none", who=names.all_of(names.players(seats)))


def look_between(before: Record, names: Names) -> Message | None:
    """In words, if one second look is all that turned `before` into this record."""
    after = names.record
    for index, (old, new) in enumerate(zip(before.log, after.log, strict=False)):
        if old == new or not (isinstance(old, Question) and isinstance(new, Question)):
            continue
        number, head, tail = after.turn_numbers[index], before.log[:index], before.log[index + 1 :]
        for seat in new.confirmed:
            if after.log == (*head, with_confirmed(old, seat), *tail):
                return Message(
                    "%(who)s looked again, and had no card of turn %(number)s.",
                    who=names.player(seat),
                    number=number,
                )
        for find in finds_in(new):
            # A find that was logged with no time counts as new when it gets one.
            plain = replace(old, shown=tuple(one for one in old.shown if one != replace(find, found_at=None)))
            found = before.with_log((*head, with_find(plain, find), *tail))
            if find.by is not None and after.log in (found.log, with_finds(found).log):
                taken = [str(after.turn_numbers[at]) for at, _ in passes_taken(before, after)]
                return _found(names.player(find.by), number, taken, names)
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
