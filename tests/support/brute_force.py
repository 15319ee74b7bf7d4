"""Lists every deal that fits a small record, straight from the format's wording. Shares no solver code."""

import random
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, product

from assistant.record import (
    CASE_FILE,
    FACE_DOWN,
    FACE_UP,
    Accusation,
    Cleared,
    Holds,
    Lacks,
    Peek,
    Player,
    Question,
    Record,
    Shown,
    Unclaimed,
)


def fitting_deals(record):
    """Each is a dict from card to place."""
    log = [entry for entry in record.log if not entry.ignored]
    peeks = [entry for entry in log if isinstance(entry, Peek)]
    if any((a.position == b.position) != (a.card == b.card) for a, b in combinations(peeks, 2)):
        return []
    return [deal for deal in all_deals(record) if all(is_true(entry, deal) for entry in log)]


def odds_of(deals):
    """For each card, the share of the deals in which it lies in each place."""
    counts = {card: Counter(deal[card] for deal in deals) for card in deals[0]}
    return {card: {place: n / len(deals) for place, n in places.items()} for card, places in counts.items()}


def is_true(entry, deal):
    match entry:
        case Question():
            holders = {deal[card] for card in entry.cards}
            return holders.isdisjoint(entry.passed) and all(
                shown.by in holders if shown.card is None else deal[shown.card] == shown.by
                for shown in entry.shown
            )
        case Holds():
            return deal[entry.card] == entry.seat
        case Lacks():
            return deal[entry.card] != entry.seat
        case Unclaimed():
            return deal[entry.card] in (CASE_FILE, FACE_DOWN, FACE_UP)
        case Cleared():
            return deal[entry.card] != CASE_FILE
        case Peek():
            return deal[entry.card] == FACE_DOWN
        case Accusation():
            return all(deal[card] == CASE_FILE for card in entry.cards) == entry.correct
    raise TypeError(entry)


def all_deals(record):
    known = dict.fromkeys(record.hand, record.me) | dict.fromkeys(record.face_up, FACE_UP)
    piles = [(seat, player.cards) for seat, player in enumerate(record.players) if seat != record.me]
    rest = [card for card in record.cards if card not in known]
    ways = _ways_to_fill(len(rest) - len(record.deck), (*piles, (FACE_DOWN, record.face_down)))
    for secret in product(*([card for card in cards if card not in known] for cards in record.deck.values())):
        begun, left = known | dict.fromkeys(secret, CASE_FILE), [card for card in rest if card not in secret]
        yield from (begun | {left[at]: place for at, place in way.items()} for way in ways)


@lru_cache(64)
def _ways_to_fill(count, piles):
    """Each is a dict from a card's number to its place."""
    ways = [{}]
    for place, size in piles:
        ways = [
            way | dict.fromkeys(numbers, place)
            for way in ways
            for numbers in combinations([at for at in range(count) if at not in way], size)
        ]
    return ways


def small_record(seed, lies=0.05, spare_cards=7):
    """Any shape of table and every kind of entry. A false entry is let through with the chance `lies`."""
    rng = random.Random(seed)
    kinds = [[f"c{kind}"] for kind in range(rng.randint(1, 4))]
    for number in range(rng.randint(spare_cards - 3, spare_cards)):
        rng.choice(kinds).append(f"d{number}")
    seats = range(rng.randint(1, 4))
    places = [*seats, *seats, *seats, *rng.choice([[], [FACE_DOWN], [FACE_UP], [FACE_DOWN] * 3 + [FACE_UP]])]
    deal = {card: rng.choice(places) for cards in kinds for card in cards}
    deal |= {rng.choice(cards): CASE_FILE for cards in kinds}
    pile = {place: tuple(c for c in deal if deal[c] == place) for place in (*seats, FACE_DOWN, FACE_UP, None)}
    me = rng.choice([None, rng.choice(seats)])
    players = tuple(Player("", len(pile[seat])) for seat in seats)
    deck = {f"kind{number}": tuple(cards) for number, cards in enumerate(kinds)}
    record = Record(deck, players, me, pile[me], pile[FACE_UP], len(pile[FACE_DOWN]))
    log = []
    for _ in range(rng.randint(0, 24)):
        entry = _any_entry(record, deal, rng)
        if is_true(entry, deal) or rng.random() < lies:
            log.append(entry)
        elif rng.random() < 0.2:
            log.append(replace(entry, ignored=True))
    return record.with_log(log)


def _any_entry(record, deal, rng):
    seat, card = rng.choice(record.seats), rng.choice(record.cards)
    cards = tuple(rng.choice(kind) for kind in record.deck.values())
    passed = tuple(other for other in record.seats if rng.random() < 0.15)
    shown = tuple(
        Shown(other, rng.choice(cards) if rng.random() < 0.1 else None)
        for other in rng.sample(record.seats, rng.randint(0, min(2, len(record.seats))))
    )
    entries = [Question(seat, cards, passed, shown)] * 14 + [Accusation(seat, cards, False)] * 3
    entries += [
        Accusation(seat, cards, True),
        Holds(seat, card),
        Lacks(seat, card),
        Unclaimed(card),
        Cleared(card),
    ]
    if record.face_down:
        pile = [other for other in deal if deal[other] == FACE_DOWN]
        position = pile.index(card) if card in pile else rng.randrange(record.face_down)
        entries += [Peek(position, card)] * 3
    return rng.choice(entries)
