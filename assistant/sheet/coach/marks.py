"""The coach's sheet: what the log states outright, what the player has marked, and the two laid out as rows.

Nothing here deduces, so nothing here can give an answer away.
"""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Card, Place, Record
from assistant.record.statements import statements
from assistant.sheet.notes import Notes, mark_key
from assistant.sheet.rows import Cell, CellState, Clue, Row, columns, letters_of, unseen_answers
from assistant.sheet.seen import handed_on, seen_as_doubted, seen_only, who_has_seen
from assistant.sheet.tiles import Known

CLAIMS = {"yes": True, "no": False}
_STATES: dict[bool | None, CellState] = {True: "has", False: "lacks", None: "open"}


class CellAt(NamedTuple):
    card: Card
    place: Place


# Hashable, so that a hint can be a job. Each mark is "yes", "no" or "maybe".
OwnMarks: TypeAlias = frozenset[tuple[CellAt, str]]


@dataclass(frozen=True)
class MarkedSheet:
    record: Record
    marks: OwnMarks

    @cached_property
    def given(self) -> Mapping[CellAt, bool]:
        return clerical(self.record)

    @cached_property
    def own(self) -> Mapping[CellAt, str]:
        """In the sheet's order, without those that the log has since made needless."""
        marks = dict(self.marks)
        return {
            cell: marks[cell]
            for cell in cells_of(self.record)
            if cell in marks and (cell not in self.given or CLAIMS.get(marks[cell]) is (not self.given[cell]))
        }

    @cached_property
    def ticks(self) -> list[CellAt]:
        return [cell for cell, mark in self.own.items() if mark == "yes" and cell not in self.given]

    @cached_property
    def implied(self) -> frozenset[CellAt]:
        """The crosses that come with my ticks, and go when they do."""
        rivals = (rival for tick in self.ticks for rival in _rivals(self.record, tick))
        return frozenset(cell for cell in rivals if cell not in self.given and cell not in self.own)

    @cached_property
    def at_odds(self) -> frozenset[CellAt]:
        """My marks that go against the log's, or against each other, for anyone to see."""
        doubled = (tick for tick in self.ticks if not set(self.ticks).isdisjoint(_rivals(self.record, tick)))
        return frozenset((*doubled, *(cell for cell in self.own if cell in self.given)))

    @cached_property
    def misfit(self) -> Card | None:
        """Where my marks plainly can't be true: at odds, or crossing out a whole row or kind."""
        rows = ([CellAt(card, place) for place in columns(self.record)] for card in self.record.cards)
        kinds = ([CellAt(card, CASE_FILE) for card in kind] for kind in self.record.deck.values())
        crossed = (one for one in (*rows, *kinds) if all(self.says.get(cell) is False for cell in one))
        suspect = self.at_odds.union(*crossed)
        return next(
            (cell.card for cell in (*self.own, *sorted(self.implied, key=str)) if cell in suspect), None
        )

    @cached_property
    def says(self) -> Mapping[CellAt, bool]:
        """Every tick and cross on the sheet, right or wrong."""
        claimed = {cell: CLAIMS[mark] for cell, mark in self.own.items() if mark in CLAIMS}
        return {**dict.fromkeys(self.implied, False), **claimed, **self.given}

    @cached_property
    def known(self) -> Known:
        """A clue keeps its crossed cards, since taking them off is the deduction. A tick ends it."""
        record, seen, places = self.record, seen_only(self.record), columns(self.record)
        clues: dict[tuple[Place, frozenset[Card]], Clue] = {}
        for clue in unseen_answers(record):
            if not any(self.says.get(CellAt(card, clue.seat)) for card in clue.cards):
                clues.setdefault((clue.seat, frozenset(clue.cards)), clue)
        found = {
            card: FACE_UP if seen.place_of(card) == FACE_UP else self.place_of(card) for card in record.cards
        }
        return Known(
            {
                card: frozenset(place for place in places if self.says.get(CellAt(card, place)) is not False)
                for card in record.cards
            },
            {card: place for card, place in found.items() if place is not None},
            tuple(clues.values()),
        )

    def forces(self, tick: CellAt) -> bool:
        """Whether the other marks, right or wrong, leave only this cell of a row, a kind or a clue."""
        if self.misfit is not None or tick not in self.ticks:
            return False
        rest = MarkedSheet(self.record, self.marks - {(tick, "yes")})
        groups = (
            {CellAt(tick.card, place) for place in columns(self.record)},
            *({CellAt(card, CASE_FILE) for card in kind} for kind in self.record.deck.values()),
            *({CellAt(card, clue.seat) for card in clue.cards} for clue in rest.known.clues),
        )
        crossed = {cell for cell, has in rest.says.items() if not has}
        return any(cells - crossed == {tick} for cells in groups)

    def place_of(self, card: Card) -> Place | None:
        ticked = [place for place in columns(self.record) if self.says.get(CellAt(card, place))]
        return ticked[0] if len(ticked) == 1 else None

    def answer(self, category: str) -> Card | None:
        """The one card of its kind that is ticked in the case file."""
        ticked = [card for card in self.record.deck[category] if self.says.get(CellAt(card, CASE_FILE))]
        return ticked[0] if len(ticked) == 1 else None

    @property
    def accusation(self) -> tuple[Card, ...] | None:
        """None until a card of each kind is ticked."""
        cards = tuple(card for card in map(self.answer, self.record.deck) if card is not None)
        return cards if len(cards) == len(self.record.deck) else None


