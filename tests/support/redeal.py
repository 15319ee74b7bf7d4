"""Deals again what a seat can't see. Whatever that seat is shown must then stay the same."""

from collections import defaultdict
from dataclasses import replace

from assistant.engine import Show, events, replay
from assistant.engine.setup import in_deck_order

SWAPS = 400


def redeal(game, seat, rng):
    """The same play on another deal, as far from the true one as the seat's knowledge allows.

    `seat` may be None, for a spectator. A finished game has no secrets, and comes back unchanged. Late in a
    game there may be no other deal, so a test should check that some of its redeals differ.
    """
    if game.state.over:
        return game
    facts = _facts(game, seat)
    piles = _piles(game.deal)
    hidden = [(name, index) for name, pile in piles.items() if name != seat for index in range(len(pile))]
    for _ in range(SWAPS):
        first, second = rng.sample(hidden, 2)
        _swap(piles, first, second)
        if not all(fact(piles[name]) for name, _ in (first, second) for fact in facts[name]):
            _swap(piles, first, second)
    hands = tuple(in_deck_order(piles[other], game.setup.variant) for other in game.setup.seats)
    deal = replace(
        game.deal, case_file=tuple(piles["case_file"]), hands=hands, face_down=tuple(piles["face_down"])
    )
    return replay(game.setup, deal, _moves(game, seat, deal, rng))


def _piles(deal):
    piles = {"case_file": deal.case_file, "face_down": deal.face_down, **dict(enumerate(deal.hands))}
    return {name: list(pile) for name, pile in piles.items()}


def _swap(piles, first, second):
    (one, i), (other, j) = first, second
    piles[one][i], piles[other][j] = piles[other][j], piles[one][i]


def _saw(seat, showed):
    return seat in (showed.seat, showed.to, *showed.spies)


def _facts(game, seat):
    """What must hold of each pile. From the rules, and not from the view, which is what is under test."""
    facts = defaultdict(list)

    def holds_any(holder, cards):
        facts[holder].append(lambda pile: not set(cards).isdisjoint(pile))

    def holds_none(holder, cards):
        facts[holder].append(set(cards).isdisjoint)

    kinds = game.setup.variant.deck.values()
    facts["case_file"].append(lambda pile: all(c in kind for c, kind in zip(pile, kinds, strict=True)))
    asked = ()
    for event in game.events:
        match event:
            case events.Asked():
                asked = event.cards
            case events.Passed():
                holds_none(event.seat, asked)
            case events.Showed():
                holds_any(event.seat, [event.card] if _saw(seat, event) else asked)
            case events.Revealed():
                holds_any(event.seat, [event.card])
            case events.Looked() if event.seat == seat:
                facts["face_down"].append(lambda pile, e=event: pile[e.position] == e.card)
            case events.Accused() if event.seat == seat:
                facts["case_file"].append(lambda pile, e=event: tuple(pile) == e.case_file)
            case events.Accused():
                facts["case_file"].append(lambda pile, e=event: tuple(pile) != e.cards)
    if game.state.phase == "answer":
        holds_any(game.state.awaited, asked)
    return facts


def _moves(game, seat, deal, rng):
    moves = list(game.moves)
    for event in game.events:
        if isinstance(event, events.Asked):
            asked = event.cards
        elif isinstance(event, events.Showed) and not _saw(seat, event):
            assert isinstance(moves[event.move - 1], Show)
            card = rng.choice([card for card in asked if card in deal.hands[event.seat]])
            moves[event.move - 1] = replace(moves[event.move - 1], card=card)
    return moves
