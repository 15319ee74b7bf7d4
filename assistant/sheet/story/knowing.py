"""When each part of the case file could be known, and what an accusation rested on."""

from dataclasses import dataclass

from assistant.deduction import solve
from assistant.record import CASE_FILE, Accusation, Card, Question
from assistant.record.finds import found_before, with_finds, without_later_finds
from assistant.sheet.story.timeline import Provable, Timeline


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
    cards: tuple[Card, ...]
    correct: bool
    knowing: Knowing  # Just before it.
    chance: float | None  # That it was right, by the accuser's clues. None unless counted exactly.
    ruled_out: Provable | None  # One of its cards that the clues had cleared.
    is_misled: bool = False  # By a pass on a card that was found only afterwards.
    is_revised: bool = False  # The log no longer shows what it rested on, so it can't be judged.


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


def own_accusation(timeline: Timeline) -> Accusing | None:
    """Judged by the log as it stood then, with the passes that later finds have taken."""
    record = timeline.record
    own = ((at, one) for at, one in timeline.moves if isinstance(one, Accusation) and one.by == record.me)
    turn, move = next(own, (0, None))
    if move is None:
        return None
    index = record.log.index(move)
    known = found_before(record, index)
    log = [without_later_finds(entry, known, passes_back=True) for entry in record.log[: index + 1]]
    is_misled = not move.correct and tuple(log) != record.log[: index + 1]
    if is_misled:
        timeline, whole = Timeline(with_finds(record.with_log(log)), timeline.budget), timeline
        if not timeline.solution(turn - 1).consistent:
            return Accusing(
                turn, move.cards, False, knowing_after(whole, turn - 1), None, None, is_revised=True
            )
    possible = timeline.solution(turn - 1).possible
    cleared = [
        timeline.first(card, CASE_FILE, turn - 1, has=False)
        for card in move.cards
        if CASE_FILE not in possible[card]
    ]
    knowing = knowing_after(timeline, turn - 1)
    chance = 0.0 if cleared else _chance(timeline, turn - 1, move.cards) if knowing.left else 1.0
    ruled_out = None if is_misled else min(cleared, key=lambda one: one.turn, default=None)
    is_revised = move.revised and not move.correct
    return Accusing(turn, move.cards, move.correct, knowing, chance, ruled_out, is_misled, is_revised)


def own_questions(timeline: Timeline) -> list[tuple[int, Question]]:
    """Each with its turn."""
    me = timeline.record.me
    return [(turn, one) for turn, one in timeline.moves if isinstance(one, Question) and one.by == me]


def _chance(timeline: Timeline, turn: int, cards: tuple[Card, ...]) -> float | None:
    before = timeline.after(turn)
    every = solve(before, timeline.budget).deals
    right = solve(before.with_log([*before.log, Accusation(0, cards, True)]), timeline.budget)
    if right.consistent is False:
        return 0.0
    return right.deals / every if every and right.deals else None
