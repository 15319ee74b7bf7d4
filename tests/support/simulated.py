"""Seeded records of any size: simulated games, and logs that are built to be hard."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Literal

from assistant.record import (
    CASE_FILE,
    FACE_DOWN,
    FACE_UP,
    Accusation,
    Card,
    Handed,
    Leaves,
    Place,
    Player,
    Question,
    Record,
    Rules,
    Shown,
)

THIRTY_CARDS = (10, 8, 12)
SIXTY_CARDS = (20, 20, 20)


def dealt(
    categories: Sequence[int], players: int, rng: random.Random, spectator: bool = False, face_down: int = 0
) -> tuple[Record, dict[Card, Place]]:
    """A set-up with categories of these sizes, and its true deal."""
    deck = {f"kind{kind}": tuple(f"c{kind}_{n}" for n in range(size)) for kind, size in enumerate(categories)}
    deal: dict[Card, Place] = {rng.choice(cards): CASE_FILE for cards in deck.values()}
    rest = [card for cards in deck.values() for card in cards if card not in deal]
    rng.shuffle(rest)
    for index, card in enumerate(rest):
        deal[card] = FACE_DOWN if index < face_down else index % players
    hands = [tuple(card for card in rest if deal[card] == seat) for seat in range(players)]
    me = None if spectator else rng.randrange(players)
    seats = tuple(Player("", len(hand)) for hand in hands)
    return Record(deck, seats, me, () if me is None else hands[me], face_down=face_down), deal


def game(
    categories: Sequence[int],
    players: int,
    turns: int,
    seed: int,
    answers: Literal["first", "everyone"] = "first",
    spectator: bool = False,
    face_down: int = 0,
) -> Record:
    """Players ask in turn about cards that they haven't been shown, their own among them."""
    rng = random.Random(seed)
    record, deal = dealt(categories, players, rng, spectator, face_down)
    seen: list[set[Card]] = [set() for _ in record.seats]
    log = []
    for turn in range(turns):
        by = turn % players
        cards = tuple(rng.choice([c for c in kind if c not in seen[by]]) for kind in record.deck.values())
        passed, shown = [], []
        for seat in record.answer_order(by):
            if held := [card for card in cards if deal[card] == seat]:
                card = rng.choice(held)
                seen[by].add(card)
                shown.append(Shown(seat, card if record.me in (by, seat) else None))
                if answers == "first":
                    break
            else:
                passed.append(seat)
        log.append(Question(by, cards, tuple(passed), tuple(shown)))
    return replace(record, rules=Rules(answers), log=tuple(log))


def game_with_gaps(categories: Sequence[int], players: int, turns: int, seed: int) -> list[Record]:
    """A game with up to two leavers, as each seat saw it, and last as seat 0 noted it, with every gap."""
    rng = random.Random(seed)
    start, deal = dealt(categories, players, rng, spectator=True)
    start = replace(start, rules=Rules(rng.choice(["first", "first", "everyone"])))
    hands = [tuple(card for card in deal if deal[card] == seat) for seat in start.seats]
    leave_at, log, present = rng.sample(range(turns), rng.randint(0, min(2, turns))), [], list(start.seats)
    for turn in range(turns):
        if turn in leave_at and len(present) > 2:
            present.remove(leaver := rng.choice(present[1:]))
            takers = rng.choice([present, present, [*present, None], [None]])
            to = [Handed(rng.choice(takers), card) for card in deal if deal[card] == leaver]
            deal |= {one.card: FACE_UP if one.seat is None else one.seat for one in to}
            log.append(Leaves(leaver, tuple(to)))
        by, cards = present[turn % len(present)], tuple(map(rng.choice, start.deck.values()))
        passed, shown = [], []
        for seat in start.with_log(log).answer_order(by):
            if held := [card for card in cards if deal[card] == seat]:
                shown.append(Shown(seat, rng.choice(held)))
                if start.rules.answers == "first":
                    break
            else:
                passed.append(seat)
        log.append(Question(by, cards, tuple(passed), tuple(shown)))
    truth = replace(start, log=tuple(log))
    views = [_seen_by(replace(truth, me=seat, hand=hand)) for seat, hand in enumerate(hands)]
    return [*views, _with_gaps(views[0], rng)]


def _seen_by(record: Record) -> Record:
    """Only the first leaver's cards can be hidden."""
    log = []
    for index, entry in enumerate(record.log):
        if isinstance(entry, Question):
            shown = (one if record.me in (entry.by, one.by) else Shown(one.by) for one in entry.shown)
            entry = replace(entry, shown=tuple(shown))
        elif index == min(record.departures) and entry.seat != record.me:
            entry = replace(
                entry, to=tuple(t if t.seat in (record.me, None) else Handed(t.seat) for t in entry.to)
            )
        log.append(entry)
    return record.with_log(log)


def _with_gaps(record: Record, rng: random.Random) -> Record:
    def noted(entry: Question) -> Question:
        seen = [one.card for one in entry.shown]
        cards = tuple(card for card in entry.cards if card in seen or rng.random() < 0.85)
        shown = (Shown(None, one.card) if one.by and rng.random() < 0.25 else one for one in entry.shown)
        return replace(entry, cards=cards, shown=tuple(shown))

    sizes = [player.cards for player in record.players]
    if min(sizes) < max(sizes) and rng.random() < 0.7:
        record = replace(
            record, players=(record.players[0], *[Player("", (min(sizes), max(sizes)))] * len(sizes[1:]))
        )
    return record.with_log(noted(entry) if isinstance(entry, Question) else entry for entry in record.log)


def without_passes(record: Record) -> Record:
    """Only the answers, which leaves everything to the search."""
    return record.with_log(
        replace(entry, passed=()) if isinstance(entry, Question) else entry for entry in record.log
    )


def wrong_accusations(categories: Sequence[int], players: int, count: int, seed: int) -> Record:
    rng = random.Random(seed)
    record, deal = dealt(categories, players, rng, spectator=True)
    guesses = (tuple(rng.choice(cards) for cards in record.deck.values()) for _ in range(4 * count))
    wrong = (cards for cards in guesses if any(deal[card] != CASE_FILE for card in cards))
    return record.with_log(Accusation(0, cards, False) for cards in islice(wrong, count))


def pigeonholes(seats: int) -> Record:
    """Impossible, since more seats answer than cards were asked. A plain search tries every order."""
    pool = seats - 1
    record, _ = dealt((60 // pool,) * pool, 12, random.Random(0), spectator=True)
    cards = tuple(kind[0] for kind in record.deck.values())
    return record.with_log([Question(0, cards, (), tuple(Shown(seat) for seat in range(seats)))])
