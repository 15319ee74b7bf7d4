"""Looking back: when the answer could be known, what each question told, and how an accuser knew."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from assistant.advice import NoAdvice, Suggestion, believe, best_questions
from assistant.advice.position import askers, moves
from assistant.advice.questions import foresee
from assistant.deduction import Budget, Solution, certainties, fits, solve
from assistant.deduction.why import Explanation, explain
from assistant.record import (
    CASE_FILE,
    Accusation,
    Card,
    Cleared,
    Entry,
    Lacks,
    Place,
    Question,
    Record,
    Unclaimed,
)
from assistant.record.finds import find_times, found_before, with_finds, without_later_finds
from assistant.record.model import Verdict
from assistant.sheet.notes import Notes, mark_key, shows_deductions
from assistant.sheet.rows import columns
from assistant.sheet.seen import seen_only

# A card, its place, and after which turn I ticked it.
Ticks = frozenset[tuple[tuple[Card, Place], int]]

# A better question must be expected to tell this much more, by both measures.
_CLEARLY_MORE_BITS = 0.25
_CLEARLY_MORE_TIMES = 1.5


class Provable(NamedTuple):
    """After `turn`, the clues showed that the card lies in the place, or that it doesn't."""

    card: Card
    place: Place
    turn: int
    has: bool = True


@dataclass(frozen=True)
class Knowing:
    """The case file as one seat could know it after some turn."""

    known: tuple[Provable, ...]  # Earliest first.
    left: dict[str, tuple[Card, ...]]  # The other categories, each with the cards that it could still be.

    @property
    def whole(self) -> int | None:
        """The turn after which all of it could be known."""
        return None if self.left else self.known[-1].turn


@dataclass(frozen=True)
class Accusing:
    turn: int
    correct: bool
    knowing: Knowing  # Just before it.
    verdict: Verdict  # By the accuser's log at the time.
    ruled_out: Provable | None  # One of its cards that the clues had cleared.
    is_misled: bool = False  # By a pass on a card that was found only afterwards.
    is_revised: bool = False  # The log has been corrected since, and would now give another verdict.

    @property
    def chance(self) -> float | None:
        return None if isinstance(self.verdict, str) else self.verdict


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
class Lesson:
    """What one of my questions told me."""

    turn: int
    cards: tuple[Card, ...]
    placed: tuple[Provable, ...]
    cleared: tuple[Card, ...]  # No longer in the case file, though nobody knows where.
    crosses: int  # The places that it ruled out, for any card.
    foreseen: Provable | None  # I was shown a card whose place I could know already.
    better: Suggestion | None  # In the same room.


@dataclass(frozen=True)
class Story:
    knowing: Knowing
    accusing: Accusing | None
    questions_after: int  # Mine that came when I could know the whole answer.
    by_own_marks: bool
    missed: Missed | None
    is_complete: bool


@dataclass(frozen=True)
class Victory:
    knowing: Knowing
    chance: float | None  # Of a guess.
    has_accused: bool
    was_last_in: bool  # Everybody else had accused wrongly.


class Timeline:
    """Without what came from opening the case file: being told isn't working it out."""

    def __init__(self, record: Record, budget: Budget | None = None) -> None:
        self.record = record
        self.last = max(record.turn_numbers, default=0)
        self.budget = budget or Budget()
        self._log = _earned(record)
        self._solutions: dict[int, Solution] = {}

    @property
    def is_complete(self) -> bool:
        """Otherwise what was found is still true, but something may have been provable sooner."""
        return not any(solution.too_hard for solution in self._solutions.values())

    def after(self, turn: int) -> Record:
        """A find is a clue from when it was made. One after my last turn in play never was."""
        record, end = self.record, bisect_right(self.record.turn_numbers, turn)
        log = self._log[:end]
        if find_times(log) and (end < len(record.log) or record.solved or record.me in record.out):
            known = max(found_before(record, end), *(entry.after_find or 0 for entry in log))
            log = [without_later_finds(entry, known, passes_back=False) for entry in log]
        return record.with_log(log)

    def solution(self, turn: int) -> Solution:
        if turn not in self._solutions:
            self._solutions[turn] = certainties(self.after(turn), self.budget)
        return self._solutions[turn]

    def first(self, card: Card, place: Place, known_at: int, has: bool = True) -> Provable:
        """When something that is provable after turn `known_at` first was."""

        def is_known(turn: int) -> bool:
            solution = self.solution(turn)
            return solution.place_of(card) == place if has else place not in solution.possible[card]

        return Provable(card, place, _earliest(is_known, known_at), has)


