"""The moves. A move names no seat, since only one is ever awaited. `Dice` and `Drawn` are chance's moves."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Final, TypeAlias

from assistant.engine.board import Spot
from assistant.record import Card, Seat


class Bonus(StrEnum):
    ANOTHER_TURN = "another_turn"
    ADD_SIX = "add_six"
    ANY_ROOM = "any_room"
    ASK_ANYWHERE = "ask_anywhere"
    REVEAL = "reveal"
    SPY = "spy"


BONUS_COPIES: Final[Mapping[Bonus, int]] = {
    Bonus.ANOTHER_TURN: 2,
    Bonus.ADD_SIX: 2,
    Bonus.ANY_ROOM: 3,
    Bonus.ASK_ANYWHERE: 2,
    Bonus.REVEAL: 2,
    Bonus.SPY: 2,
}
BONUS_CARDS: Final = tuple(bonus for bonus, copies in BONUS_COPIES.items() for _ in range(copies))
EXTRA_STEPS: Final = 6


@dataclass(frozen=True)
class Roll:
    type: ClassVar[str] = "roll"


@dataclass(frozen=True)
class Walk:
    type: ClassVar[str] = "walk"
    to: Spot


@dataclass(frozen=True)
class Shortcut:
    """Through an adjoining door or a secret passage, or with no dice to the next room."""

    type: ClassVar[str] = "shortcut"
    to: Spot


@dataclass(frozen=True)
class Stay:
    type: ClassVar[str] = "stay"


@dataclass(frozen=True)
class Wait:
    """Instead of rolling, when other tokens leave no step to take."""

    type: ClassVar[str] = "wait"


@dataclass(frozen=True)
class Ask:
    """`cards` is a suspect, a weapon and a room, in that order."""

    type: ClassVar[str] = "ask"
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Show:
    """To the asker, or to everyone when picked by a bonus card."""

    type: ClassVar[str] = "show"
    card: Card


@dataclass(frozen=True)
class Look:
    """At one of the face-down cards, counted from 0."""

    type: ClassVar[str] = "look"
    position: int


@dataclass(frozen=True)
class Accuse:
    """`cards` is a suspect, a weapon and a room, in that order."""

    type: ClassVar[str] = "accuse"
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Draw:
    type: ClassVar[str] = "draw"


@dataclass(frozen=True)
class Play:
    """The bonus card just drawn, or a kept one."""

    type: ClassVar[str] = "play"
    bonus: Bonus


@dataclass(frozen=True)
class Keep:
    type: ClassVar[str] = "keep"


@dataclass(frozen=True)
class Jump:
    """To any room, by a bonus card."""

    type: ClassVar[str] = "jump"
    to: Spot


@dataclass(frozen=True)
class Pick:
    """The seat that must show everyone a card."""

    type: ClassVar[str] = "pick"
    seat: Seat


@dataclass(frozen=True)
class EndTurn:
    type: ClassVar[str] = "end"


@dataclass(frozen=True)
class Dice:
    type: ClassVar[str] = "dice"
    dice: tuple[int, ...]


@dataclass(frozen=True)
class Drawn:
    type: ClassVar[str] = "drawn"
    bonus: Bonus


Chance: TypeAlias = Dice | Drawn
Movement: TypeAlias = Roll | Walk | Shortcut | Stay | Wait | Jump
Move: TypeAlias = Movement | Ask | Show | Look | Accuse | Draw | Play | Keep | Pick | EndTurn | Chance
