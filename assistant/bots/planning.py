"""Looks a few turns ahead on the board, over every roll, shortcut and walk."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from assistant.bots import weights
from assistant.engine import CENTRE, DEFAULT_VARIANT, Spot, Variant
from assistant.engine.legal import rolls


class Plan:
    """`worth` is what ending a move on each spot brings at once. Worth in the centre ends the game.

    `blocked` squares stay so for all the turns ahead.
    """

    def __init__(
        self,
        worth: Mapping[Spot, float],
        variant: Variant = DEFAULT_VARIANT,
        blocked: frozenset[Spot] = frozenset(),
    ) -> None:
        self._moving = moving = _moving(variant.game, variant.dice)
        spots = variant.board.spots
        now = np.array([worth.get(spot, 0.0) for spot in spots])
        goes_on = np.array([spot != CENTRE or CENTRE not in worth for spot in spots])
        reach, appeal = _reach_from_all(moving, blocked), now
        for _turn in range(weights.TURNS_AHEAD[variant.dice]):
            next_turn = np.maximum(reach.by_rolling(appeal), (moving.shortcuts * appeal).max(axis=1))
            appeal = now + weights.NEXT_TURN * goes_on * next_turn
        self._appeal = appeal
        self._rolling = reach.by_rolling(appeal)

    def appeal(self, spot: Spot) -> float:
        """Its own worth, and that of the best turns to follow."""
        return float(self._appeal[self._moving.index[spot]])

    def appeal_of_rolling(self, start: Spot, blocked: frozenset[Spot] = frozenset()) -> float:
        """With the squares that are `blocked` for this one roll."""
        if blocked:
            return float(_Reach(self._moving, [start], blocked).by_rolling(self._appeal)[0])
        return float(self._rolling[self._moving.index[start]])


class _Moving:
    """A game's board and dice as arrays. One past the last spot is nowhere."""

    def __init__(self, variant: Variant) -> None:
        board = variant.board
        self.whole_roll = variant.rules.whole_roll
        self.index = {spot: index for index, spot in enumerate(board.spots)}
        self.is_square = np.array([spot in board.squares for spot in board.spots] + [False])
        self.neighbours = np.full((len(self.index) + 1, max(map(len, map(board.neighbours, self.index)))), -1)
        self.shortcuts = np.zeros((len(self.index), len(self.index)), bool)
        for spot, index in self.index.items():
            near = [self.index[other] for other in board.neighbours(spot)]
            self.neighbours[index, : len(near)] = near
            self.shortcuts[index, [self.index[other] for other in variant.shortcuts(spot)]] = True
        self.totals = Counter(sum(roll.dice) for roll in rolls(variant.dice))
        self.chances = np.array(list(self.totals.values())) / self.totals.total()


class _Reach:
    """The ends of each roll from each start. A whole roll may step back here, which seldom adds an end."""

    def __init__(self, moving: _Moving, starts: Sequence[Spot], blocked: frozenset[Spot]) -> None:
        self._chances = moving.chances
        is_open = np.array([spot not in blocked for spot in moving.index] + [False])
        at_start = np.zeros((len(is_open), len(starts)), bool)
        at_start[[moving.index[start] for start in starts], range(len(starts))] = True
        may_stop_short = (~moving.is_square | (not moving.whole_roll))[:, None]
        walking, ends = at_start, [np.zeros_like(at_start)]
        for _step in range(max(moving.totals)):
            arrived = walking[moving.neighbours].any(axis=1) & is_open[:, None] & ~at_start
            ends.append(arrived | (ends[-1] & may_stop_short))
            walking = arrived & moving.is_square[:, None]
        table = np.stack([ends[total].T for total in moving.totals], axis=1)
        table[..., -1] = True
        self._ends = np.flatnonzero(table) % len(is_open)
        counts = table.sum(axis=2).ravel()
        self._firsts = counts.cumsum() - counts

    def by_rolling(self, appeal: NDArray[np.float64]) -> NDArray[np.float64]:
        """By start, the mean over the rolls of the best appeal in reach."""
        best = np.maximum.reduceat(np.append(appeal, 0.0)[self._ends], self._firsts)
        mean: NDArray[np.float64] = best.reshape(-1, len(self._chances)) @ self._chances
        return mean


@cache
def _moving(game: str, dice: int) -> _Moving:
    return _Moving(Variant(game, dice))


@lru_cache(maxsize=16)
def _reach_from_all(moving: _Moving, blocked: frozenset[Spot]) -> _Reach:
    return _Reach(moving, list(moving.index), blocked)


def chance_to_accuse(variant: Variant, spot: Spot) -> float:
    """That a turn from the spot gets to where one may accuse."""
    if any(map(variant.may_accuse_at, (spot, *variant.shortcuts(spot)))):
        return 1.0
    steps, totals = variant.board.distance(spot, CENTRE), _moving(variant.game, variant.dice).totals
    return sum(ways for total, ways in totals.items() if total >= steps) / totals.total()
