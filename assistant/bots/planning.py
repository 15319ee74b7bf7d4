"""Looks a few turns ahead on the board, over every roll, shortcut and walk."""

from collections import Counter
from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from assistant.bots import weights
from assistant.engine import BOARD, CENTRE, Spot
from assistant.engine.legal import rolls

DICE = rolls(2)
_INDEX = {spot: index for index, spot in enumerate(BOARD.spots)}
_ROLLS = Counter(sum(roll.dice) for roll in DICE)
_ROLL_CHANCES = np.array(list(_ROLLS.values())) / len(DICE)


@cache
def _walks() -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.bool]]:
    """By spot: the others, nearest first; the last of those that each roll reaches; and its shortcuts."""
    return (
        np.array([[_INDEX[end] for end in BOARD.reach(spot, len(_INDEX))] for spot in BOARD.spots]),
        np.array([[len(BOARD.reach(spot, roll)) - 1 for roll in _ROLLS] for spot in BOARD.spots]),
        np.array([[end in BOARD.shortcuts(spot) for end in BOARD.spots] for spot in BOARD.spots]),
    )


class Plan:
    """`worth` is what ending a move on each spot brings at once. Worth in the centre ends the game."""

    def __init__(self, worth: Mapping[Spot, float]) -> None:
        now = np.array([worth.get(spot, 0.0) for spot in BOARD.spots])
        goes_on = np.array([spot != CENTRE or CENTRE not in worth for spot in BOARD.spots])
        appeal, (*_, shortcuts) = now, _walks()
        for _turn in range(weights.TURNS_AHEAD):
            next_turn = np.maximum(_by_rolling(appeal), (shortcuts * appeal).max(axis=1))
            appeal = now + weights.NEXT_TURN * goes_on * next_turn
        self._appeal = appeal
        self._rolling = _by_rolling(appeal)

    def appeal(self, spot: Spot) -> float:
        """Its own worth, and that of the best turns to follow."""
        return float(self._appeal[_INDEX[spot]])

    def appeal_of_rolling(self, start: Spot) -> float:
        return float(self._rolling[_INDEX[start]])


def _by_rolling(appeal: NDArray[np.float64]) -> NDArray[np.float64]:
    """By starting spot, the mean over the rolls of the best appeal in reach."""
    nearest, last_in_reach, _ = _walks()
    best = np.maximum.accumulate(appeal[nearest], axis=1)
    mean: NDArray[np.float64] = np.take_along_axis(best, last_in_reach, axis=1) @ _ROLL_CHANCES
    return mean


@cache
def chance_to_reach_centre(spot: Spot) -> float:
    steps = BOARD.distance(spot, CENTRE)
    return sum(ways for roll, ways in _ROLLS.items() if roll >= steps) / len(DICE)
