"""Games in which the others overlook cards, each cut where the case file first looks certain."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping
from itertools import count
from random import Random
from typing import NamedTuple

from assistant.deduction import certainties, fits
from assistant.record import CASE_FILE, FACE_UP, Card, Place, Player, Question, Record, Shown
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
    deal: Mapping[Card, Place] = {}
    hidden: Collection[Card] = ()


def games(seed: str, habits: Habits) -> Iterator[Game]:
    """Without those that turn impossible first, since the sheet reports that by itself."""
    for number in count():
        whole = play(Random(f"{seed} {number}"), habits)
        log = whole.record.log
        end = bisect_left(range(len(log) + 1), True, key=lambda end: _is_over(whole.record, end))
        record = whole.record.with_log(log[:end])
        if end <= len(log) and fits(record):
            yield whole._replace(record=record, slips=frozenset(one for one in whole.slips if one[0] < end))


def _is_over(record: Record, end: int) -> bool:
    solution = certainties(record.with_log(record.log[:end]))
    return not solution.consistent or sum(solution.place_of(card) == CASE_FILE for card in record.cards) == 3


def play(rng: Random, habits: Habits, is_one_stuck: bool = False) -> Game:
    """If `is_one_stuck`, one opponent's card is hidden all game, and nothing else is overlooked."""
    case_file = tuple(rng.choice(cards) for cards in DECK.values())
    pile = [card for cards in DECK.values() for card in cards if card not in case_file]
    rng.shuffle(pile)
    seats = rng.randint(3, 6)
    size, me = len(pile) // seats, rng.randrange(seats)
    hands = [pile[seat * size : (seat + 1) * size] for seat in range(seats)]
    record = Record(DECK, (Player("", size),) * seats, me, tuple(hands[me]), tuple(pile[seats * size :]))
    hidden = {card for card in pile if rng.random() < HIDDEN}
    if is_one_stuck:
        hidden = {rng.choice([card for card in pile[: seats * size] if card not in record.hand])}
    rate = 0 if is_one_stuck else OVERLOOKED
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
            noticed = [card for card in held if seat == me or (card not in hidden and rng.random() >= rate)]
            if noticed:
                seen[by].add(card := rng.choice(noticed))
                shown.append(Shown(seat, card if me in (by, seat) else None))
                break
            passed.append(seat)
            if held:
                slips.add((turn, seat))
        log.append(Question(by, asked, tuple(passed), tuple(shown)))
    deal: dict[Card, Place] = {card: seat for seat, hand in enumerate(hands) for card in hand}
    deal |= dict.fromkeys(case_file, CASE_FILE) | dict.fromkeys(record.face_up, FACE_UP)
    return Game(record.with_log(log), case_file, frozenset(slips), deal, hidden)
