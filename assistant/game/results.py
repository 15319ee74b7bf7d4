"""How a game went for each person, at either kind of table, and what a device's results add up to."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile
from typing import NamedTuple

from assistant.advice.position import moves
from assistant.bots import LEVELS
from assistant.engine import Deal, view
from assistant.game import sight
from assistant.game.model import Table, own_turns
from assistant.game.stage.help import help_for
from assistant.record import Accusation, Record, Seat
from assistant.sheet.notes import NOTEBOOK_HELP, Notes


@dataclass(frozen=True)
class GameResult:
    deal: str
    name: str  # Empty in a solo game.
    game: str  # Empty at a real table.
    dice: int
    solved_in: int | None  # The winner's own turns.
    ended: float
    level: str = ""  # Of the strongest computer.
    help: str = ""  # The most that was used. Earlier releases kept none.
    day: int = 0  # Of Today's case.

    @property
    def is_only_begun(self) -> bool:
        """It marks that a day's one try has been taken, whatever became of it."""
        return bool(self.day) and not self.help


class ResultKind(NamedTuple):
    """Turns compare only within one of these."""

    name: str
    game: str
    dice: int
    level: str
    help: str
    is_daily: bool


@dataclass(frozen=True)
class TrackRecord:
    kind: ResultKind
    results: tuple[GameResult, ...]  # The latest first.

    @property
    def solves(self) -> list[int]:
        return [result.solved_in for result in self.results if result.solved_in]

    @property
    def usual_turns(self) -> float | None:
        return sum(self.solves) / len(self.solves) if self.solves else None

    def is_best(self, result: GameResult) -> bool:
        """Whether it beats an earlier win, and every other."""
        others = [other.solved_in for other in self.results if other.solved_in and other != result]
        return result.solved_in is not None and bool(others) and result.solved_in < min(others)


def deal_key(deal: Deal) -> str:
    return _key([sorted(cards) for cards in (deal.case_file, *deal.hands)])


def strongest(table: Table) -> str:
    """Of the computers that play for nobody else."""
    levels = (level for suspect, level in table.computers.items() if not table.people_at(suspect))
    return max(levels, key=LEVELS.index, default="")


def results_of(table: Table, notes_at: Callable[[Seat], Notes]) -> Iterator[tuple[str, GameResult]]:
    """Each with its owner. A game that the computer won in someone's place is no win of theirs."""
    assert table.game
    game, variant = table.game, table.variant
    base = GameResult(
        deal_key(game.deal), "", variant.game, variant.dice, None, table.moved, strongest(table)
    )
    for person in table.people:
        if person.is_present and not table.is_second_try:
            seat = table.seat_of(person)
            has_won = seat == game.state.winner and person.suspect not in table.computers
            turns = own_turns(game, seat) if has_won else None
            used = notes_at(seat).having_used(help_for(table, sight.onlookers(table, person))).most_help
            yield (
                person.owner,
                replace(base, name=person.name, solved_in=turns, help=used or "", day=table.day),
            )


def help_to_note(before: Table, after: Table) -> Iterator[tuple[Seat, str]]:
    """The help that a change in mid-game would hide from the result, by whatever page it came."""
    assert before.game
    # A stand-in does all that the advice would.
    for suspect in after.computers.keys() - before.computers.keys():
        yield after.suspects.index(suspect), "advice"
    staying = {person.id: person for person in after.people}
    for person in before.people:
        if person.id in staying and person.name in before.help_levels:
            level, seat = help_for(before, sight.onlookers(before, person)), before.seat_of(person)
            is_left = level != help_for(after, sight.onlookers(after, staying[person.id]))
            # Before the first clue, it has told nothing.
            if is_left and view(before.game, seat).record.log:
                yield seat, level


def notebook_result(record: Record, notes: Notes, now: float) -> GameResult | None:
    """Once I have accused or somebody has won. The key rests on the game, so a copy has the same one."""
    if record.me is None or not (record.solved or record.me in record.out):
        return None
    turns = set()
    for turn, move in moves(record):
        if move.by == record.me:
            turns.add(turn)
        if isinstance(move, Accusation) and (move.correct or move.by == record.me):
            key = _key([sorted(record.hand), sorted(move.cards), [one.name for one in record.players], turn])
            solved_in = len(turns) if move.correct and move.by == record.me else None
            used = notes.having_used(notes.help or NOTEBOOK_HELP).most_help
            return GameResult(key, "", "", 0, solved_in, now, help=used or "")
    return None


def track_records(results: Iterable[GameResult]) -> list[TrackRecord]:
    """The last played comes first."""
    kinds: dict[ResultKind, list[GameResult]] = {}
    for one in sorted(results, key=lambda result: -result.ended):
        if not one.is_only_begun:
            kind = ResultKind(one.name, one.game, one.dice, one.level, one.help, bool(one.day))
            kinds.setdefault(kind, []).append(one)
    return [TrackRecord(kind, tuple(found)) for kind, found in kinds.items()]


def wins_in_a_row(results: Sequence[GameResult], last: GameResult) -> int:
    """That name's, in virtual games of any kind, up to and including `last`. The latest comes first."""
    earlier = results[results.index(last) :]
    own = (one for one in earlier if one.name == last.name and one.game and not one.is_only_begun)
    return len(list(takewhile(lambda one: one.solved_in, own)))


def run_of_days(results: Iterable[GameResult], today: int) -> int:
    """Today may be unsolved still. After a journey west, tomorrow may be solved already."""
    solved = {result.day for result in results if result.day and result.solved_in}
    start = today if today in solved else today - 1
    return sum(
        len(list(takewhile(solved.__contains__, days))) for days in (count(start, -1), count(start + 1))
    )


def _key(game: object) -> str:
    return hashlib.sha256(json.dumps(game).encode()).hexdigest()[:16]
