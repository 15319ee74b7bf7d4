"""Small records with gaps, and every way that fits one, straight from the format's wording.

Shares no solver code: it tries each deal, each way of handing on, each missed card and each answerer.
"""

import random
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations, product

from assistant.record import (
    CASE_FILE,
    FACE_DOWN,
    FACE_UP,
    Accusation,
    Cleared,
    Handed,
    Holds,
    Lacks,
    Leaves,
    Peek,
    Player,
    Question,
    Record,
    Rules,
    Shown,
    Unclaimed,
)
from tests.support.brute_force import all_deals, is_true


def fitting_histories(record):
    """Each is a list of dicts from card to place: as dealt, and after each departure."""
    log = [entry for entry in record.log if not entry.ignored]
    peeks = [entry for entry in log if isinstance(entry, Peek)]
    if any((a.position == b.position) != (a.card == b.card) for a, b in combinations(peeks, 2)):
        return []
    histories = [[deal] for sized in _each_sizing(record) for deal in all_deals(sized)]
    for entry in log:
        if isinstance(entry, Leaves):
            histories = [[*past, after] for past in histories for after in _handings(entry, past[-1])]
        else:
            holds = _test_of(record, entry)
            histories = [past for past in histories if holds(past[-1])]
    return histories


def holds_in(record, entry, deal):
    return _test_of(record, entry)(deal)


def _test_of(record, entry):
    if not isinstance(entry, Question):
        return partial(is_true, entry)
    choices = [[card for card in cards if card in entry.cards] or cards for cards in record.deck.values()]
    unknown = [seat for seat in record.seats if seat not in (entry.by, record.me, *entry.passed)]

    def readings(passed, *shown):
        return [Question(entry.by, cards, passed, shown) for cards in product(*choices)]

    # Each answer is a clue of its own.
    clues = [readings(entry.passed)] + [
        [
            question
            for seat in (unknown if one.by is None else [one.by])
            for question in readings(tuple(at for at in entry.passed if at != seat), Shown(seat, one.card))
        ]
        for one in entry.shown
    ]
    return lambda deal: all(any(is_true(question, deal) for question in clue) for clue in clues)


def _each_sizing(record):
    ends = [one.cards if isinstance(one.cards, tuple) else (one.cards,) * 2 for one in record.players]
    total = len(record.cards) - len(record.deck) - len(record.face_up) - record.face_down
    for sizes in product(*(range(least, most + 1) for least, most in ends)):
        if sum(sizes) == total and (record.me is None or sizes[record.me] == len(record.hand)):
            yield replace(record, players=tuple(Player("", size) for size in sizes))


def _handings(entry, deal):
    hand = [card for card in deal if deal[card] == entry.seat]
    if len(hand) != len(entry.to):
        return []
    ways = {
        frozenset((card, FACE_UP if one.seat is None else one.seat) for card, one in pairs)
        for pairs in (list(zip(order, entry.to, strict=True)) for order in permutations(hand))
        if all(one.card in (None, card) for card, one in pairs)
    }
    return [deal | dict(way) for way in ways]


def gappy_record(seed, lies=0.04, spare_cards=7):
    """A well-formed record with every kind of gap. A false entry is let through with the chance `lies`."""
    rng = random.Random(seed)
    kinds = [[f"c{kind}"] for kind in range(rng.randint(1, 3))]
    for number in range(rng.randint(spare_cards - 2, spare_cards)):
        rng.choice(kinds).append(f"d{number}")
    seats = range(rng.randint(2, 5))
    places = [*seats, *seats, *rng.choice([[], [], [FACE_DOWN], [FACE_UP], [FACE_DOWN] * 2 + [FACE_UP]])]
    deal = {card: rng.choice(places) for cards in kinds for card in cards}
    deal |= {rng.choice(cards): CASE_FILE for cards in kinds}
    pile = {place: tuple(c for c in deal if deal[c] == place) for place in (*seats, FACE_DOWN, FACE_UP, None)}
    me, vagueness = rng.choice([None, *seats]), rng.choice([0, 0.5, 0.9])
    players = tuple(
        Player("", (max(size - rng.randint(0, 1), 0), size + rng.choice([0, 1, 1, 2])))
        if rng.random() < vagueness
        else Player("", size)
        for size in (len(pile[seat]) for seat in seats)
    )
    deck = {f"kind{number}": tuple(cards) for number, cards in enumerate(kinds)}
    rules = Rules(rng.choice(["first", "everyone"]))
    record = Record(deck, players, me, pile[me], pile[FACE_UP], len(pile[FACE_DOWN]), rules)
    log, present, restless = [], list(seats), rng.choice([0, 0.15, 0.3])
    for _ in range(rng.randint(0, 18)):
        if rng.random() < restless and len(present) > 1:
            may_hide = not any(isinstance(one, Leaves) and one.unseen and not one.ignored for one in log)
            entry, after = _departure(record, deal, present, may_hide and rng.random() < 0.6, lies, rng)
            if rng.random() < 0.1:
                log.append(replace(entry, ignored=True))
            else:
                log.append(entry)
                present.remove(entry.seat)
                deal = after
            continue
        entry = _any_entry(record, deal, present, rng)
        if holds_in(record, entry, deal) or rng.random() < lies:
            log.append(entry)
        elif rng.random() < 0.2:
            log.append(replace(entry, ignored=True))
    return record.with_log(log)


def _departure(record, deal, present, hides, lies, rng):
    seat = rng.choice([seat for seat in present if seat != record.me])
    takers = [other for other in present if other != seat] * 3 + [None]
    to = {card: rng.choice(takers) for card in deal if deal[card] == seat}
    handed = [Handed(taker, None if hides and rng.random() < 0.75 else card) for card, taker in to.items()]
    others = [card for card in deal if card not in to]
    if handed and rng.random() < 2 * lies:
        handed[0] = Handed(handed[0].seat, rng.choice(others))
    after = deal | {card: FACE_UP if taker is None else taker for card, taker in to.items()}
    return Leaves(seat, tuple(handed)), after


def _any_entry(record, deal, present, rng):
    asker, seat, card = rng.choice(present), rng.choice(record.seats), rng.choice(record.cards)
    cards = tuple(rng.choice(kind) for kind in record.deck.values())
    caught = tuple(one for one in cards if rng.random() < 0.8)
    passed = tuple(other for other in present if rng.random() < 0.15)
    shown = tuple(
        Shown(
            None if rng.random() < 0.4 else other,
            rng.choice(caught) if caught and rng.random() < 0.15 else None,
        )
        for other in rng.sample(present, rng.randint(0, min(2, len(present))))
    )
    entries = [Question(asker, caught, passed, shown)] * 16 + [Accusation(asker, cards, False)] * 2
    entries += [Holds(seat, card), Lacks(seat, card), Unclaimed(card), Cleared(card)]
    if record.face_down:
        pile = [other for other in deal if deal[other] == FACE_DOWN]
        entries.append(Peek(pile.index(card) if card in pile else 0, card))
    return rng.choice(entries)
