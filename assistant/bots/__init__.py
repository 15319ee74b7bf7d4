"""Computer players. Each is given only its seat's view."""

from collections.abc import Mapping
from random import Random

from assistant.bots.bot import Bot
from assistant.bots.casual import Casual
from assistant.bots.master import Master
from assistant.bots.sharp import Sharp
from assistant.engine import Move, View

_BOTS: Mapping[str, type[Bot]] = {"casual": Casual, "sharp": Sharp, "master": Master}
LEVELS = tuple(_BOTS)  # weakest first


def choose_move(level: str, view: View, rng: Random) -> Move:
    """One of `view.legal`. The same view and the same state of `rng` give the same move."""
    return _BOTS[level](view, rng).move()
