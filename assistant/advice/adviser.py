"""All the advice on one position, and how it follows what a virtual table knows beyond the record."""

from dataclasses import dataclass, replace
from math import inf
from typing import Literal

from assistant.advice import weights
from assistant.advice.accusing import Rival, Verdict, rivals, verdict
from assistant.advice.belief import believe
from assistant.advice.questions import Suggestion, best_questions
from assistant.advice.settling import Settling
from assistant.advice.tells import Hunch, hunches
from assistant.record import Card, Record


@dataclass(frozen=True)
class Advice:
    questions: tuple[Suggestion, ...]  # one for each room, best first
    accuse: Verdict
    rivals: tuple[Rival, ...]  # the closest first
    hunches: tuple[Hunch, ...]
    playing: bool  # False for a spectator, a player who is out, or a solved case
    in_reach: tuple[Card, ...] = ()  # rooms that come first, where a virtual table knows them

    @property
    def honest(self) -> Suggestion | None:
        """The best question that asks for a card in earnest, in reach if there is one."""
        found = [one.honest for one in self.questions if one.honest]
        return max(found, key=lambda one: (one.room in self.in_reach, one.score), default=None)

    @property
    def leading(self) -> list[Suggestion]:
        """The few to show first. The best honest question is among them, or beside one of them."""
        first, *rest = self.questions
        if not first.reason.seeks:
            rest.sort(
                key=lambda one: (one.room not in self.in_reach, -one.honest.score if one.honest else inf)
            )
        return [first, *rest][: weights.LEADING_QUESTIONS]


def advise(record: Record) -> Advice:
    """Raises `NoAdvice` if the record is impossible or too hard."""
    belief = believe(record)
    questions, accuse = best_questions(belief), verdict(belief)
    if belief.position.playing and not accuse.proven:
        settling = Settling(belief)
        questions = tuple(_with_odds(one, settling) for one in questions)
    return Advice(questions, accuse, rivals(belief), hunches(belief), belief.position.playing)


def _with_odds(suggestion: Suggestion, settling: Settling) -> Suggestion:
    """Not part of `best_questions`, since computer players need no reasons."""
    if suggestion.instead:
        return replace(suggestion, instead=_with_odds(suggestion.instead, settling))
    if not suggestion.reason.seeks:
        return suggestion
    return replace(suggestion, reason=replace(suggestion.reason, chance=settling.odds(suggestion.cards)))


@dataclass(frozen=True)
class Outlook:
    # The rooms where my next question can be asked, or probably can.
    rooms: tuple[Card, ...] = ()
    # How far my turn has come, in a game with no walk before an accusation.
    turn: Literal["waiting", "begun", "ending"] | None = None

    @property
    def key(self) -> str:
        """It changes whenever the advice may."""
        return " ".join([self.turn or "", *self.rooms])

    def fit(self, advice: Advice) -> Advice:
        questions = tuple(sorted(advice.questions, key=lambda one: one.room not in self.rooms))
        verdict = advice.accuse
        if self.turn:
            now = verdict.ready and (verdict.proven or self.turn == "ending")
            verdict = replace(verdict, now=now, turn="theirs" if self.turn == "waiting" else "mine")
        return replace(advice, questions=questions, accuse=verdict, in_reach=self.rooms)
