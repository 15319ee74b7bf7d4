"""Moves a table on when its time has come. Requests do it, so a restart or a second server is harmless."""

import threading
import time
from dataclasses import dataclass
from random import Random, SystemRandom

from assistant.bots import choose_move
from assistant.engine import Move, Phase, View, view
from assistant.jobs import Busy, offload
from assistant.store import tables
from assistant.store.database import Database
from assistant.table import claims, play
from assistant.table.model import Saved, Table

# While skipping, one request makes moves for this long, and the next one carries on.
_SKIP_SECONDS = 0.15

# Only saves work when several phones poll at once. The version check keeps a move from counting twice.
_driving: set[str] = set()
_driving_lock = threading.Lock()


@dataclass(frozen=True)
class Dealer:
    """Where a game's chance and pace come from. No command sets them, since a seed tells every hand."""

    seed: int | None = None
    # The share of the computers' usual pauses that is kept.
    pauses: float = 1

    def chance(self, move_number: int) -> Random:
        """Drawn as it is needed, so none is stored ahead. With a seed, other games don't bear on it."""
        return SystemRandom() if self.seed is None else Random(f"{self.seed} {move_number}")


def moved_on(database: Database, saved: Saved, dealer: Dealer) -> Saved:
    """The table with whatever is due done. Computers think outside the write lock."""
    if saved.due is None or saved.due > time.time() or not _take_wheel(saved.id):
        return saved
    try:
        table = _after_computers(claims.admit_claims(saved.table, time.time()), dealer)
        with database.write() as db:
            return tables.save(db, saved, table, dealer.pauses) or tables.load(db, saved.id) or saved
    except Busy:
        return saved
    finally:
        _driving.discard(saved.id)


def _take_wheel(table_id: str) -> bool:
    with _driving_lock:
        is_free = table_id not in _driving
        _driving.add(table_id)
    return is_free


def _after_computers(table: Table, dealer: Dealer) -> Table:
    until = time.monotonic() + _SKIP_SECONDS
    while (due := play.computer_due(table, dealer.pauses)) is not None and due <= time.time():
        mover = play.computer_to_move(table)
        assert mover and table.game
        seat, level = mover
        chance = dealer.chance(table.number)
        seen = view(table.game, seat, computers=play.computer_seats(table))
        table = play.computer_move(table, _choose(level, seen, chance), chance, time.time())
        if time.monotonic() > until:
            break
    return table


def _choose(level: str, seen: View, chance: Random) -> Move:
    """Answers take under a millisecond, choice or no choice, so they never wait for a worker."""
    rng = Random(chance.getrandbits(128))
    if level == "casual" or seen.state.phase in (Phase.ANSWER, Phase.REVEAL):
        return choose_move(level, seen, rng)
    return offload(choose_move, level, seen, rng)
