"""Games in which the others overlook cards, each cut where the case file first looks certain."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from assistant.deduction import certainties, fits
from assistant.record import CASE_FILE, Card, Player, Question, Record, Shown
from assistant.record.editions import editions

DECK = editions()["2012"].deck
OVERLOOKED, HIDDEN = 0.03, 0.01
MOST_TURNS = 64


class Habits(NamedTuple):
    """How readily a player names a card, where one that they haven't seen counts 1."""

    own: float = 0.4
    seen: float = 0.05


class Game(NamedTuple):
    record: Record
    case_file: tuple[Card, ...]
    slips: frozenset[tuple[int, int]]  # (entry, seat)


def games(seed: str, habits: Habits) -> Iterator[Game]:
    """Without those that turn impossible first, since the sheet reports that by itself."""
    for number in count():
        whole = _play(Random(f"{seed} {number}"), habits)
        log = whole.record.log
        end = bisect_left(range(len(log) + 1), True, key=lambda end: _is_over(whole.record, end))
        record = whole.record.with_log(log[:end])
        if end <= len(log) and fits(record):
            yield Game(record, whole.case_file, frozenset(slip for slip in whole.slips if slip[0] < end))


def _is_over(record: Record, end: int) -> bool:
    solution = certainties(record.with_log(record.log[:end]))
    return not solution.consistent or sum(solution.place_of(card) == CASE_FILE for card in record.cards) == 3


def _play(rng: Random, habits: Habits) -> Game:
    case_file = tuple(rng.choice(cards) for cards in DECK.values())
    pile = [card for cards in DECK.values() for card in cards if card not in case_file]
    rng.shuffle(pile)
    seats = rng.randint(3, 6)
    size, me = len(pile) // seats, rng.randrange(seats)
    hands = [pile[seat * size : (seat + 1) * size] for seat in range(seats)]
    record = Record(DECK, (Player("", size),) * seats, me, tuple(hands[me]), tuple(pile[seats * size :]))
    hidden = {card for card in pile if rng.random() < HIDDEN}
    seen = [set(record.face_up) for _ in hands]
    log, slips = [], set()
    for turn in range(MOST_TURNS):
        by = turn % seats
        liking = dict.fromkeys(seen[by], habits.seen) | dict.fromkeys(hands[by], habits.own)
        asked = tuple(
            rng.choices(cards, [liking.get(card, 1) for card in cards])[0] for cards in DECK.values()
        )
        passed, shown = [], []
        for seat in record.answer_order(by):
            held = [card for card in asked if card in hands[seat]]
            noticed = [
                card for card in held if seat == me or (card not in hidden and rng.random() >= OVERLOOKED)
            ]
            if noticed:
                seen[by].add(card := rng.choice(noticed))
                shown.append(Shown(seat, card if me in (by, seat) else None))
                break
            passed.append(seat)
            if held:
                slips.add((turn, seat))
        log.append(Question(by, asked, tuple(passed), tuple(shown)))
    return Game(record.with_log(log), case_file, frozenset(slips))
