"""What a player could have done better: a tick that came late, or a question that told what was known."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from assistant.record import Card, Place
from assistant.sheet.seen import seen_only
from assistant.sheet.story.knowing import own_questions
from assistant.sheet.story.timeline import Provable, Timeline, earliest


@dataclass(frozen=True)
class Missed:
    """A card's place that took thought to find, and stood without my tick until turn `until`."""

    fact: Provable
    until: int
    ended_by: Literal["ticked", "seen", "nothing"]

    @property
    def turns(self) -> int:
        return self.until - self.fact.turn


@dataclass(frozen=True)
class Wasted:
    """In `turn` I was shown a card whose place I could know already."""

    fact: Provable
    turn: int


def longest_missed(timeline: Timeline, ticks: Mapping[tuple[Card, Place], int], end: int) -> Missed | None:
    """`ticks` says after which turn each was made. Play ended for me after turn `end`."""
    missed = (one for one in _missed(timeline, ticks, end) if one.turns > 0)
    return max(missed, key=lambda one: one.turns, default=None)


def _missed(timeline: Timeline, ticks: Mapping[tuple[Card, Place], int], end: int) -> Iterator[Missed]:
    record = timeline.record
    # A leaver's cards are theirs only until they go.
    leavings = {one.seat: record.turn_numbers[at] - 1 for at, one in record.departures.items()}
    stops = {seat: min(turn, end) for seat, turn in leavings.items()}
    for stop in sorted({end, *stops.values()}):
        for card in record.cards:
            place = timeline.solution(stop).place_of(card)
            if place is None or stop != (stops.get(place, end) if isinstance(place, int) else end):
                continue
            fact, seen = timeline.first(card, place, stop), _seen_at(timeline, card, place, stop)
            ticked = ticks.get((card, place), stop + 1)
            if ticked <= min(seen, stop):
                yield Missed(fact, ticked, "ticked")
            else:
                yield Missed(fact, seen, "seen") if seen <= stop else Missed(fact, stop, "nothing")


def _seen_at(timeline: Timeline, card: Card, place: Place, stop: int) -> int:
    """When the app ticked it for me. Past `stop` if it never did."""
    return earliest(lambda turn: seen_only(timeline.after(turn)).place_of(card) == place, stop + 1)


def most_wasted(timeline: Timeline, end: int) -> Wasted | None:
    """The one whose answer had been known for longest, up to turn `end`."""
    wasted = [
        Wasted(timeline.first(shown.card, shown.by, turn - 1), turn)
        for turn, question in own_questions(timeline)
        if turn <= end
        for shown in question.shown
        if shown.card is not None and shown.by is not None and not shown.overlooked
        if timeline.solution(turn - 1).place_of(shown.card) == shown.by
    ]
    return max(wasted, key=lambda one: one.turn - one.fact.turn, default=None)
