"""Which tables may move between devices: a solo game, and a finished one that was played on one phone."""

from typing import Final, Literal

from assistant.game.lobby import MAX_NAME
from assistant.game.model import Table
from assistant.rosters import BEFORE_OPENING, NOBODY

# A move's number must stay short enough to be sent in a form.
_MOST_EARLIER_MOVES: Final = 10**8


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
        and all(BEFORE_OPENING <= one.seen <= game.number and len(one.name) <= MAX_NAME for one in people)
        and {*table.computers, *table.computer_winners} <= set(table.variant.suspects)
        # A stored game never waits for dice or a draw.
        and (game.state.over or game.state.awaited is not None)
        and 0 <= table.earlier_moves < _MOST_EARLIER_MOVES
    )
