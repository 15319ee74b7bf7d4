"""When each part of the case file could be known, and what an accusation rested on."""

from dataclasses import dataclass

from assistant.deduction import solve
from assistant.record import CASE_FILE, Accusation, Card, Question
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
    record = timeline.record
    for turn, move in timeline.moves:
        if isinstance(move, Accusation) and move.by == record.me:
            possible = timeline.solution(turn - 1).possible
            cleared = [
                timeline.first(card, CASE_FILE, turn - 1, has=False)
                for card in move.cards
                if CASE_FILE not in possible[card]
            ]
            knowing = knowing_after(timeline, turn - 1)
            chance = 0.0 if cleared else _chance(timeline, turn - 1, move.cards) if knowing.left else 1.0
            ruled_out = min(cleared, key=lambda one: one.turn, default=None)
            return Accusing(turn, move.cards, move.correct, knowing, chance, ruled_out)
    return None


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
