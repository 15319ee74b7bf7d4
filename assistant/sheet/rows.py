"""A solution laid out as the grid: cards against places, the clues that are open, and odds in words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from string import ascii_letters
from typing import Literal, NamedTuple

from assistant.deduction import Solution
from assistant.language import Message
from assistant.record import CASE_FILE, FACE_DOWN, Card, Place, Record, Seat
from assistant.record.departures import dealt_sizes
from assistant.record.statements import statements
from assistant.sheet.seen import who_has_seen

_SHADES = 8
CellState = Literal["has", "lacks", "open"]


class Cell(NamedTuple):
    """Few differ, so each is drawn only once."""

    place: Place
    state: CellState
    figure: str  # The odds in per cent, where they are shown.
    shade: int
    letters: str  # Cells of a column that share a letter: that player holds at least one of them.
    is_new: bool
    was_shown: bool  # The writer showed their card to this seat.
    position: int | None  # Among the face-down cards.
    is_doubted: bool = False  # I saw it there, in a turn that may be wrong.


@dataclass(frozen=True)
class Row:
    card: Card
    place: Place | None
    is_cleared: bool
    cells: tuple[Cell, ...]


class Clue(NamedTuple):
    """The seat holds at least one of the cards."""

    seat: Seat
    letter: str
    cards: tuple[Card, ...]
    entry: int


def columns(record: Record) -> list[Place]:
    places: list[Place] = [CASE_FILE, *record.seats]
    return [*places, FACE_DOWN] if record.face_down else places


def state_of(solution: Solution, card: Card, place: Place) -> CellState:
    places = solution.possible[card]
    return "lacks" if place not in places else "has" if len(places) == 1 else "open"


def rows_of(
    record: Record, solution: Solution, before: Solution | None, with_letters: bool
) -> dict[Card, Row]:
    """`before` is an earlier solution, if there is one to compare with."""
    letters = letters_of(open_clues(record, solution)) if with_letters else {}
    viewers, positions, places = who_has_seen(record), record.peeked, columns(record)

    def cell(card: Card, place: Place) -> Cell:
        state = state_of(solution, card, place)
        chance = solution.odds[card].get(place) if solution.odds and state == "open" else None
        return Cell(
            place,
            state,
            "" if chance is None else percent_figure(chance),
            0 if chance is None else shade(chance),
            letters.get((place, card), ""),
            before is not None and state != "open" and state_of(before, card, place) != state,
            place in viewers.get(card, ()),
            positions.get(card) if place == FACE_DOWN else None,
        )

    return {
        card: Row(
            card,
            solution.place_of(card),
            CASE_FILE not in solution.possible[card],
            tuple(cell(card, place) for place in places),
        )
        for card in record.cards
    }


def open_hands(record: Record, solution: Solution) -> dict[Seat, list[int]]:
    """For each hand whose size nobody has settled, the sizes that it can have been dealt."""
    return {
        seat: sorted(solution.hand_sizes[seat] if solution.hand_sizes else sizes)
        for seat, sizes in enumerate(dealt_sizes(record))
        if len(sizes) > 1
    }


def is_solved(record: Record, solution: Solution) -> bool:
    return sum(solution.place_of(card) == CASE_FILE for card in record.cards) == len(record.deck)


def unseen_answers(record: Record) -> Iterator[Clue]:
    """A seat's answers are lettered as they came, ignored ones too, so that no letter ever changes."""
    letters = {seat: iter(ascii_letters) for seat in record.seats}
    gone = record.gone()
    for index, entry in enumerate(record.log):
        for one in statements(replace(entry, ignored=False) if entry.ignored else entry, record):
            if one.claim == "some" and len(one.places) == 1 and isinstance(seat := one.places[0], int):
                clue = Clue(seat, next(letters[seat], ""), one.cards, index)
                if not entry.ignored and seat not in gone:
                    yield clue


def open_clues(record: Record, solution: Solution) -> tuple[Clue, ...]:
    """The unseen answers that still tell something, each cut to the cards that it can have been."""
    unmet: dict[Seat, dict[frozenset[Card], Clue]] = {seat: {} for seat in record.seats}
    for seat, letter, asked, index in unseen_answers(record):
        cards = tuple(card for card in asked if seat in solution.possible[card])
        if cards and all(len(solution.possible[card]) > 1 for card in cards):
            unmet[seat].setdefault(frozenset(cards), Clue(seat, letter, cards, index))
    return tuple(
        clue
        for own in unmet.values()
        for cards, clue in own.items()
        if not any(other < cards for other in own)
    )


def letters_of(clues: Iterable[Clue]) -> Mapping[tuple[Place, Card], str]:
    letters: dict[tuple[Place, Card], str] = {}
    for seat, letter, cards, _ in clues:
        for card in cards:
            letters[seat, card] = letters.get((seat, card), "") + letter
    return letters


def percent_figure(chance: float) -> str:
    """For a chance that is neither certain nor impossible."""
    rounded = round(chance * 100)
    return "<1" if rounded < 1 else ">99" if rounded > 99 else str(rounded)


def percent(chance: float) -> Message:
    return Message("%(figure)s%%", figure=percent_figure(chance))


def in_words(chance: float) -> Message:
    if chance < 0.005:
        return Message("Very unlikely, but still possible.")
    if chance > 0.995:
        return Message("Almost certain, but not proven.")
    if 0.45 <= chance <= 0.55:
        return Message("About an even chance.")
    if chance < 0.27:
        return Message("Unlikely: about 1 chance in %(count)s.", count=round(1 / chance))
    if chance > 0.9:
        count = round(1 / (1 - chance))
        return Message("Very likely: about %(most)s chances in %(count)s.", most=count - 1, count=count)
    if chance < 0.5:
        return Message("Possible: about %(some)s chances in 10.", some=round(chance * 10))
    return Message("Likely: about %(some)s chances in 10.", some=round(chance * 10))


def shade(chance: float) -> int:
    """From 1 to `_SHADES`."""
    return min(_SHADES, 1 + int(chance * _SHADES))
