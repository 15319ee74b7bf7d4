"""The ways in which one turn could have been entered wrongly."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias, assert_never

from assistant.deduction.mistakes.corrections import Correction, Mend, Slip
from assistant.record import Accusation, Card, Entry, Lacks, Question, Record, Seat, Shown, model

Fits: TypeAlias = Callable[[Correction], bool]


def turn_corrections(record: Record, turn: range, fits: Fits) -> list[Correction]:
    """Those that fit. The last ignores the whole turn."""
    entries = [(index, record.log[index]) for index in turn if not record.log[index].ignored]
    lacks = [(index, entry) for index, entry in entries if isinstance(entry, Lacks)]
    found = [
        Correction(Slip.OVERLOOKED, _ignored(pair for pair in lacks if pair[1].seat == seat), seat)
        for seat in sorted({entry.seat for _, entry in lacks})
    ]
    for index, entry in entries:
        if isinstance(entry, Question):
            # Cut to the log before it, the record has only the players who were at the table then.
            then = record.with_log(record.log[:index]) if record.departures else record
            found += _question_corrections(then, index, entry, fits)
        if not isinstance(entry, Lacks):
            found += _card_corrections(record, index, entry, fits)
            if len(entries) > 1:
                found.append(Correction(Slip.UNKNOWN, _ignored([(index, entry)])))
    return [*filter(fits, found), ignoring(record, turn)]


def ignoring(record: Record, indexes: Iterable[int], slip: Slip = Slip.UNKNOWN) -> Correction:
    return Correction(slip, _ignored((index, record.log[index]) for index in indexes))


def without_entries(record: Record, indexes: Collection[int]) -> Record:
    """They stay in the log as ignored, so that every index and turn number holds."""
    return Mend((ignoring(record, indexes),) if indexes else ()).apply(record)


def _ignored(entries: Iterable[tuple[int, Entry]]) -> tuple[tuple[int, Entry], ...]:
    return tuple((index, replace(entry, ignored=True)) for index, entry in entries)


def _question_corrections(record: Record, index: int, question: Question, fits: Fits) -> Iterator[Correction]:
    def correction(
        slip: Slip, new: Question, wrong: Seat | Card | None, right: Seat | None = None
    ) -> Correction:
        return Correction(slip, ((index, new),), wrong, right)

    def surest(slip: Slip, wrong: Seat | None, versions: dict[Seat, Question]) -> Iterator[Correction]:
        """The one version that fits, or else what all those that fit agree on."""
        fitting = {seat: new for seat, new in versions.items() if fits(correction(slip, new, wrong))}
        if len(fitting) == 1:
            ((seat, new),) = fitting.items()
            yield correction(slip, new, wrong, seat)
        elif fitting:
            yield correction(slip, _agreed(question, list(fitting.values())), wrong)

    for seat in dict.fromkeys(question.passed):
        passed = tuple(other for other in question.passed if other != seat)
        yield correction(Slip.OVERLOOKED, replace(question, passed=passed), seat)
    for shown in question.shown:
        if shown.card is not None:
            unseen = tuple(replace(other, card=None) if other is shown else other for other in question.shown)
            yield correction(Slip.SHOWN_CARD, replace(question, shown=unseen), shown.card)
    if any(shown.by is None for shown in question.shown):
        return  # Who passed doesn't follow from the seating, so no other asker or answerer can be worked out.
    if record.rules.answers == "everyone" or len(question.shown) > 1:
        for shown in question.shown:
            versions = {seat: _traded(question, shown.by, seat) for seat in question.passed}
            yield from surest(Slip.ANSWERER, shown.by, versions | _unanswered(record, question, shown))
        askers = {seat: _traded(question, question.by, seat) for seat in record.answer_order(question.by)}
    else:
        answer = question.shown[0] if question.shown else None
        yield from surest(Slip.ANSWERER, answer.by if answer else None, _other_answerers(record, question))
        others = [seat for seat in record.answer_order(question.by) if not answer or seat != answer.by]
        askers = {seat: _reseated(record, question, seat, answer) for seat in others}
    if not _shown_to_me(record, question):
        yield from surest(Slip.ASKER, question.by, askers)


def _shown_to_me(record: Record, question: Question) -> bool:
    return question.by == record.me and any(shown.card for shown in question.shown)


def _other_answerers(record: Record, question: Question) -> dict[Seat, Question]:
    """By who answered. The asker's own seat stands for nobody."""
    answer = question.shown[0] if question.shown else Shown(question.by)
    card = answer.card if question.by == record.me else None
    versions = {
        seat: _reseated(record, question, question.by, replace(answer, by=seat, card=card))
        for seat in record.answer_order(question.by)
        if seat != answer.by and seat not in _excused(record, question)
    }
    if question.shown and answer.card is None:
        versions[question.by] = _reseated(record, question, question.by, None)
    return versions


