"""The ways in which a turn, or the hand sizes, could have been entered wrongly."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import permutations

from assistant.deduction.mistakes.corrections import Correction, Slip
from assistant.record import Accusation, Card, Entry, Lacks, Leaves, Question, Record, Seat, Shown
from assistant.record.finds import as_played, log_as_played, new_find_time, passed_by, with_find
from assistant.record.statements import cards_meant


def turn_corrections(record: Record, turn: range, now: int = 0) -> Iterator[Correction]:
    """All of them, whether they fit or not. The last ignores the whole turn."""
    played = zip(turn, log_as_played(record.log[turn.start : turn.stop]), strict=True)
    entries = [(index, entry) for index, entry in played if not entry.ignored]
    lacks = [(index, entry) for index, entry in entries if isinstance(entry, Lacks)]
    for seat in sorted({entry.seat for _, entry in lacks}):
        yield Correction(Slip.OVERLOOKED, _ignored(pair for pair in lacks if pair[1].seat == seat), seat)
    for index, entry in entries:
        if isinstance(entry, Question):
            yield from _overlooked(record, index, now)
            # Cut to the log before it, the record has only the players who were at the table then.
            then = record.with_log(record.log[:index]) if record.departures else record
            yield from _keeping_found_cards(then, index, entry)
        if isinstance(entry, Leaves):
            yield from _earlier_departures(record, index, entry)
        if not isinstance(entry, Lacks):
            yield from _card_corrections(record, index, entry)
            if len(entries) > 1:
                yield ignoring(record, [index])
    yield ignoring(record, turn)


def finding(record: Record, index: int, seat: Seat, card: Card | None = None, now: int = 0) -> Correction:
    """The seat had a card of that question after all. Mend and "Before you accuse" both say it this way."""
    question = record.log[index]
    assert isinstance(question, Question)
    find = Shown(seat, card, overlooked=True, found_at=new_find_time(record, now))
    return Correction(Slip.OVERLOOKED, ((index, with_find(question, find)),), seat, card)


def findable(record: Record, index: int, seat: Seat) -> list[Card]:
    """The cards of that question that the seat could show me, for all that I can see."""
    asked, seen = record.log[index].cards, (*record.hand, *record.face_up)
    return [card for card in record.cards if card in asked and card not in seen and seat != record.me]


def size_corrections(record: Record) -> Iterator[Correction]:
    """One hand has a card more and another a card fewer. The gaps come narrowest first."""
    hands = {
        seat: record.players[seat].sizes
        for seat in record.seats
        if seat != record.me and seat not in record.gone()
    }
    changes = (
        # A hand of unknown size takes up the difference as it is.
        tuple(
            sorted(
                (seat, hands[seat].start + step)
                for seat, step in ((more, 1), (fewer, -1))
                if len(hands[seat]) == 1
            )
        )
        for more, fewer in permutations(hands, 2)
    )
    yield from (Correction(Slip.HAND_SIZE, sizes=sizes) for sizes in dict.fromkeys(changes) if sizes)
    ends = [size for player in record.players for size in (player.sizes[0], player.sizes[-1])]
    for least, most in ((min(ends), max(ends)), (max(min(ends) - 1, 0), max(ends) + 1)):
        if least < most and len(hands) > 1:
            yield Correction(
                Slip.HAND_SIZE, sizes=tuple((seat, (least, most)) for seat in hands), is_gap=True
            )


def last_seen(record: Record, seat: Seat, before: int) -> int:
    """The index after the last entry that shows the seat to be at the table."""

    def is_present(entry: Entry) -> bool:
        if isinstance(entry, Leaves):
            return any(one.seat == seat for one in entry.to)
        if isinstance(entry, Question):
            return seat in (entry.by, *(shown.by for shown in entry.shown), *entry.confirmed)
        return isinstance(entry, Accusation) and entry.by == seat

    earlier = enumerate(record.log[:before], 1)
    return max((after for after, entry in earlier if not entry.ignored and is_present(entry)), default=0)


def without_pass(entry: Entry, seat: Seat) -> Entry:
    if isinstance(entry, Question):
        entry = as_played(entry)
        return passed_by(entry, (other for other in entry.passed if other != seat))
    return replace(entry, ignored=True) if isinstance(entry, Lacks) and entry.seat == seat else entry


def ignoring(record: Record, indexes: Iterable[int], slip: Slip = Slip.UNKNOWN) -> Correction:
    return Correction(slip, _ignored((index, record.log[index]) for index in indexes))


def without_entries(record: Record, indexes: Collection[int]) -> Record:
    """They stay in the log as ignored, so that every index and turn number holds."""
    return ignoring(record, indexes).apply(record)


def _ignored(entries: Iterable[tuple[int, Entry]]) -> tuple[tuple[int, Entry], ...]:
    return tuple((index, replace(entry, ignored=True)) for index, entry in entries)


def _overlooked(record: Record, index: int, now: int) -> Iterator[Correction]:
    question = record.log[index]
    assert isinstance(question, Question)
    yield from (finding(record, index, seat, now=now) for seat in dict.fromkeys(question.passed))
    if len(question.passed) > 1:
        # With nobody to name, it is a find by each of them that states nothing.
        cards, entries = set(cards_meant(record, question)), {index: question}
        for at, other in enumerate(record.log):
            if isinstance(other, Question) and not cards.isdisjoint(other.cards):
                other = as_played(other)
                if (kept := [seat for seat in other.passed if seat not in question.passed]) != [
                    *other.passed
                ]:
                    entries[at] = passed_by(other, kept)
        yield Correction(Slip.OVERLOOKED, tuple(entries.items()), is_gap=True)


def _earlier_departures(record: Record, index: int, entry: Leaves) -> Iterator[Correction]:
    """The passes that the seating gave the leaver in the meantime never happened."""
    since = last_seen(record, entry.seat, index)
    for start in (turn.start for turn in record.turns if since <= turn.start < index):
        moved = (entry, *(without_pass(other, entry.seat) for other in record.log[start:index]))
        yield Correction(Slip.LEFT_EARLIER, tuple(enumerate(moved, start)), entry.seat)


def _keeping_found_cards(record: Record, index: int, question: Question) -> Iterator[Correction]:
    """A card that was found afterwards was no answer at the time, and is there whoever answered."""
    found = tuple(shown for shown in question.shown if shown.overlooked)
    plain = replace(question, shown=tuple(shown for shown in question.shown if not shown.overlooked))
    for correction in _question_corrections(record, index, plain):
        new = correction.entries[0][1]
        assert isinstance(new, Question)
        kept = [shown for shown in found if shown.by != new.by]
        passed = (seat for seat in new.passed if seat not in [shown.by for shown in kept])
        yield replace(
            correction, entries=((index, passed_by(replace(new, shown=(*new.shown, *kept)), passed)),)
        )


def _question_corrections(record: Record, index: int, question: Question) -> Iterator[Correction]:
    def correction(
        slip: Slip, new: Question, wrong: Seat | Card | None, right: Seat | Card | None
    ) -> Correction:
        return Correction(slip, ((index, new),), wrong, right, is_gap=right is None)

    def answered(old: Shown | None, new: Shown) -> Question:
        shown = tuple(new if other is old else other for other in question.shown)
        return replace(question, shown=shown or (new,))

    def answerers(old: Shown | None, versions: dict[Seat, Question]) -> Iterator[Correction]:
        wrong = old.by if old else None
        yield from (correction(Slip.ANSWERER, new, wrong, seat) for seat, new in versions.items())
        # Who passed follows from who answered, so that is unknown too.
        yield correction(
            Slip.ANSWERER,
            replace(answered(old, _given_by(record, question, old, None)), passed=()),
            wrong,
            None,
        )

    for shown in question.shown:
        for card in (*question.cards, None) if shown.card else ():
            if card != shown.card:
                new = answered(shown, replace(shown, card=card))
                yield replace(correction(Slip.SHOWN_CARD, new, shown.card, card), by=shown.by)
    order = record.answer_order(question.by)
    if record.rules.answers == "everyone" or len(question.shown) > 1:
        for shown in question.shown:
            versions = {seat: _traded(question, shown.by, seat) for seat in question.passed}
            yield from answerers(shown, versions | _unanswered(record, question, shown))
        askers = {seat: _traded(question, question.by, seat) for seat in order}
    else:
        answer = question.shown[0] if question.shown else None
        yield from answerers(answer, _other_answerers(record, question))
        askers = {
            seat: _reseated(record, question, seat, answer)
            for seat in order
            if not answer or seat != answer.by
        }
    if not _shown_to_me(record, question):
        yield from (correction(Slip.ASKER, new, question.by, seat) for seat, new in askers.items())


def _given_by(record: Record, question: Question, answer: Shown | None, seat: Seat | None) -> Shown:
    """I saw another's card only if it was I who asked."""
    answer = answer or Shown(seat)
    return replace(answer, by=seat, card=answer.card if question.by == record.me else None)


