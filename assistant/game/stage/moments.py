"""What a page makes of a view's latest events: their motions and sounds, and the case file's unveiling."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final

from assistant.engine import Event, Game, View, events
from assistant.engine.moves import Draw, Roll
from assistant.record import Card, Seat

_RECENT: Final = 12
# The room hears a phone. So a sound goes by the kind of event, which is public, and never by a card.
_SOUNDS: Final[Mapping[type, str]] = {
    events.Rolled: "dice",
    events.Asked: "knock",
    events.Showed: "card",
    events.Looked: "card",
    events.Revealed: "card",
    events.Drew: "card",
    events.Unanswered: "hush",
    events.TurnBegan: "turn",
}


@dataclass(frozen=True)
class Unveiling:
    """An accusation, against what the case file holds. Nothing is `found` by those who may not look."""

    move: int
    seat: Seat
    named: tuple[Card, ...]
    found: tuple[Card, ...]


def cues(view: View, hears_all: bool) -> list[tuple[int, str]]:
    """Each recent sound, by its event's index. Among several phones, each sounds only for its own seat."""
    recent = list(enumerate(view.events))[-_RECENT:]
    return [
        (index, _SOUNDS[type(event)])
        for index, event in recent
        if type(event) in _SOUNDS
        and (_concerns(event, view.seat) or (hears_all and not isinstance(event, events.TurnBegan)))
    ]


def unveiling(view: View, news: Event | None) -> Unveiling | None:
    """Everyone waits as long for the verdict. Until the game is over, only the accuser sees inside."""
    if view.deal:
        last = next(event for event in reversed(view.events) if isinstance(event, events.Accused))
        return Unveiling(last.move, last.seat, last.cards, view.deal.case_file)
    if isinstance(news, events.Accused) and news.case_file:
        return Unveiling(news.move, news.seat, news.cards, news.case_file)
    for event in view.events[-_RECENT:]:
        if isinstance(event, events.Accused) and event.move == view.number and event.seat != view.seat:
            return Unveiling(event.move, event.seat, event.cards, ())
    return None


def _concerns(event: Event, seat: Seat | None) -> bool:
    return event.seat == seat or (isinstance(event, events.Showed) and event.to == seat)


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


@dataclass(frozen=True)
class Stops:
    """The game's `number` at one step of its replay, and positions in the replay, counted from 0."""

    number: int
    current: int
    last: int
    previous_turn: int
    next_turn: int


def stops(game: Game, wanted: int) -> Stops:
    """No step waits for chance."""
    beginnings = [event.move for event in game.events if isinstance(event, events.TurnBegan)]
    numbers = [
        number
        for number in range(beginnings[0], game.number + 1)
        if number == 0 or not isinstance(game.moves[number - 1], Roll | Draw)
    ]
    turns, last = list(map(numbers.index, beginnings)), len(numbers) - 1
    step = min(wanted, last)
    earlier, later = [turn for turn in turns if turn < step], [turn for turn in turns if turn > step]
    return Stops(numbers[step], step, last, max(earlier, default=0), min(later, default=last))
