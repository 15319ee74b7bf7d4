"""The bonus cards. A game's other cards are its variant's."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Final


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