def _unanswered(record: Record, question: Question, shown: Shown) -> dict[Seat, Question]:
    """Where everyone answers: the version in which this seat passed, unless I saw its card."""
    others = tuple(other for other in question.shown if other is not shown)
    passed = tuple(seat for seat in record.answer_order(question.by) if seat in (*question.passed, shown.by))
    return {} if shown.card else {question.by: replace(question, passed=passed, shown=others)}


def _reseated(record: Record, question: Question, asker: Seat, answer: Shown | None) -> Question:
    """With the passes that follow from the seating."""
    excused = _excused(record, question)
    passed = tuple(seat for seat in _before(record, asker, answer) if seat not in excused)
    return replace(question, by=asker, passed=passed, shown=(answer,) if answer else ())


def _before(record: Record, asker: Seat, answer: Shown | None) -> tuple[Seat, ...]:
    order = record.answer_order(asker)
    return order[: order.index(answer.by)] if answer and answer.by in order else order


def _excused(record: Record, question: Question) -> set[Seat]:
    """The seats that the question went by without a pass."""
    return set(_before(record, question.by, next(iter(question.shown), None))).difference(question.passed)


def _traded(question: Question, one: Seat | None, other: Seat) -> Question:
    trade: dict[Seat | None, Seat] = {} if one is None else {one: other, other: one}
    return replace(
        question,
        by=trade.get(question.by, question.by),
        passed=tuple(trade.get(seat, seat) for seat in question.passed),
        shown=tuple(replace(shown, by=trade.get(shown.by, shown.by)) for shown in question.shown),
    )


def _agreed(question: Question, versions: Sequence[Question]) -> Question:
    return replace(
        question,
        passed=tuple(seat for seat in question.passed if all(seat in other.passed for other in versions)),
        shown=tuple(shown for shown in question.shown if all(shown in other.shown for other in versions)),
    )


def _card_corrections(record: Record, index: int, entry: Entry, fits: Fits) -> Iterator[Correction]:
    """For each card named, its stand-in if only one fits. Otherwise a card that I saw can still be kept."""
    unsure = []
    for card in entry.cards:
        versions = [
            Correction(Slip.NAMED_CARD, ((index, _renamed(entry, card, other)),), card, other)
            for other in record.deck[record.category_of[card]]
            if other != card
        ]
        fitting = list(filter(fits, versions))
        if len(fitting) == 1:
            yield fitting[0]
        elif fitting:
            unsure.append(card)
    if unsure and isinstance(entry, Question):
        seen = tuple(shown for shown in entry.shown if shown.card not in (None, *unsure))
        if seen:
            yield Correction(Slip.NAMED_CARD, ((index, replace(entry, passed=(), shown=seen)),))


def _renamed(entry: Entry, wrong: Card, right: Card) -> Entry:
    if isinstance(entry, model.Holds | Lacks | model.Unclaimed | model.Cleared | model.Peek):
        return replace(entry, card=right)
    cards = tuple(right if card == wrong else card for card in entry.cards)
    if isinstance(entry, Accusation):
        return replace(entry, cards=cards)
    if isinstance(entry, Question):
        shown = tuple(replace(one, card=right) if one.card == wrong else one for one in entry.shown)
        return replace(entry, cards=cards, shown=shown)
    if isinstance(entry, model.Leaves):
        return replace(
            entry, to=tuple(replace(one, card=right) if one.card == wrong else one for one in entry.to)
        )
    assert_never(entry)
