"""What `sharp` and `master` share: they look a few turns ahead on the board, and give little away."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from assistant.advice import showing_order
from assistant.bots.bot import Bot
from assistant.engine import CENTRE, Spot, Variant
from assistant.engine.legal import rolls
from assistant.record import CASE_FILE, Card, Place, Seat

TURNS_AHEAD = {2: 3, 1: 6, 0: 3}  # by the number of dice
NEXT_TURN = 0.6  # what something gained a turn later is worth
BONUS_SQUARE = 0.6  # as a share of the best room's worth
BONUS_SQUARE_ON_THE_WAY = 0.1  # as a share of reaching the centre
ADD_SIX = 0.2  # the card is played once it adds this share to a move's appeal


class Plan:
    """`worth` is what ending a move on each spot brings at once. Worth in the centre ends the game.

    `blocked` squares stay so for all the turns ahead.
    """

    def __init__(self, worth: Mapping[Spot, float], variant: Variant, blocked: frozenset[Spot]) -> None:
        self._moving = moving = _moving(variant.game, variant.dice)
        spots = variant.board.spots
        now = np.array([worth.get(spot, 0.0) for spot in spots])
        goes_on = np.array([spot != CENTRE or CENTRE not in worth for spot in spots])
        reach, appeal = _reach_from_all(moving, blocked), now
        for _turn in range(TURNS_AHEAD[variant.dice]):
            next_turn = np.maximum(reach.by_rolling(appeal), (moving.shortcuts * appeal).max(axis=1))
            appeal = now + NEXT_TURN * goes_on * next_turn
        self._appeal = appeal
        self._rolling = reach.by_rolling(appeal)

    def appeal(self, spot: Spot) -> float:
        """Its own worth, and that of the best turns to follow."""
        return float(self._appeal[self._moving.index[spot]])

    def appeal_of_rolling(self, start: Spot, blocked: frozenset[Spot]) -> float:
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
        # A matrix product rounds differently from machine to machine, and would break ties differently.
        sums: NDArray[np.float64] = (best.reshape(-1, len(self._chances)) * self._chances).cumsum(axis=1)
        return sums[:, -1]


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


class Strategist(Bot):
    @abstractmethod
    def worth_of_rooms(self) -> Mapping[Spot, float]:
        """What asking in each room brings. On the way to accuse, as a share of reaching the centre."""

    @abstractmethod
    def chance(self, card: Card, place: Place) -> float:
        """That the card lies there."""

    @property
    def heads_for_centre(self) -> bool:
        return not self.variant.rules.accuse_anywhere and self.accusation() is not None

    def guess(self) -> tuple[Card, ...]:
        categories = self.variant.deck.values()
        return tuple(max(cards, key=lambda card: self.chance(card, CASE_FILE)) for cards in categories)

    @cached_property
    def plan(self) -> Plan:
        worth = dict(self.worth_of_rooms())
        if self.heads_for_centre:
            worth[CENTRE] = 1.0
            bonus = BONUS_SQUARE_ON_THE_WAY
        else:
            bonus = BONUS_SQUARE * max(worth.values())
        if self.view.setup.bonus_cards and not self.view.state.turn.drawn:
            worth |= dict.fromkeys(self.variant.board.bonus_squares, bonus)
        return Plan(worth, self.variant, self.view.state.blocked_for_good(self.seat))

    def appeal(self, spot: Spot) -> float:
        return self.plan.appeal(spot)

    def appeal_of_rolling(self) -> float:
        return self.plan.appeal_of_rolling(self.here, self.view.state.blocked(self.seat))

    def wants_more_steps(self, within_reach: Spot, further: Spot) -> bool:
        if further == CENTRE and self.accusation():
            return within_reach != CENTRE
        return self.appeal(further) > (1 + ADD_SIX) * self.appeal(within_reach)

    def card_to_show(self, cards: Sequence[Card], to: Seat | None) -> Card:
        viewers = self.view.state.others(self.seat) if to is None else [to]
        orders = [[showing.card for showing in showing_order(self.view.record, seat)] for seat in viewers]
        return min(cards, key=lambda card: sum(order.index(card) for order in orders))

    def seat_to_pick(self) -> Seat:
        """The one whose hand is least known, so that the card is likeliest to be news."""

        def doubt(seat: Seat) -> float:
            chances = (self.chance(card, seat) for card in self.view.record.cards)
            return sum(chance * (1 - chance) for chance in chances)

        return max(self.view.state.others(self.seat), key=doubt)