def is_over(record: Record) -> bool:
    return record.solved or not askers(record)


def closing(record: Record) -> Accusation | None:
    """The right accusation, or else my own wrong one."""
    made = [one for one in record.log if isinstance(one, Accusation) and not one.ignored]
    return next(
        iter([one for one in made if one.correct] or [one for one in made if one.by == record.me]), None
    )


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
    knowing, accusing = knowing_after(timeline, timeline.last), _own_accusation(timeline)
    end, whole = _last_turn_in_play(timeline), knowing.whole
    asked = [turn for turn, _ in _own_questions(timeline) if turn <= end]
    return Story(
        knowing,
        accusing,
        sum(whole is not None and turn > whole for turn in asked),
        ticks is not None,
        None if ticks is None else _longest_missed(timeline, dict(ticks), end),
        timeline.is_complete,
    )


def lessons(record: Record, with_better: bool) -> list[Lesson]:
    """For a log that fits."""
    timeline, budget = Timeline(record), Budget() if with_better else None
    end = _last_turn_in_play(timeline)
    return [_lesson(timeline, turn, one, budget) for turn, one in _own_questions(timeline) if turn <= end]


def victory(record: Record) -> Victory:
    """From the winner's own record."""
    timeline = Timeline(record)
    accusing = _own_accusation(timeline)
    knowing = accusing.knowing if accusing else knowing_after(timeline, timeline.last)
    was_last_in = askers(record) == (record.me,)
    chance = accusing.chance if accusing else None
    return Victory(knowing, chance, accusing is not None, was_last_in)


def keeping_verdict(before: Record, after: Record) -> Record:
    """Notes on my accusation how it was judged, if this change would have it judged otherwise."""
    old, new = _accused_at(before), _accused_at(after)
    if old is None or new is None:
        return after
    was, now = before.with_log(before.log[: old + 1]), after.with_log(after.log[: new + 1])
    if was == now:
        return after
    verdict = was.log[old].verdict
    if set(was.log[old].cards) != set(now.log[new].cards):
        verdict = None if verdict is None else "unknown"
    else:
        verdict = _judged(Timeline(before), old).verdict if verdict is None else verdict
        verdict = None if verdict == _judged(Timeline(after), new).verdict else verdict
    return after.with_log([*after.log[:new], replace(after.log[new], verdict=verdict), *after.log[new + 1 :]])


def proof(record: Record, claim: Provable) -> Explanation | None:
    """From the turns up to the claim's alone. None if it didn't follow by then."""
    return explain(Timeline(record).after(claim.turn), claim.card, claim.place, claim.has)


def knowing_after(timeline: Timeline, turn: int) -> Knowing:
    possible = timeline.solution(turn).possible
    known, left = [], {}
    for category, cards in timeline.record.deck.items():
        candidates = tuple(card for card in cards if CASE_FILE in possible[card])
        if len(candidates) == 1:
            known.append(timeline.first(candidates[0], CASE_FILE, turn))
        else:
            left[category] = candidates
    return Knowing(tuple(sorted(known, key=lambda part: part.turn)), left)


def _earliest(holds: Callable[[int], bool], last: int) -> int:
    """For what stays true once it is. `last` if it holds at no turn before that."""
    return bisect_left(range(last), True, key=holds)


def _earned(record: Record) -> list[Entry]:
    """The log, ignoring what came from opening the case file: at the ending, or after a wrong accusation."""
    log: list[Entry] = []
    is_over = has_looked = False
    for turn in record.turns:
        entries = record.log[turn.start : turn.stop]
        accusers = {entry.by for entry in entries if isinstance(entry, Accusation) and not entry.ignored}
        # In a notebook the look has no entry of its own, and may be noted any number of turns later.
        has_looked |= record.me in accusers
        for entry in entries:
            if isinstance(entry, Accusation):
                is_over |= entry.correct and not entry.ignored
                is_told = entry.by == record.me
            else:
                is_told = (has_looked or bool(accusers)) and _may_note_a_look(entry)
            log.append(replace(entry, ignored=True) if is_over or is_told else entry)
    return log


def _may_note_a_look(entry: Entry) -> bool:
    is_own_note = isinstance(entry, Lacks) and not entry.public
    return is_own_note or isinstance(entry, Unclaimed | Cleared)


def _accused_at(record: Record) -> int | None:
    accusations = ((at, one) for at, one in enumerate(record.log) if isinstance(one, Accusation))
    return next((at for at, one in accusations if one.by == record.me and not one.ignored), None)


