"""All the advice on one position."""

from dataclasses import dataclass

from assistant.advice.accusing import Verdict, verdict
from assistant.advice.belief import believe
from assistant.advice.opponents import Rival, rivals
from assistant.advice.questions import Suggestion, best_questions
from assistant.advice.tells import Hunch, hunches
from assistant.record import Record


@dataclass(frozen=True)
class Advice:
    questions: tuple[Suggestion, ...]  # one for each room, best first
    accuse: Verdict
    rivals: tuple[Rival, ...]  # the closest first
    hunches: tuple[Hunch, ...]
    playing: bool  # False for a spectator, a player who is out, or a solved case


def advise(record: Record) -> Advice:
    """Raises `NoAdvice` if the record is impossible or too hard."""
    belief = believe(record)
    return Advice(
        best_questions(belief), verdict(belief), rivals(belief), hunches(belief), belief.position.playing
    )
