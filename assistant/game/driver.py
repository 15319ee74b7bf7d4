"""What happens at a table with nobody tapping: when it is due, and the computers' moves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random, SystemRandom

from assistant import rosters
from assistant.bots import choose_move
from assistant.engine import Move, Phase, View, view
from assistant.game import play
from assistant.game.model import Table
from assistant.jobs import offload


@dataclass(frozen=True)
class Dealer:
    """Where a game's chance and pace come from. No command sets them, since a seed tells every hand."""

    seed: int | None = None
    # The share of the computers' usual pauses that is kept.
    pauses: float = 1

    def chance(self, move_number: int) -> Random:
        """Drawn as it is needed, so none is stored ahead. With a seed, other games don't bear on it."""
        return SystemRandom() if self.seed is None else Random(f"{self.seed} {move_number}")


def next_due(table: Table, pauses: float = 1) -> float | None:
    dues = play.computer_due(table, pauses), rosters.claim_due(table)
    return min((due for due in dues if due is not None), default=None)


def steps_due(table: Table, dealer: Dealer, clock: Callable[[], float]) -> Iterator[Table]:
    """The table once new phones are let in, and then after each computer's move that is due."""
    yield (table := rosters.admit_claims(table, clock()))
    while (due := play.computer_due(table, dealer.pauses)) is not None and due <= clock():
        mover = play.computer_to_move(table)
        assert mover and table.game
        seat, level = mover
        chance = dealer.chance(table.number)
        seen = view(table.game, seat, computers=play.computer_seats(table))
        move = _choose(level, seen, table.luck(Random(chance.getrandbits(128))))
        yield (table := play.computer_move(table, move, chance, clock()))


def _choose(level: str, seen: View, rng: Random) -> Move:
    """Answers take under a millisecond, choice or no choice, so they never wait for a worker."""
    if level == "casual" or seen.state.phase in (Phase.ANSWER, Phase.REVEAL):
        return choose_move(level, seen, rng)
    return offload(choose_move, level, seen, rng)
