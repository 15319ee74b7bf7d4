"""The opponents that play like programs, and are marked as computers."""

from collections.abc import Sequence
from itertools import product
from random import Random

import numpy as np

from assistant.deduction import certainties, solve_and_draw
from assistant.record import CASE_FILE, Card, Question, Record, Seat

from .table import DECK, Cards


def questions_by(record: Record, seat: Seat | None) -> list[Question]:
    return [entry for entry in record.log if isinstance(entry, Question) and entry.by == seat]


class Paper:
    """Crosses off the cards it sees, and asks about the rest."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.open: list[Card] = []

    def think(self, record: Record) -> None:
        crossed = {*record.hand, *record.face_up}
        for question in questions_by(record, record.me):
            crossed.update(shown.card for shown in question.shown if shown.card)
            if not question.shown:
                for found in set(question.cards) - {*record.hand, *record.face_up}:
                    crossed.update(set(DECK[record.category_of[found]]) - {found})
        self.open = [card for card in record.cards if card not in crossed]

    def accuse(self, record: Record) -> Cards | None:
        self.think(record)
        return tuple(self.open) if len(self.open) == len(DECK) else None

    def ask(self, record: Record, rooms: Sequence[Card]) -> Cards:
        reach = [rooms if name == "room" else cards for name, cards in DECK.items()]
        return tuple(self.rng.choice(self.favourites(record, cards) or cards) for cards in reach)

    def favourites(self, record: Record, cards: Sequence[Card]) -> Sequence[Card]:
        """Those to pick among, of the cards of one category that are in reach."""
        return [card for card in cards if card in self.open]

    def show(self, record: Record, asker: Seat, held: Sequence[Card]) -> Card:
        def shown_to(*seats: Seat) -> list[Card]:
            questions = [question for seat in seats for question in questions_by(record, seat)]
            return [card for card in held if any(s.card == card for q in questions for s in q.shown)]

        return self.rng.choice(shown_to(asker) or shown_to(*record.seats) or held)


class Logic(Paper):
    """Deduces completely, and asks at random among what may be in the case file."""

    def think(self, record: Record) -> None:
        self.possible = certainties(record).possible
        self.open = [card for card in record.cards if CASE_FILE in self.possible[card]]


class Focus(Logic):
    """Asks about the unplaced card with the fewest possible owners."""

    def favourites(self, record: Record, cards: Sequence[Card]) -> Sequence[Card]:
        category = DECK[record.category_of[cards[0]]]
        solved = sum(card in self.open for card in category) == 1
        owners = {c: len(self.possible[c] - {CASE_FILE}) for c in cards if len(self.possible[c]) > 1}
        if solved or not owners:
            return [card for card in cards if card in record.hand or card in self.open]
        return [card for card, count in owners.items() if count == min(owners.values())]


class Bluff(Focus):
    """Names one of its own cards in a category 30% of the time."""

    def favourites(self, record: Record, cards: Sequence[Card]) -> Sequence[Card]:
        own = [card for card in cards if card in record.hand]
        return own if own and self.rng.random() < 0.3 else super().favourites(record, cards)


class Seeker(Logic):
    """Asks for the most information on the case file."""

    def ask(self, record: Record, rooms: Sequence[Card]) -> Cards:
        assert record.me is not None
        rng = np.random.default_rng(self.rng.getrandbits(32))
        _, deals = solve_and_draw(record, 1500, rng)
        assert deals is not None
        where = deals.where.T
        in_file = where == deals.places.index(CASE_FILE)
        files = np.unique((1 << np.arange(len(where))) @ in_file, return_inverse=True)[1]
        order = record.answer_order(record.me)
        turn = np.array([order.index(place) if place in order else len(order) for place in deals.places])
        # Of the cards asked, the one with the lowest number is shown.
        numbers = turn[where] * len(where) + rng.permutation(len(where))[:, None]
        number = dict(zip(record.cards, numbers.clip(max=len(order) * len(where)), strict=True))

        def information(cards: Cards) -> float:
            answers = np.minimum.reduce([number[card] for card in cards])
            return _entropy(answers) - _entropy(answers * (files.max() + 1) + files)

        return max(product(DECK["suspect"], DECK["weapon"], rooms), key=information)


def _entropy(values: np.typing.NDArray[np.intp]) -> float:
    counts = np.bincount(values)
    shares = counts[counts > 0] / len(values)
    return float(-shares @ np.log2(shares))


PROGRAMS = {kind.__name__.lower(): kind for kind in (Focus, Logic, Paper, Bluff, Seeker)}
