"""How a finished game went for each person, and what a device's results add up to."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from assistant.engine import Deal, Game, events
from assistant.game.model import Table


@dataclass(frozen=True)
class GameResult:
    """`name` is empty in a solo game, and `solved_in` is the winner's number of turns."""

    deal: str
    name: str
    game: str
    dice: int
    solved_in: int | None
    ended: float


@dataclass(frozen=True)
class TrackRecord:
    """One name's results in one kind of game, the latest first. Turns compare only within a kind."""

    name: str
    game: str
    dice: int
    results: tuple[GameResult, ...]

    @property
    def solves(self) -> list[int]:
        return [result.solved_in for result in self.results if result.solved_in]

    @property
    def usual_turns(self) -> float | None:
        return sum(self.solves) / len(self.solves) if self.solves else None

    @property
    def streak(self) -> int:
        """The wins since the last game that wasn't one."""
        return next((n for n, result in enumerate(self.results) if not result.solved_in), len(self.results))

    def is_best(self, result: GameResult) -> bool:
        """Whether it beats an earlier win, and every other."""
        others = [other.solved_in for other in self.results if other.solved_in and other != result]
        return result.solved_in is not None and bool(others) and result.solved_in < min(others)

    def result_of(self, deal: str) -> GameResult | None:
        return next((result for result in self.results if result.deal == deal), None)


def deal_key(deal: Deal) -> str:
    cards = [sorted(cards) for cards in (deal.case_file, *deal.hands)]
    return hashlib.sha256(json.dumps(cards).encode()).hexdigest()[:16]


def results_of(table: Table, game: Game) -> Iterator[tuple[str, GameResult]]:
    """Each with its owner. A game that the computer won in someone's place is no win of theirs."""
    variant = game.setup.variant
    for person in table.people:
        if person.is_present:
            seat = table.seat_of(person)
            has_won = seat == game.state.winner and person.suspect not in table.computers
            turns = sum(isinstance(event, events.TurnBegan) and event.seat == seat for event in game.events)
            solved_in = turns if has_won else None
            yield (
                person.owner,
                GameResult(
                    deal_key(game.deal), person.name, variant.game, variant.dice, solved_in, table.moved
                ),
            )


def track_records(results: Iterable[GameResult]) -> list[TrackRecord]:
    """The last played comes first."""
    kinds: dict[tuple[str, str, int], list[GameResult]] = {}
    for result in sorted(results, key=lambda result: -result.ended):
        kinds.setdefault((result.name, result.game, result.dice), []).append(result)
    return [TrackRecord(*kind, tuple(found)) for kind, found in kinds.items()]
