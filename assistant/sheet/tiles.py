"""What is known of each card, by the solver or by the player's own marks, laid out as tiles."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from assistant.deduction import Solution
from assistant.record import CASE_FILE, Card, Place, Record, Seat
from assistant.sheet.rows import Clue, open_clues


class Known(NamedTuple):
    """With the coach, a card can have one place left and still not be placed."""

    possible: Mapping[Card, frozenset[Place]]
    places: Mapping[Card, Place]
    clues: tuple[Clue, ...] = ()

    def held_by(self, seat: Seat) -> list[Card]:
        return [card for card, place in self.places.items() if place == seat]

    def answer(self, cards: Collection[Card]) -> Card | None:
        found = [card for card in cards if self.places.get(card) == CASE_FILE]
        return found[0] if len(found) == 1 else None


class Tile(NamedTuple):
    card: Card
    state: Literal["open", "answer", "placed", "cleared"]
    place: Place | None
    flag: Literal["new", "doubt"] | None


class TileGroup(NamedTuple):
    category: str
    left: int
    answer: Card | None
    tiles: list[Tile]

    @property
    def least_left(self) -> int:
        """If every card in doubt lies where it was seen."""
        return sum(one.state in ("open", "answer") for one in self.tiles)


def known_from(solution: Solution, record: Record | None = None) -> Known:
    """With a record, it has that record's open clues too."""
    places = {card: next(iter(own)) for card, own in solution.possible.items() if len(own) == 1}
    return Known(solution.possible, places, open_clues(record, solution) if record else ())


def tiles_of(
    record: Record, known: Known, new: Collection[Card], doubted: Mapping[Card, Place]
) -> list[TileGroup]:
    def tile(card: Card) -> Tile:
        place = doubted.get(card, known.places.get(card))
        flag: Literal["new", "doubt"] | None = "doubt" if card in doubted else "new" if card in new else None
        if place == CASE_FILE:
            # During a clash, an answer's tile says in words that it is in doubt.
            return Tile(card, "answer", place, None if card in doubted else flag)
        if place is not None:
            return Tile(card, "placed", place, flag)
        return Tile(card, "open" if CASE_FILE in known.possible[card] else "cleared", None, flag)

    def is_left(one: Tile) -> bool:
        """A card in doubt may still be the answer, so "1 left" mustn't point at another."""
        is_possible = one.flag == "doubt" and CASE_FILE in known.possible[one.card]
        return is_possible or one.state in ("open", "answer")

    groups = {category: [tile(card) for card in cards] for category, cards in record.deck.items()}
    return [
        TileGroup(
            category,
            sum(map(is_left, tiles)),
            known.answer(record.deck[category]),
            tiles,
        )
        for category, tiles in groups.items()
    ]
