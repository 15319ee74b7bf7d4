"""What to ask, what to show and when to accuse. Results are plain data; `describe_*` words them."""

from assistant.advice.accusing import Verdict, accusing_bar, verdict
from assistant.advice.adviser import Advice, advise
from assistant.advice.belief import Belief, NoAdvice, believe
from assistant.advice.hindsight import AskedQuestion, Review, review
from assistant.advice.opponents import Rival, danger, dangers, rivals
from assistant.advice.purposes import Purpose
from assistant.advice.questions import Suggestion, best_questions
from assistant.advice.showing import Showing, card_to_show, showing_order
from assistant.advice.tells import Hunch, Tell, hunches
from assistant.advice.wording import (
    describe_danger,
    describe_difference,
    describe_guess,
    describe_hunch,
    describe_question,
    describe_review,
    describe_risk,
    describe_rival,
    describe_showing,
    describe_step,
    describe_tell,
    describe_timing,
    percent,
)

__all__ = [
    "Advice",
    "AskedQuestion",
    "Belief",
    "Hunch",
    "NoAdvice",
    "Purpose",
    "Review",
    "Rival",
    "Showing",
    "Suggestion",
    "Tell",
    "Verdict",
    "accusing_bar",
    "advise",
    "believe",
    "best_questions",
    "card_to_show",
    "danger",
    "dangers",
    "describe_danger",
    "describe_difference",
    "describe_guess",
    "describe_hunch",
    "describe_question",
    "describe_review",
    "describe_risk",
    "describe_rival",
    "describe_showing",
    "describe_step",
    "describe_tell",
    "describe_timing",
    "hunches",
    "percent",
    "review",
    "rivals",
    "showing_order",
    "verdict",
]
