"""What the page animates of a view's latest events."""

from typing import Any

from assistant.engine import Event, View, events
from assistant.record import Card

_RECENT = 12


def motions(view: View) -> list[dict[str, Any]]:
    """Each token's last recent move, in order. One without a path is a jump."""
    latest: dict[Card, dict[str, Any]] = {}
    for index, event in list(enumerate(view.events))[-_RECENT:]:
        own = view.setup.suspects[event.seat]
        match event:
            case events.Walked(path=path):
                latest[own] = {"event": index, "token": own, "path": path}
            case events.TookShortcut() | events.Jumped() | events.ClearedDoor():
                latest[own] = {"event": index, "token": own}
            case events.Pulled(token=token):
                latest[token] = {"event": index, "token": token}
    return sorted(latest.values(), key=lambda motion: motion["event"])


def latest_flourish(view: View) -> Event | None:
    """What the last move put on the table for all to see. Nobody needs showing the cards that they named."""
    for event in reversed(view.events):
        if event.move < view.number:
            break
        if isinstance(event, events.Rolled | events.Drew | events.Revealed):
            return event
        if isinstance(event, events.Asked) and event.seat != view.seat:
            return event
        if isinstance(event, events.Showed) and view.seat not in (event.to, *event.spies):
            return event
    return None


def is_unanswered(view: View, question: Event) -> bool:
    latest = view.events[-_RECENT:]
    return any(isinstance(event, events.Unanswered) and event.move == question.move for event in latest)


def question_before(view: View, outcome: Event) -> tuple[Card, ...]:
    asked = (event for event in reversed(view.events) if isinstance(event, events.Asked))
    return next(event.cards for event in asked if event.move <= outcome.move)
