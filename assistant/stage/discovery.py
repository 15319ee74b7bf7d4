"""The moments that a page makes much of: the sounds of the latest events, and the case file's opening."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from assistant.engine import Event, View, events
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
        if type(event) in _SOUNDS and (_concerns(event, view.seat) or (hears_all and _is_for_all(event)))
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


def _is_for_all(event: Event) -> bool:
    return not isinstance(event, events.TurnBegan)
