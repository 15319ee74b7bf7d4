"""The clues that bear on a cell that is still open."""

from assistant.deduction.clues import Layout, Lot
from assistant.deduction.solver import Solution
from assistant.deduction.why.knowledge import from_entry
from assistant.deduction.why.outline import given_steps
from assistant.deduction.why.steps import Mark, Need, Premise, Rule, Size, Step, open_places
from assistant.record import CASE_FILE, FACE_DOWN, Card, Place, Record
from assistant.record.statements import statements

_MOST_CLUES = 5


def clues_on(record: Record, solution: Solution, card: Card, place: Place) -> tuple[Step, ...]:
    """The room in the place, where the card was ruled out, and the unsettled clues that name it."""
    if place not in solution.possible.get(card, ()) or solution.place_of(card) is not None:
        return ()
    clues = sorted(_unsettled(record, solution, card), key=lambda step: place not in step.places)
    return (_room_left(record, solution, card, place), *_ruled_out(record, card), *clues[:_MOST_CLUES])


def _room_left(record: Record, solution: Solution, card: Card, place: Place) -> Step:
    cards = record.deck[record.category_of[card]] if place == CASE_FILE else record.cards
    sizes = _sizes_now(record, solution, place)
    possible = [other for other in cards if place in solution.possible[other]]
    unknown = tuple(other for other in possible if solution.place_of(other) is None)
    least, most = (max(size - len(possible) + len(unknown), 0) for size in (min(sizes), max(sizes)))
    size = Size(place, most, True) if most > least else None
    return Step(Rule.ROOM_LEFT, needs=(Need(place, unknown, least),), size=size)


def _sizes_now(record: Record, solution: Solution, place: Place) -> list[int]:
    got = sum(one.place == place for entry in record.departures.values() for one in entry.to)
    if isinstance(place, int):
        return [size + got for size in solution.hand_sizes[place]]
    if place == CASE_FILE:
        return [1]
    return [record.face_down if place == FACE_DOWN else len(record.face_up) + record.unnamed_face_up + got]


def _ruled_out(record: Record, card: Card) -> list[Step]:
    layout = Layout(record)
    bit = layout.bit[card]
    known_hand = None if record.me in open_places(record) else record.me
    first: dict[Lot, Premise] = {}
    for index in range(len(record.log)):
        for given in from_entry(layout, index):
            for mark in given.marks:
                if mark.cards & bit and mark.place != known_hand:
                    first.setdefault(mark.place, Premise(given, Mark(mark.place, bit, mark.has)))
    return given_steps(layout, first.values())


def _unsettled(record: Record, solution: Solution, card: Card) -> list[Step]:
    steps: dict[object, Step] = {}
    for index, entry in enumerate(record.log):
        for stated in statements(entry, record):
            places = tuple(stated.places)
            if (record.gone() - record.gone(index)).intersection(places):
                continue  # What a leaver showed can't be read off where the cards lie now.
            left = tuple(other for other in stated.cards if not solution.possible[other].isdisjoint(places))
            if stated.claim == "not_all" and card in left and left == stated.cards:
                steps.setdefault(left, Step(Rule.WRONG_ACCUSATION, (), places, left, entries=(index,)))
            elif stated.claim == "some" and card in left and set(map(solution.place_of, left)) == {None}:
                who = places if stated.source == "answered" else ()
                steps.setdefault((places, left), Step(Rule.STILL_ONE_OF, (), who, left, entries=(index,)))
    return list(steps.values())
