"""How long a computer waits, so that people take in what just happened. Nothing hidden bears on it."""

from collections.abc import Mapping
from typing import Final

from assistant.engine import EndTurn, events
from assistant.table.model import Table

# Seconds after each kind of event, among friends and alone. Friends look away and talk.
_PAUSE_AFTER: Final[Mapping[type, tuple[float, float]]] = {
    events.RolledForFirst: (3.0, 1.8),
    events.Rolled: (1.0, 0),
    events.Walked: (1.3, 0.6),
    events.TookShortcut: (1.3, 0.5),
    events.Jumped: (1.3, 0.5),
    events.Stayed: (1.0, 0),
    events.Drew: (3.0, 1.5),
    events.Revealed: (3.0, 2.2),
    events.Unanswered: (3.5, 2.2),
    # As long as the case file takes to open.
    events.Accused: (5.4, 5.2),
}
_PAUSE: Final = (2.2, 0.8)
# A lone player knows their own question, but has to see the card that was shown for them.
_AFTER_OWN: Final[Mapping[type, float]] = {events.Asked: 0.4, events.Showed: 1.5, events.Accused: 3.2}
_FAST: Final = 0.35
# These come with another event, and need no time of their own.
_BY_THE_WAY: Final = (events.TurnBegan, events.Pulled, events.Passed, events.ClearedDoor)


def pause(table: Table) -> float:
    assert table.game
    # The pause before a turn was ended has been had.
    if table.game.moves and isinstance(table.game.moves[-1], EndTurn):
        return 0
    latest = table.game.events[-1]
    told = (e for e in reversed(table.game.events) if not isinstance(e, _BY_THE_WAY))
    last = next(told, latest)
    among_friends, alone = _PAUSE_AFTER.get(type(last), _PAUSE)
    if table.suspects[last.seat] not in table.computers:
        alone = _AFTER_OWN.get(type(last), alone)
    return (among_friends if table.shared else alone) * (_FAST if table.fast else 1)
