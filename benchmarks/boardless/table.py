"""Plays one game without a board: three random rooms are in reach, and a seat may accuse from anywhere."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from assistant.record import (
    CASE_FILE,
    FACE_UP,
    Accusation,
    Card,
    Entry,
    Place,
    Player,
    Question,
    Record,
    Seat,
    Shown,
)
from assistant.record.editions import editions

DECK = editions()["2012"].deck
ROOMS_IN_REACH = 3
MOST_TURNS = 300

Cards = tuple[Card, ...]


class Strategy(Protocol):
    def accuse(self, record: Record) -> Cards | None:
        """Called before the seat's question, and again after it."""

    def ask(self, record: Record, rooms: Sequence[Card]) -> Cards: ...

    def show(self, record: Record, asker: Seat, held: Sequence[Card]) -> Card: ...


@dataclass(frozen=True)
class Game:
    deal: Mapping[Card, Place]
    winner: Seat | None
    records: Sequence[Record]


def play(
    makers: Sequence[Callable[[Random], Strategy]], seed: str, watched: Seat, computers: bool = False
) -> Game:
    """The game stops early if the watched seat is out. A seed fixes the deal and the rooms, whoever plays."""
    dice = Random(seed)
    strategies = [make(Random(f"{seed} {seat}")) for seat, make in enumerate(makers)]
    deal, records = _deal(len(makers), dice, computers)
    for turn in range(MOST_TURNS):
        seat = turn % len(makers)
        rooms = dice.sample(DECK["room"], ROOMS_IN_REACH)
        if seat in records[seat].out:
            continue
        strategy = strategies[seat]
        if not (guess := strategy.accuse(records[seat])):
            question = _answer(seat, strategy.ask(records[seat], rooms), strategies, records)
            records = [_heard(record, _as_seen_by(record.me, question)) for record in records]
            guess = strategy.accuse(records[seat])
        if guess:
            correct = all(deal[card] == CASE_FILE for card in guess)
            records = [_heard(record, Accusation(seat, guess, correct)) for record in records]
            if correct or seat == watched:
                return Game(deal, seat if correct else None, records)
    return Game(deal, None, records)


def _deal(seats: int, dice: Random, computers: bool) -> tuple[dict[Card, Place], list[Record]]:
    deal: dict[Card, Place] = {dice.choice(cards): CASE_FILE for cards in DECK.values()}
    pile = [card for cards in DECK.values() for card in cards if card not in deal]
    dice.shuffle(pile)
    size = len(pile) // seats
    for index, card in enumerate(pile):
        deal[card] = index // size if index < size * seats else FACE_UP

    def cards_in(place: Place) -> Cards:
        return tuple(card for card in pile if deal[card] == place)

    players = (Player("", size, computer=computers),) * seats
    return deal, [Record(DECK, players, seat, cards_in(seat), cards_in(FACE_UP)) for seat in range(seats)]


def _answer(asker: Seat, cards: Cards, strategies: Sequence[Strategy], records: Sequence[Record]) -> Question:
    order = records[asker].answer_order(asker)
    for count, seat in enumerate(order):
        if held := [card for card in cards if card in records[seat].hand]:
            shown = Shown(seat, strategies[seat].show(records[seat], asker, held))
            return Question(asker, cards, order[:count], (shown,))
    return Question(asker, cards, order)


def _as_seen_by(seat: Seat | None, question: Question) -> Question:
    shown = tuple(item if seat in (question.by, item.by) else Shown(item.by) for item in question.shown)
    return Question(question.by, question.cards, question.passed, shown)


def _heard(record: Record, entry: Entry) -> Record:
    return record.with_log([*record.log, entry])
