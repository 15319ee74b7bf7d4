"""The array types, and the random choice, that the exact count and the estimate share."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indexes: TypeAlias = NDArray[np.intp]
Picks: TypeAlias = NDArray[np.int8]


def running_sums(weights: Floats) -> Floats:
    """Down each column. For a few long rows this is several times faster than `cumsum`."""
    sums = weights.copy()
    for row in range(1, len(sums)):
        sums[row] += sums[row - 1]
    return sums


def pick_rows(sums: Floats, rng: np.random.Generator) -> Picks:
    """A random row for each column, in proportion to the weights that have these running sums."""
    points = rng.random(sums.shape[1]) * sums[-1]
    picks: Picks = (sums[:-1] <= points).sum(axis=0, dtype=np.int8)
    return picks
