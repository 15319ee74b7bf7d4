"""Questions as the digits of one large number, about two bytes to each.

This is a released format, so it spells out its own order of answering and asks no other module.
"""

from collections.abc import Iterator, Sequence

from assistant.record import Entry, Question, Record, Seat, Shown

# A value, and how many values it could have had.
Digit = tuple[int, int]

_SILENT, _PASSED, _SHOWED = range(3)


class _Reader:
    def __init__(self, number: int) -> None:
        self.rest = number

    def take(self, base: int) -> int:
        self.rest, value = divmod(self.rest, base)
        return value


def fits_digits(entry: Entry, setup: Record) -> bool:
    """Whether it would come back exactly as it is."""
    return (
        isinstance(entry, Question) and _read(_Reader(_number(list(_digits(entry, setup)))), setup) == entry
    )


def as_number(questions: Sequence[Question], setup: Record) -> int:
    return _number([digit for question in questions for digit in _digits(question, setup)])


def from_number(number: int, count: int, setup: Record) -> list[Question]:
    """Raises ValueError if the number holds more."""
    reader = _Reader(number)
    questions = [_read(reader, setup) for _ in range(count)]
    if reader.rest:
        raise ValueError("digits are left over")
    return questions


def _number(digits: Sequence[Digit]) -> int:
    number = 0
    for value, base in reversed(digits):
        number = number * base + value
    return number


def _others(asker: Seat, setup: Record) -> tuple[Seat, ...]:
    step, count = 1 if setup.rules.direction == "left" else -1, len(setup.players)
    return tuple((asker + step * far) % count for far in range(1, count))


def _usual(others: tuple[Seat, ...], passes: int) -> tuple[tuple[Seat, ...], tuple[Shown, ...]]:
    """So many passed, and the next one showed, if there is one."""
    return others[:passes], tuple(map(Shown, others[passes : passes + 1]))


def _digits(question: Question, setup: Record) -> Iterator[Digit]:
    count, others = len(setup.players), _others(question.by, setup)
    yield question.by, count
    for cards in setup.deck.values():
        yield (
            next((at for at, card in enumerate(cards) if card in question.cards), len(cards)),
            len(cards) + 1,
        )
    if not question.ignored and _usual(others, len(question.passed)) == (question.passed, question.shown):
        yield len(question.passed), count + 1
        return
    yield count, count + 1
    answerers = [shown.by for shown in question.shown]
    for seat in others:
        yield _SHOWED if seat in answerers else _PASSED if seat in question.passed else _SILENT, 3
    yield None in answerers, 2
    yield question.ignored, 2


def _read(reader: _Reader, setup: Record) -> Question:
    count = len(setup.players)
    others = _others(by := reader.take(count), setup)
    picks = [(cards, reader.take(len(cards) + 1)) for cards in setup.deck.values()]
    asked = tuple(cards[at] for cards, at in picks if at < len(cards))
    if (passes := reader.take(count + 1)) < count:
        return Question(by, asked, *_usual(others, passes))
    did = {seat: reader.take(3) for seat in others}
    passed = tuple(seat for seat in others if did[seat] == _PASSED)
    shown = [Shown(seat) for seat in others if did[seat] == _SHOWED] + [Shown(None)] * reader.take(2)
    return Question(by, asked, passed, tuple(shown), ignored=bool(reader.take(2)))
