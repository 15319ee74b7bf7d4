"""Opponents with human habits. The strangers were kept out of the tuning."""

from collections.abc import Callable, Sequence
from math import prod
from random import Random

from assistant.deduction import solve
from assistant.record import CASE_FILE, Card, Question, Record, Seat

from .opponents import Logic, Paper, questions_by
from .table import DECK, Cards


class Relative(Logic):
    """Names its own cards and repeats itself as players in published games do. Every room is in its reach."""

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self.deduces, self.has_pet, self.pet = rng.random() < 1 / 3, rng.random() < 0.4, rng.random()

    def think(self, record: Record) -> None:
        (Logic if self.deduces else Paper).think(self, record)

    def ask(self, record: Record, rooms: Sequence[Card]) -> Cards:
        return super().ask(record, DECK["room"])

    def favourites(self, record: Record, cards: Sequence[Card]) -> Sequence[Card]:
        pets = [record.hand[int(self.pet * len(record.hand))]] if self.has_pet else []
        last = [card for question in questions_by(record, record.me)[-1:] for card in question.cards]
        for urge, wanted in (0.6, pets), (0.05, record.hand), (0.12, last), (0.2, cards):
            if (found := [card for card in cards if card in wanted]) and self.rng.random() < urge:
                return found
        return super().favourites(record, cards)


class Child(Paper):
    """Has pet cards that it names whatever it knows, and shows any card."""

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self.pets = [rng.choice(cards) for cards in DECK.values()]

    def favourites(self, record: Record, cards: Sequence[Card]) -> Sequence[Card]:
        pets = [card for card in cards if card in self.pets]
        return pets if pets and self.rng.random() < 0.4 else super().favourites(record, cards)

    def show(self, record: Record, asker: Seat, held: Sequence[Card]) -> Card:
        return self.rng.choice(held)


class Clerk(Logic):
    """Works down the sheet from the top, and shows the topmost card."""

    def favourites(self, record: Record, cards: Sequence[Card]) -> Sequence[Card]:
        return [card for card in self.open if card in cards][:1]

    def show(self, record: Record, asker: Seat, held: Sequence[Card]) -> Card:
        return held[0]


class Sniper(Logic):
    """Asks about one open card at a time, and fills the question with cards that nobody can show."""

    def ask(self, record: Record, rooms: Sequence[Card]) -> Cards:
        doubtful = [card for card in self.open if len(self.possible[card]) > 1]
        targets = [card for card in doubtful if card in rooms or card not in DECK["room"]]
        self.target = self.rng.choice(targets or doubtful)
        return super().ask(record, rooms)

    def favourites(self, record: Record, cards: Sequence[Card]) -> Sequence[Card]:
        if self.target in cards:
            return [self.target]
        blanks = [card for card in cards if card in record.hand or card in record.face_up]
        return blanks or super().favourites(record, cards)


class Copycat(Logic):
    """Often borrows a card from the question just asked, unless it has seen that card."""

    def favourites(self, record: Record, cards: Sequence[Card]) -> Sequence[Card]:
        last = [card for entry in record.log[-1:] if isinstance(entry, Question) for card in entry.cards]
        echoes = [card for card in cards if card in last and (card in self.open or card in record.hand)]
        return echoes if echoes and self.rng.random() < 0.6 else super().favourites(record, cards)


class Gambler(Logic):
    """Asks about the likeliest cards, and accuses as soon as it has an even chance."""

    def think(self, record: Record) -> None:
        odds = solve(record).odds
        assert odds is not None
        self.odds = {card: places.get(CASE_FILE, 0.0) for card, places in odds.items()}

    def accuse(self, record: Record) -> Cards | None:
        self.think(record)
        guess = tuple(max(cards, key=self.odds.__getitem__) for cards in DECK.values())
        return guess if prod(self.odds[card] for card in guess) >= 0.5 else None

    def favourites(self, record: Record, cards: Sequence[Card]) -> Sequence[Card]:
        best = max(self.odds[card] for card in cards)
        return [card for card in cards if self.odds[card] >= 0.9 * best]


PEOPLE: dict[str, Callable[[Random], Paper]] = {
    "family": Relative,
    "strangers": lambda rng: rng.choice((Child, Clerk, Sniper, Copycat, Gambler))(rng),
}