@dataclass(frozen=True)
class Coaching:
    has_step: bool  # The one thing that the solver says unasked, and only to those who want the sign.
    has_misfit: bool
    deal: int


def cells_of(record: Record) -> Iterator[CellAt]:
    places = columns(record)
    return (CellAt(card, place) for card in record.cards for place in places)


def own_marks(record: Record, notes: Notes, before: int | None = None) -> OwnMarks:
    """Those whose card and column are still on the sheet, made while the log had under `before` turns."""
    places = {mark_key(record, place): place for place in columns(record)}
    return frozenset(
        (CellAt(card, places[key]), mark)
        for card, row in notes.marks.items()
        for key, mark in row.items()
        if mark and key in places and card in record.category_of and card not in record.face_up
        if before is None or notes.marked_at.get(card, {}).get(key, -1) < before
    )


def clerical(record: Record) -> dict[CellAt, bool]:
    """My hand, the cards seen and the passes. A row with one cell left stays open: that takes thought."""
    seen, places = seen_as_doubted(record), columns(record)
    empty = {seat for seat in record.seats if not record.players[seat].sizes[-1]}
    left = dict.fromkeys(record.cards, frozenset(places) - empty)
    for index, entry in enumerate(record.log):
        if leaves := record.departures.get(index):
            left = {card: handed_on(possible, leaves) for card, possible in left.items()}
        for stated in statements(entry, record):
            for card in stated.cards if stated.claim in ("none", "all") else ():
                if stated.claim == "none":
                    left[card] = left[card].difference(stated.places)
                elif stated.source == "left":
                    left[card] = frozenset(stated.places)
    given = {}
    for cell in cells_of(record):
        if seen.place_of(cell.card) == cell.place:
            given[cell] = True
        elif cell.place not in seen.possible[cell.card] or cell.place not in left[cell.card]:
            given[cell] = False
    ticks = [cell for cell, has in given.items() if has and cell.place == CASE_FILE]
    return {rival: False for tick in ticks for rival in _rivals(record, tick)} | given


def deal_of(record: Record) -> int:
    """Marks that wait on a phone are for this hand and seating, and not for the next game's."""
    seating = [mark_key(record, seat) for seat in record.seats]
    return zlib.crc32(repr((sorted(record.hand), seating)).encode())


def marked_rows(sheet: MarkedSheet, earlier: MarkedSheet) -> dict[Card, Row]:
    """A cell's state is the app's own mark. The player's are in `shown_marks`."""
    record, letters = sheet.record, letters_of(sheet.known.clues)
    viewers, places = who_has_seen(record), columns(record)

    def cell(at: CellAt) -> Cell:
        given = sheet.given.get(at)
        return Cell(
            at.place,
            _STATES[given],
            "",
            0,
            letters.get((at.place, at.card), ""),
            given is not None and earlier.given.get(at) is not given,
            at.place in viewers.get(at.card, ()),
            record.peeked.get(at.card) if at.place == FACE_DOWN else None,
        )

    return {
        card: Row(
            card,
            sheet.known.places.get(card),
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


def _rivals(record: Record, tick: CellAt) -> Iterator[CellAt]:
    """The cells that a tick rules out at a glance: the rest of its row, and its kind in the case file."""
    yield from (CellAt(tick.card, place) for place in columns(record) if place != tick.place)
    if tick.place == CASE_FILE:
        kind = record.deck[record.category_of[tick.card]]
        yield from (CellAt(card, CASE_FILE) for card in kind if card != tick.card)
