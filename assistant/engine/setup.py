"""What is fixed before the first move: the game, who plays, and where every card lies."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import contains
from random import Random
from typing import Final

from assistant.engine.board import CENTRE, Spot
from assistant.engine.errors import BadSetup
from assistant.engine.variant import DEFAULT_VARIANT, Variant
from assistant.language import Message
from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Card, Place, Seat

MIN_SEATS: Final = 2
MAX_SEATS: Final = 6


@dataclass(frozen=True)
class Setup:
    """Each seat's suspect, clockwise. Two players use no bonus cards, whatever `bonus_cards` says."""

    suspects: tuple[Card, ...]
    bonus_cards: bool = True
    variant: Variant = DEFAULT_VARIANT

    def __post_init__(self) -> None:
        variant = self.variant
        if not variant.rules.fewest_players <= len(self.suspects) <= MAX_SEATS:
            raise BadSetup(seats_needed(variant))
        if len(set(self.suspects) & set(variant.suspects)) < len(self.suspects):
            raise BadSetup(Message("Each player needs a suspect of their own."))
        if variant.board.starts and self.suspects != in_deck_order(self.suspects, variant):
            raise BadSetup(Message("The players must sit in the order of their start squares."))
        possible = variant.has_bonus_cards and not self.face_down
        object.__setattr__(self, "bonus_cards", self.bonus_cards and possible)

    @property
    def seats(self) -> range:
        return range(len(self.suspects))

    @property
    def face_down(self) -> int:
        return self.variant.box.set_aside_for_two if len(self.suspects) == 2 else 0

    @property
    def extra_cards(self) -> int:
        """How many hands hold one more."""
        return self._to_deal % len(self.suspects) if self.variant.box.leftovers == "dealt" else 0

    def hand_sizes(self, dealer: Seat) -> list[int]:
        """The deal begins at the dealer's left, so the extra cards fall there."""
        count = len(self.suspects)
        return [
            self._to_deal // count + ((seat - dealer - 1) % count < self.extra_cards) for seat in self.seats
        ]

    @property
    def _to_deal(self) -> int:
        return len(self.variant.cards) - len(self.variant.deck) - self.face_down


def seats_needed(variant: Variant) -> Message:
    if variant.rules.fewest_players > MIN_SEATS:
        return Message("This game needs three to six players.")
    return Message("A game needs two to six players.")


@dataclass(frozen=True)
class Deal:
    """`case_file` is a suspect, a weapon and a room, in that order. `face_down` is the row, left to right."""

    case_file: tuple[Card, ...]
    hands: tuple[tuple[Card, ...], ...]
    face_up: tuple[Card, ...] = ()
    face_down: tuple[Card, ...] = ()
    # The room where each weapon's token begins, on a board with no centre. It says nothing of the cards.
    weapon_rooms: tuple[Spot, ...] = ()

    @cached_property
    def places(self) -> Mapping[Card, Place]:
        piles: list[tuple[Place, tuple[Card, ...]]] = [
            (CASE_FILE, self.case_file),
            (FACE_UP, self.face_up),
            (FACE_DOWN, self.face_down),
            *enumerate(self.hands),
        ]
        return {card: place for place, pile in piles for card in pile}


def draw_seats(variant: Variant, count: int, rng: Random) -> tuple[Card, ...]:
    """So many suspects by lot, in an order that they may sit in."""
    drawn = tuple(rng.sample(variant.suspects, count))
    return in_deck_order(drawn, variant) if variant.board.starts else drawn


def deal_cards(setup: Setup, rng: Random) -> Deal:
    variant = setup.variant
    case_file = tuple(rng.choice(cards) for cards in variant.deck.values())
    rest = [card for card in variant.cards if card not in case_file]
    rng.shuffle(rest)
    face_down = tuple(rest.pop() for _ in range(setup.face_down))
    sizes = setup.hand_sizes(rng.choice(setup.seats) if setup.extra_cards else 0)
    hands = tuple(in_deck_order([rest.pop() for _ in range(size)], variant) for size in sizes)
    weapon_rooms = tuple(rng.sample(variant.rooms, _weapons_in_rooms(variant)))
    return Deal(case_file, hands, in_deck_order(rest, variant), face_down, weapon_rooms)


def check_deal(setup: Setup, deal: Deal) -> None:
    variant, rooms = setup.variant, deal.weapon_rooms
    dealt = [*deal.case_file, *deal.face_up, *deal.face_down, *(card for hand in deal.hands for card in hand)]
    if not (
        sorted(dealt) == sorted(variant.cards)
        and all(map(contains, variant.deck.values(), deal.case_file))
        and len(deal.case_file) == len(variant.deck)
        and [len(hand) for hand in deal.hands] in map(setup.hand_sizes, setup.seats)
        and len(deal.face_down) == setup.face_down
        and len(rooms) == len(set(rooms) & set(variant.rooms)) == _weapons_in_rooms(variant)
    ):
        raise BadSetup(Message("The cards aren't dealt by the rules."))


def in_deck_order(cards: Iterable[Card], variant: Variant) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=variant.cards.index))


def _weapons_in_rooms(variant: Variant) -> int:
    return 0 if CENTRE in variant.board.areas else len(variant.weapons)
