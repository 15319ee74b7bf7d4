"""Playing alone: Today's case and its par, the next level, and which tables may move between devices."""

from dataclasses import replace
from itertools import count, pairwise
from random import Random
from typing import Final, Literal

from assistant.bots import LEVELS, choose_move
from assistant.engine import DEFAULT_VARIANT, view
from assistant.game import lobby, play
from assistant.game.model import Table, own_turns
from assistant.game.results import strongest
from assistant.jobs import compute
from assistant.rosters import BEFORE_OPENING, NOBODY

# A move's number must stay short enough to be sent in a form.
_MOST_EARLIER_MOVES: Final = 10**8
_PAR_LEVEL: Final = "sharp"
_LEAST_PAR: Final = 4  # Fewer turns are a fluke.


def todays_case(owner: str, day: int, now: float) -> Table:
    deal, par = compute(_deal_and_par, day)
    return replace(_dealt(owner, day, deal, now), par=par)


def _deal_and_par(day: int) -> tuple[int, int]:
    """The first of the day's deals that a strong computer wins from my seat, and its turns."""
    for deal in count():
        table, unused = _dealt("par", day, deal, 0), Random(0)
        while (game := table.game) and (seat := game.state.awaited) is not None:
            level = table.computers.get(table.suspects[seat], _PAR_LEVEL)
            move = choose_move(
                level, view(game, seat, computers=play.computer_seats(table)), table.luck(unused)
            )
            table = play.computer_move(table, move, unused, 0)
        mine = table.seat_of(table.people[0])
        if game and game.state.winner == mine and (turns := own_turns(game, mine)) >= _LEAST_PAR:
            break
    return deal, turns


def _dealt(owner: str, day: int, deal: int, now: float) -> Table:
    """No bonus cards, whose pile would depend on my play, and no master, whose floats vary by machine."""
    lot = Random(f"day {day} deal {deal}")
    # A sharp rival spoils half the deals, so only the first may have one, and the search stays short.
    opponents = [lot.choice(["casual", "sharp"]) if deal == 0 else "casual", *["casual"] * lot.randint(1, 3)]
    table = lobby.solo_table(owner, lot.choice(DEFAULT_VARIANT.suspects), opponents, False, lot)
    return lobby.start(replace(table, day=day), owner, lot, now)


def without_its_past(rematch: Table) -> Table:
    return replace(rematch, earlier_moves=0, winners=(), computer_winners=())


def next_level(table: Table) -> str | None:
    """That of the strongest opponent, after `a_level_up`."""
    return None if table.shared else _above(strongest(table))


def a_level_up(table: Table) -> Table:
    raised = {suspect: _above(level) or level for suspect, level in table.computers.items()}
    return replace(table, computers=raised) if next_level(table) else table


def _above(level: str) -> str | None:
    return dict(pairwise(LEVELS)).get(level)


def why_it_stays(table: Table, owner: str) -> Literal["with_others", "unfinished", "damaged"] | None:
    if table.owners != {owner} or any(person.owner not in (owner, NOBODY) for person in table.people):
        return "with_others"
    if table.shared and (table.game is None or table.under_way):
        # A lobby has nothing to keep, and a game under way would show every hand.
        return "unfinished"
    return None if table.game else "damaged"


def may_arrive(table: Table, owner: str) -> bool:
    """Whether a table from a file is one that play could have led to."""
    game, people = table.game, table.people
    if game is None or table.claims or why_it_stays(table, owner):
        return False
    is_solo = [(one.name, one.let_in_by) for one in people] == [("", None)] and not table.teams
    return (
        (table.shared or (is_solo and not any((*table.help_levels, *table.winners, *table.seats_apart))))
        and table.is_host(owner)
        and len({person.id for person in people}) == len(people) <= 4 * len(table.variant.suspects)
        and all(
            BEFORE_OPENING <= one.seen <= game.number and len(one.name) <= lobby.MAX_NAME for one in people
        )
        and {*table.computers, *table.computer_winners} <= set(table.variant.suspects)
        # A stored game never waits for dice or a draw.
        and (game.state.over or game.state.awaited is not None)
        and 0 <= table.earlier_moves < _MOST_EARLIER_MOVES
    )
