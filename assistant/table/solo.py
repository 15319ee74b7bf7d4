"""Whether a table from outside is one that a solo game could have led to."""

from typing import Final

from assistant.table.model import BEFORE_OPENING, Table

# A move's number must stay short enough to be sent in a form.
_MOST_EARLIER_MOVES: Final = 10**8


def is_sound_solo(table: Table, owner: str) -> bool:
    game = table.game
    if game is None or table.shared or table.teams or table.claims or len(table.people) != 1:
        return False
    (person,) = table.people
    return (
        (person.owner, person.name, person.host, person.away, person.let_in_by)
        == (owner, "", True, False, None)
        and set(table.computers) <= set(table.variant.suspects)
        and not (table.help_levels or table.seats_apart or table.computers_apart)
        # A stored game never waits for dice or a draw.
        and (game.state.over or game.state.awaited is not None)
        and BEFORE_OPENING <= person.seen <= game.number
        and 0 <= table.earlier_moves < _MOST_EARLIER_MOVES
        and 0 <= table.moved < 2**53
        and all(name == "" for name in table.winners)
        and all(suspect in table.variant.suspects for suspect in table.computer_winners)
    )
