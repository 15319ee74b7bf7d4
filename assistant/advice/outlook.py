"""What a virtual table knows beyond the record, and how the advice follows it."""

from dataclasses import dataclass, replace
from typing import Literal

from assistant.advice.adviser import Advice
from assistant.record import Card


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
