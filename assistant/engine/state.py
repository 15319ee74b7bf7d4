"""The state of a game that everyone at the table can see. No hidden card belongs here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from assistant.engine.board import CENTRE, Spot
from assistant.engine.moves import BONUS_CARDS, Bonus
from assistant.engine.setup import Setup
from assistant.engine.variant import Variant
from assistant.record import Card, Seat


class Phase(StrEnum):
    """What the game waits for."""

    START = "start"
    WALK = "walk"
    ASK = "ask"
    ANSWER = "answer"
    LOOK = "look"
    PLAY_OR_KEEP = "play_or_keep"
    JUMP = "jump"
    ASK_ANYWHERE = "ask_anywhere"
    PICK = "pick"
    REVEAL = "reveal"
    FINISH = "finish"
    OVER = "over"
    # These wait for chance, which `play` settles before it returns.
    FIRST_ROLL = "first_roll"
    DICE = "dice"
    DRAW = "draw"


CHANCE_PHASES = frozenset({Phase.FIRST_ROLL, Phase.DICE, Phase.DRAW})


@dataclass(frozen=True)
class Turn:
    """The turn in progress. `steps` is how far the token may walk, and `drawn` is this turn's bonus card."""

    seat: Seat
    origin: Spot
    may_stay: bool = False
    dice: tuple[int, ...] | None = None
    steps: int = 0
    drawn: Bonus | None = None
    question: tuple[Card, ...] | None = None


@dataclass(frozen=True)
class BonusCards:
    """The `pile` has no order: chance picks a card when one is drawn. `spies` await the next card shown."""

    pile: tuple[Bonus, ...]
    kept: tuple[tuple[Bonus, ...], ...]
    discards: tuple[Bonus, ...] = ()
    spies: frozenset[Seat] = frozenset()


@dataclass(frozen=True)
class State:
    """`pulled` holds the seats that a question has moved since their last turn."""

    setup: Setup
    phase: Phase
    awaited: Seat | None
    turn: Turn
    tokens: Mapping[Card, Spot] = field(hash=False)
    bonus: BonusCards
    pulled: frozenset[Seat] = frozenset()
    out: frozenset[Seat] = frozenset()
    winner: Seat | None = None

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def variant(self) -> Variant:
        return self.setup.variant

    def spot(self, seat: Seat) -> Spot:
        return self.tokens[self.setup.suspects[seat]]

    def blocked(self, seat: Seat) -> frozenset[Spot]:
        """The squares that other tokens close to this seat's."""
        variant = self.variant
        if not variant.rules.tokens_block:
            return frozenset()
        return frozenset(variant.board.squares.keys() & self.tokens.values()) - {self.spot(seat)}

    def blocked_for_good(self, seat: Seat) -> frozenset[Spot]:
        """Those of them whose token takes no turns. The rest will have moved by the seat's next."""
        return self.blocked(seat) - {self.spot(other) for other in self.others(seat) if other not in self.out}

    def others(self, seat: Seat) -> list[Seat]:
        """The other seats, clockwise from this one."""
        return [*self.setup.seats[seat + 1 :], *range(seat)]


def opening_state(setup: Setup, weapon_rooms: tuple[Spot, ...]) -> State:
    variant = setup.variant
    bonus = BonusCards(BONUS_CARDS if setup.bonus_cards else (), tuple(() for _ in setup.seats))
    weapons = zip(variant.weapons, weapon_rooms or [CENTRE] * len(variant.weapons), strict=True)
    tokens = {**variant.starts, **dict(weapons)}
    phase, awaited = (Phase.FIRST_ROLL, None) if variant.rolls_for_first else (Phase.START, 0)
    return State(setup, phase, awaited, Turn(0, tokens[setup.suspects[0]]), tokens, bonus)
