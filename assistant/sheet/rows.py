"""A solution laid out as the sheet: cards against places, the case file so far, and odds in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Literal, NamedTuple

from assistant.deduction import Solution
from assistant.language import Message
from assistant.record import CASE_FILE, FACE_DOWN, Card, Place, Record, Seat
from assistant.record.departures import dealt_sizes
from assistant.record.statements import statements
from assistant.sheet.seen import who_has_seen

_SHADES = 8
CellState = Literal["has", "lacks", "open"]
_SMALL_TABLE = 6
# The rows that the pad's askers take under the second half, at a small table and at a large one.
_ASKER_ROWS = (3, 5)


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


@dataclass(frozen=True)
class Row:
    card: Card
    place: Place | None
    is_cleared: bool
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Standing:
    """One category of the case file."""

    category: str
    left: int
    card: Card | None  # The only one left, or the likeliest if one stands out.
    chance: float | None


class Halves(NamedTuple):
    categories: tuple[list[str], list[str]]  # No category is split. The second half may have none.
    rows: int  # Of the taller half.


def columns(record: Record) -> list[Place]:
    places: list[Place] = [CASE_FILE, *record.seats]
    return [*places, FACE_DOWN] if record.face_down else places


def state_of(solution: Solution, card: Card, place: Place) -> CellState:
    places = solution.possible[card]
    return "lacks" if place not in places else "has" if len(places) == 1 else "open"


def rows_of(
    record: Record, solution: Solution, before: Solution | None, with_letters: bool
) -> dict[Card, Row]:
    """`before` is the solution without the last turn, if there is one to compare with."""
    letters = _letters(record, solution) if with_letters else {}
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


def standings(record: Record, solution: Solution) -> list[Standing]:
    return [_standing(category, cards, solution) for category, cards in record.deck.items()]


def is_solved(record: Record, solution: Solution) -> bool:
    return sum(solution.place_of(card) == CASE_FILE for card in record.cards) == len(record.deck)


def unseen_answers(record: Record) -> dict[Seat, list[tuple[Card, ...]]]:
    """For each seat, the cards of which it has shown one."""
    answers = [one for entry in record.log for one in statements(entry, record) if one.claim == "some"]
    return {seat: [one.cards for one in answers if one.places == (seat,)] for seat in record.seats}


def halves(record: Record) -> Halves:
    categories, sizes = list(record.deck), [len(cards) for cards in record.deck.values()]
    askers = _ASKER_ROWS[len(record.players) > _SMALL_TABLE]
    cuts = range(1, len(sizes) + 1)
    rows, cut = min((max(sum(sizes[:cut]), sum(sizes[cut:]) + askers), cut) for cut in cuts)
    return Halves((categories[:cut], categories[cut:]), rows)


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


def _standing(category: str, cards: Sequence[Card], solution: Solution) -> Standing:
    if known := [card for card in cards if solution.place_of(card) == CASE_FILE]:
        return Standing(category, 1, known[0], None)
    left = [card for card in cards if CASE_FILE in solution.possible[card]]
    if not solution.odds:
        return Standing(category, len(left), None, None)
    chances = {card: solution.odds[card][CASE_FILE] for card in left}
    best = max(chances.values())
    leaders = [card for card in left if chances[card] > best - 1e-9]
    return Standing(category, len(left), leaders[0] if len(leaders) == 1 else None, best)


def _letters(record: Record, solution: Solution) -> Mapping[tuple[Place, Card], str]:
    letters: dict[tuple[Place, Card], str] = {}
    for seat, own in unseen_answers(record).items():
        for letter, cards in zip(ascii_lowercase, _open_clues(own, solution, seat), strict=False):
            for card in cards:
                letters[seat, card] = letters.get((seat, card), "") + letter
    return letters


def _open_clues(answers: list[tuple[Card, ...]], solution: Solution, seat: Seat) -> list[frozenset[Card]]:
    """The seat's unseen answers that still tell something, each cut to the cards that it can have been."""
    clues = dict.fromkeys(
        frozenset(card for card in cards if seat in solution.possible[card]) for cards in answers
    )
    unmet = [cards for cards in clues if all(solution.place_of(card) != seat for card in cards)]
    return [cards for cards in unmet if not any(other < cards for other in unmet)]