def _own_accusation(timeline: Timeline) -> Accusing | None:
    if (index := _accused_at(timeline.record)) is None:
        return None
    accusing, then = _judged(timeline, index), timeline.record.log[index].verdict
    return accusing if then is None else replace(accusing, verdict=then, ruled_out=None, is_revised=True)


def _judged(timeline: Timeline, index: int) -> Accusing:
    """The accusation at that index, with the passes that later finds have taken."""
    record = timeline.record
    move, turn, known = record.log[index], record.turn_numbers[index], found_before(record, index)
    assert isinstance(move, Accusation)
    log = [without_later_finds(entry, known, passes_back=True) for entry in record.log[: index + 1]]
    is_misled = not move.correct and tuple(log) != record.log[: index + 1]
    if is_misled:
        timeline = Timeline(with_finds(record.with_log(log)), timeline.budget)
    if (solution := timeline.solution(turn - 1)).consistent is False:
        return Accusing(turn, move.correct, Knowing((), dict(record.deck)), "clash", None, is_misled)
    cleared = [
        timeline.first(card, CASE_FILE, turn - 1, has=False)
        for card in move.cards
        if CASE_FILE not in solution.possible[card]
    ]
    knowing = knowing_after(timeline, turn - 1)
    chance = 0.0 if cleared else _chance(timeline, turn - 1, move.cards) if knowing.left else 1.0
    verdict = chance if chance is not None else "unknown" if solution.too_hard else "guess"
    ruled_out = None if is_misled else min(cleared, key=lambda one: one.turn, default=None)
    return Accusing(turn, move.correct, knowing, verdict, ruled_out, is_misled)


def _own_questions(timeline: Timeline) -> list[tuple[int, Question]]:
    """Each with its turn."""
    me = timeline.record.me
    return [(turn, one) for turn, one in moves(timeline.record) if isinstance(one, Question) and one.by == me]


def _chance(timeline: Timeline, turn: int, cards: tuple[Card, ...]) -> float | None:
    before = timeline.after(turn)
    every = solve(before, timeline.budget).deals
    right = solve(before.with_log([*before.log, Accusation(0, cards, True)]), timeline.budget)
    if right.consistent is False:
        return 0.0
    return right.deals / every if every and right.deals else None


def _longest_missed(timeline: Timeline, ticks: Mapping[tuple[Card, Place], int], end: int) -> Missed | None:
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
    return _earliest(lambda turn: seen_only(timeline.after(turn)).place_of(card) == place, stop + 1)


def _lesson(timeline: Timeline, turn: int, question: Question, budget: Budget | None) -> Lesson:
    # A note that I made afterwards has the turn's number too.
    log = list(timeline.after(turn).log)
    while log and log[-1].private:
        log.pop()
    before, after = timeline.solution(turn - 1), certainties(timeline.record.with_log(log), timeline.budget)
    lost = {card: before.possible[card] - places for card, places in after.possible.items()}
    placed = {card: place for card in lost if lost[card] and (place := after.place_of(card)) is not None}
    foreseen = (
        timeline.first(shown.card, shown.by, turn - 1)
        for shown in question.shown
        if shown.card is not None and shown.by is not None and not shown.overlooked
        if before.place_of(shown.card) == shown.by
    )
    return Lesson(
        turn,
        question.cards,
        tuple(Provable(card, place, turn) for card, place in placed.items()),
        tuple(card for card in lost if CASE_FILE in lost[card] and card not in placed),
        sum(map(len, lost.values())),
        next(foreseen, None),
        _better(timeline.after(turn - 1), question.cards, budget) if budget else None,
    )


def _better(known: Record, asked: tuple[Card, ...], budget: Budget) -> Suggestion | None:
    """The advice for that room, if it could be expected to tell much more about the case file."""
    if len(asked) < len(known.deck):
        return None
    try:
        belief = believe(known, budget=budget)
    except NoAdvice:
        return None
    (advised,) = best_questions(belief, asked)
    if not (honest := advised.honest) or set(asked) in (set(advised.cards), set(honest.cards)):
        return None
    both = [sorted(belief.position.index[card] for card in cards) for cards in (asked, honest.cards)]
    mine, its = foresee(belief, np.array(both)).case_file_bits
    return honest if its >= max(mine + _CLEARLY_MORE_BITS, mine * _CLEARLY_MORE_TIMES) else None


def _last_turn_in_play(timeline: Timeline) -> int:
    """The last before I accused or someone won."""
    endings = (
        turn - 1
        for turn, move in moves(timeline.record)
        if isinstance(move, Accusation) and (move.correct or move.by == timeline.record.me)
    )
    return next(endings, timeline.last)