def _shown_to_me(record: Record, question: Question) -> bool:
    return question.by == record.me and any(shown.card for shown in question.shown)


def _other_answerers(record: Record, question: Question) -> dict[Seat, Question]:
    """By who answered. The asker's own seat stands for nobody."""
    answer = question.shown[0] if question.shown else Shown(question.by)
    versions = {
        seat: _reseated(record, question, question.by, _given_by(record, question, answer, seat))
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
    if answer and answer.by is None:
        return ()
    return order[: order.index(answer.by)] if answer and answer.by in order else order


def _excused(record: Record, question: Question) -> set[Seat]:
    """The seats that the question went by without a pass."""
    return set(_before(record, question.by, next(iter(question.shown), None))).difference(question.passed)


def _traded(question: Question, one: Seat | None, other: Seat) -> Question:
    if one is None:
        first = next(shown for shown in question.shown if shown.by is None)
        named = tuple(replace(shown, by=other) if shown is first else shown for shown in question.shown)
        return replace(question, passed=tuple(seat for seat in question.passed if seat != other), shown=named)
    trade: dict[Seat | None, Seat] = {one: other, other: one}
    return replace(
        question,
        by=trade.get(question.by, question.by),
        passed=tuple(trade.get(seat, seat) for seat in question.passed),
        shown=tuple(replace(shown, by=trade.get(shown.by, shown.by)) for shown in question.shown),
    )


def _card_corrections(record: Record, index: int, entry: Entry) -> Iterator[Correction]:
    for card in entry.cards:
        if isinstance(entry, Question | Leaves):
            missed = _renamed_or_missed(entry, card, None)
            yield Correction(Slip.NAMED_CARD, ((index, missed),), card, is_gap=True)
        for other in record.deck[record.category_of[card]]:
            if other not in entry.cards:
                yield Correction(Slip.NAMED_CARD, ((index, _renamed(entry, card, other)),), card, other)


def _renamed(entry: Entry, wrong: Card, right: Card) -> Entry:
    if isinstance(entry, Question | Leaves):
        return _renamed_or_missed(entry, wrong, right)
    if isinstance(entry, Accusation):
        return replace(entry, cards=tuple(right if card == wrong else card for card in entry.cards))
    return replace(entry, card=right)


def _renamed_or_missed(entry: Question | Leaves, wrong: Card, right: Card | None) -> Entry:
    if isinstance(entry, Leaves):
        to = tuple(replace(one, card=right) if one.card == wrong else one for one in entry.to)
        return replace(entry, to=to)
    cards = (right if card == wrong else card for card in entry.cards)
    shown = tuple(replace(one, card=right) if one.card == wrong else one for one in entry.shown)
    return replace(entry, cards=tuple(card for card in cards if card is not None), shown=shown)
