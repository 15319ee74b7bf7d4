"""A seat's whole story, and a winner's, as values with no language in them."""

from dataclasses import dataclass

from assistant.advice.position import askers
from assistant.deduction import fits
from assistant.record import Accusation, Card, Place, Record
from assistant.sheet.notes import Notes, mark_key, shows_deductions
from assistant.sheet.rows import columns
from assistant.sheet.story.knowing import Accusing, Knowing, knowing_after, own_accusation, own_questions
from assistant.sheet.story.lessons import Missed, Wasted, longest_missed, most_wasted
from assistant.sheet.story.timeline import Timeline

# A card, its place, and after which turn I ticked it.
Ticks = frozenset[tuple[tuple[Card, Place], int]]


@dataclass(frozen=True)
class Story:
    knowing: Knowing
    accusing: Accusing | None
    questions: int  # Of mine.
    questions_after: int  # Those that came when I could know the whole answer.
    by_own_marks: bool
    missed: Missed | None
    wasted: Wasted | None
    is_complete: bool


@dataclass(frozen=True)
class Victory:
    knowing: Knowing
    chance: float | None  # Of a guess.
    has_accused: bool
    was_last_in: bool  # Everybody else had accused wrongly.
    is_complete: bool


def is_over(record: Record) -> bool:
    return record.solved or not askers(record)


def own_ticks(record: Record, notes: Notes) -> Ticks | None:
    """None unless the player does the deducing, and has kept marks. A tick with no time counts as prompt."""
    if shows_deductions(notes.help) or not notes.marks:
        return None
    places = {mark_key(record, place): place for place in columns(record)}
    numbers = [0, *(record.turn_numbers[turn.start] for turn in record.turns)]
    return frozenset(
        ((card, places[key]), numbers[min(notes.marked_at.get(card, {}).get(key, 0), len(record.turns))])
        for card, row in notes.marks.items()
        for key, mark in row.items()
        if mark == "yes" and key in places
    )


def tell(record: Record, ticks: Ticks | None) -> Story | None:
    """None unless the log is known to fit, since a story drawn from a mistake would be false."""
    timeline = Timeline(record)
    if not fits(record, timeline.budget):
        return None
    knowing, accusing = knowing_after(timeline, timeline.last), own_accusation(timeline)
    end, whole = _last_turn_in_play(timeline), knowing.whole
    asked = [turn for turn, _ in own_questions(timeline) if turn <= end]
    return Story(
        knowing,
        accusing,
        len(asked),
        sum(whole is not None and turn > whole for turn in asked),
        ticks is not None,
        None if ticks is None else longest_missed(timeline, dict(ticks), end),
        most_wasted(timeline, end if whole is None else min(whole, end)),
        timeline.is_complete,
    )


def victory(record: Record) -> Victory:
    """From the winner's own record."""
    timeline = Timeline(record)
    accusing = own_accusation(timeline)
    knowing = accusing.knowing if accusing else knowing_after(timeline, timeline.last)
    was_last_in = askers(record) == (record.me,)
    chance = accusing.chance if accusing else None
    return Victory(knowing, chance, accusing is not None, was_last_in, timeline.is_complete)


def _last_turn_in_play(timeline: Timeline) -> int:
    """The last before I accused or someone won."""
    endings = (
        turn - 1
        for turn, move in timeline.moves
        if isinstance(move, Accusation) and (move.correct or move.by == timeline.record.me)
    )
    return next(endings, timeline.last)
