"""What is fixed before the first move: who plays, and where every card lies."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Final

from assistant.engine.cards import CARDS, DECK, SUSPECTS
from assistant.engine.errors import BadSetup
from assistant.language import Message
from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Card, Place

MIN_SEATS: Final = 2
MAX_SEATS: Final = 6
TWO_PLAYER_FACE_DOWN: Final = 4


@dataclass(frozen=True)
class Setup:
    """Each seat's suspect, clockwise. Two players use no bonus cards, whatever `bonus_cards` says."""

    suspects: tuple[Card, ...]
    bonus_cards: bool = True

    def __post_init__(self) -> None:
        if not MIN_SEATS <= len(self.suspects) <= MAX_SEATS:
            raise BadSetup(Message("A game needs two to six players."))
        if len(set(self.suspects) & set(SUSPECTS)) < len(self.suspects):
            raise BadSetup(Message("Each player needs a suspect of their own."))
        object.__setattr__(self, "bonus_cards", self.bonus_cards and not self.face_down)

    @property
    def seats(self) -> range:
        return range(len(self.suspects))

    @property
    def face_down(self) -> int:
        return TWO_PLAYER_FACE_DOWN if len(self.suspects) == 2 else 0

    @property
    def hand_size(self) -> int:
        return (len(CARDS) - len(DECK) - self.face_down) // len(self.suspects)


@dataclass(frozen=True)
class Deal:
    """`case_file` is a suspect, a weapon and a room, in that order. `face_down` is the row, left to right."""

    case_file: tuple[Card, ...]
    hands: tuple[tuple[Card, ...], ...]
    face_up: tuple[Card, ...] = ()
    face_down: tuple[Card, ...] = ()

    @cached_property
    def places(self) -> Mapping[Card, Place]:
        piles: list[tuple[Place, tuple[Card, ...]]] = [
            (CASE_FILE, self.case_file),
            (FACE_UP, self.face_up),
            (FACE_DOWN, self.face_down),
            *enumerate(self.hands),
        ]
        return {card: place for place, pile in piles for card in pile}


def deal_cards(setup: Setup, rng: Random) -> Deal:
    case_file = tuple(rng.choice(cards) for cards in DECK.values())
    rest = [card for card in CARDS if card not in case_file]
    rng.shuffle(rest)
    face_down = tuple(rest.pop() for _ in range(setup.face_down))
    hands = tuple(in_deck_order(rest.pop() for _ in range(setup.hand_size)) for _ in setup.seats)
    return Deal(case_file, hands, in_deck_order(rest), face_down)


def check_deal(setup: Setup, deal: Deal) -> None:
    dealt = [*deal.case_file, *deal.face_up, *deal.face_down, *(card for hand in deal.hands for card in hand)]
    if not (
        sorted(dealt) == sorted(CARDS)
        and one_of_each(deal.case_file)
        and [len(hand) for hand in deal.hands] == [setup.hand_size for _ in setup.seats]
        and len(deal.face_down) == setup.face_down
    ):
        raise BadSetup(Message("The cards aren't dealt by the rules."))


def one_of_each(cards: tuple[Card, ...]) -> bool:
    """Whether these are a suspect, a weapon and a room, in that order."""
    return len(cards) == len(DECK) and all(
        card in category for card, category in zip(cards, DECK.values(), strict=True)
    )


def in_deck_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=CARDS.index))
