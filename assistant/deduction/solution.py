"""What the solver returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from assistant.record import Card, Place


@dataclass(frozen=True)
class Solution:
    consistent: bool | None  # None: the budget ran out first.
    possible: Mapping[Card, frozenset[Place]]  # The places not ruled out. Empty if no deal fits.
    odds: Mapping[Card, Mapping[Place, float]] | None = None
    deals: int | None = None  # None unless counted exactly.
    margin: float | None = None  # For an estimate, the half-width of its widest 99% interval.
    too_hard: bool = False  # `possible` is then sound, but may not be complete.
    # For each seat, the numbers of cards that it can have been dealt. Empty if no deal fits.
    hand_sizes: tuple[frozenset[int], ...] = field(default=(), kw_only=True)

    def place_of(self, card: Card) -> Place | None:
        """The card's place, when that is certain."""
        places = self.possible.get(card, ())
        return next(iter(places)) if len(places) == 1 else None


@dataclass(frozen=True, eq=False)
class Deals:
    places: tuple[Place, ...]  # The seats in order, then the case file, face down and face up.
    where: NDArray[np.int8]  # (deal, card in deck order): where it lies now, as an index into `places`.
    earlier: tuple[NDArray[np.int8], ...] = ()  # The same, just before each of the record's departures.

    @property
    def dealt(self) -> NDArray[np.int8]:
        return self.earlier[0] if self.earlier else self.where
