"""What each kind of entry states about the deal. The solver, the reasons, advice and sheet all ask here."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias, assert_never

from assistant.record import model
from assistant.record.model import CASE_FILE, FACE_DOWN, Card, Entry, Place, Record

# How it came to be known. Each is put in words by the `Rule` of the same name.
Source: TypeAlias = Literal[
    "passed", "shown", "answered", "holds", "lacks", "unclaimed", "cleared", "peeked",
    "right_accusation", "wrong_accusation", "someone_showed", "someone_answered", "left",
]  # fmt: skip


class Statement(NamedTuple):
    """`claim` is how many of the cards lie in any of the places, once the entry's turn is over."""

    source: Source
    claim: Literal["all", "none", "some", "not_all"]
    cards: tuple[Card, ...]
    places: Sequence[Place]
    position: int | None = None  # In the face-down pile.


def statements(entry: Entry, record: Record) -> Iterator[Statement]:
    """Only the record's set-up is read, so `places` may have seats that have left, and hold nothing."""
    if entry.ignored:
        return
    match entry:
        case model.Question():
            if entry.passed:
                yield Statement("passed", "none", entry.cards, entry.passed)
            for shown in entry.shown:
                yield _answer(entry, shown, record)
        case model.Holds():
            yield Statement("holds", "all", entry.cards, (entry.seat,))
        case model.Lacks():
            yield Statement("lacks", "none", entry.cards, (entry.seat,))
        case model.Unclaimed():
            yield Statement("unclaimed", "none", entry.cards, record.seats)
        case model.Cleared():
            yield Statement("cleared", "none", entry.cards, (CASE_FILE,))
        case model.Peek():
            yield Statement("peeked", "all", entry.cards, (FACE_DOWN,), entry.position)
        case model.Accusation(correct=True):
            yield Statement("right_accusation", "all", entry.cards, (CASE_FILE,))
        case model.Accusation():
            yield Statement("wrong_accusation", "not_all", entry.cards, (CASE_FILE,))
        case model.Leaves():
            for handed in entry.to:
                if handed.card is not None:
                    yield Statement("left", "all", (handed.card,), (handed.place,))
        case _:
            assert_never(entry)


def cards_meant(record: Record, question: model.Question) -> tuple[Card, ...]:
    """Those that it names, and those that a missed one could be."""
    cards = question.cards
    for category in record.missed(question):
        cards += record.deck[category]
    return cards


def _answer(question: model.Question, shown: model.Shown, record: Record) -> Statement:
    if shown.by is None:
        others = (question.by, record.me, *question.passed)
        seats = tuple(seat for seat in record.seats if seat not in others)
    else:
        seats = (shown.by,)
    if shown.card is not None:
        return Statement("someone_showed" if shown.by is None else "shown", "all", (shown.card,), seats)
    cards = cards_meant(record, question)
    return Statement("someone_answered" if shown.by is None else "answered", "some", cards, seats)
