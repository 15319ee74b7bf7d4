"""What each kind of entry states about the deal. The solver, the reasons, advice and sheet all ask here."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias, assert_never

from assistant.record import model
from assistant.record.model import CASE_FILE, FACE_DOWN, Card, Entry, Place

# How it came to be known. Each is put in words by the `Rule` of the same name.
Source: TypeAlias = Literal[
    "passed", "shown", "answered", "holds", "lacks", "unclaimed", "cleared", "peeked",
    "right_accusation", "wrong_accusation",
]  # fmt: skip


class Statement(NamedTuple):
    """`claim` is how many of the cards lie in the places. So far only "none" has several places."""

    source: Source
    claim: Literal["all", "none", "some", "not_all"]
    cards: tuple[Card, ...]
    places: Sequence[Place]
    position: int | None = None  # In the face-down pile.


def statements(entry: Entry, seats: range) -> Iterator[Statement]:
    if entry.ignored:
        return
    match entry:
        case model.Question():
            if entry.passed:
                yield Statement("passed", "none", entry.cards, entry.passed)
            for shown in entry.shown:
                if shown.card is None:
                    yield Statement("answered", "some", entry.cards, (shown.by,))
                else:
                    yield Statement("shown", "all", (shown.card,), (shown.by,))
        case model.Holds():
            yield Statement("holds", "all", entry.cards, (entry.seat,))
        case model.Lacks():
            yield Statement("lacks", "none", entry.cards, (entry.seat,))
        case model.Unclaimed():
            yield Statement("unclaimed", "none", entry.cards, seats)
        case model.Cleared():
            yield Statement("cleared", "none", entry.cards, (CASE_FILE,))
        case model.Peek():
            yield Statement("peeked", "all", entry.cards, (FACE_DOWN,), entry.position)
        case model.Accusation(correct=True):
            yield Statement("right_accusation", "all", entry.cards, (CASE_FILE,))
        case model.Accusation():
            yield Statement("wrong_accusation", "not_all", entry.cards, (CASE_FILE,))
        case _:
            assert_never(entry)
