"""The coach's sheet as rows and standings. They are drawn from the marks alone, so they give nothing away."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Card, Record, Seat
from assistant.record.statements import statements
from assistant.sheet.coach.marks import CellAt, MarkedSheet, clerical
from assistant.sheet.notes import mark_key
from assistant.sheet.rows import Cell, CellState, Row, Standing, columns
from assistant.sheet.seen import seen_only, who_has_seen

_STATES: dict[bool | None, CellState] = {True: "has", False: "lacks", None: "open"}


@dataclass(frozen=True)
class Coaching:
    has_step: bool  # The one thing that the solver says unasked, and only to those who want the sign.
    has_misfit: bool
    deal: int


def deal_of(record: Record) -> int:
    """Marks that wait on a phone are for this hand and seating, and not for the next game's."""
    seating = [mark_key(record, seat) for seat in record.seats]
    return zlib.crc32(repr((sorted(record.hand), seating)).encode())


def marked_rows(sheet: MarkedSheet) -> dict[Card, Row]:
    """A cell's state is the app's own mark. The player's are in `shown_marks`."""
    record, letters = sheet.record, _letters(sheet)
    viewers, seen, places = who_has_seen(record), seen_only(record), columns(record)
    before = clerical(record.with_log(record.log[: record.turns[-1].start])) if record.log else sheet.given

    def cell(at: CellAt) -> Cell:
        given = sheet.given.get(at)
        return Cell(
            at.place,
            _STATES[given],
            "",
            0,
            letters.get(at, ""),
            given is not None and before.get(at) is not given,
            at.place in viewers.get(at.card, ()),
            record.peeked.get(at.card) if at.place == FACE_DOWN else None,
        )

    return {
        card: Row(
            card,
            FACE_UP if seen.place_of(card) == FACE_UP else sheet.place_of(card),
            sheet.says.get(CellAt(card, CASE_FILE)) is False,
            tuple(cell(CellAt(card, place)) for place in places),
        )
        for card in record.cards
    }


def shown_marks(sheet: MarkedSheet) -> dict[Card, dict[str, str]]:
    """As in `Notes`, and also "implied" for a tick's crosses, and "twice" for ticks that can't both be."""
    twice = dict.fromkeys(sheet.at_odds.intersection(sheet.ticks), "twice")
    marks: dict[Card, dict[str, str]] = {}
    for (card, place), mark in {**dict.fromkeys(sheet.implied, "implied"), **sheet.own, **twice}.items():
        marks.setdefault(card, {})[mark_key(sheet.record, place)] = mark
    return marks


def marked_standings(sheet: MarkedSheet) -> list[Standing]:
    return [
        Standing(
            category,
            sum(sheet.says.get(CellAt(card, CASE_FILE)) is not False for card in cards),
            sheet.answer(category),
            None,
        )
        for category, cards in sheet.record.deck.items()
    ]


def _letters(sheet: MarkedSheet) -> dict[CellAt, str]:
    """A letter stays on crossed cells, since taking it off is the deduction. A tick among them removes it."""
    record = sheet.record
    letters: dict[CellAt, str] = {}
    for seat in record.seats:
        clues = [
            cells for cells in dict.fromkeys(_answers(record, seat)) if not any(map(sheet.given.get, cells))
        ]
        for letter, cells in zip(ascii_lowercase, clues, strict=False):
            for cell in () if any(map(sheet.says.get, cells)) else cells:
                letters[cell] = letters.get(cell, "") + letter
    return letters


def _answers(record: Record, seat: Seat) -> Iterator[frozenset[CellAt]]:
    for entry in () if seat in record.gone() else record.log:
        for stated in statements(entry, record):
            if stated.claim == "some" and stated.places == (seat,):
                yield frozenset(CellAt(card, seat) for card in stated.cards)
