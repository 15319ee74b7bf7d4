"""What to ask, what to show and when to accuse. Results are plain data; `describe_*` words them."""

from assistant.advice.accusing import Rival, Verdict, accusing_bar, danger, rivals, verdict
from assistant.advice.adviser import Advice, advise
from assistant.advice.belief import Belief, NoAdvice, believe
from assistant.advice.questions import Suggestion, best_questions
from assistant.advice.showing import Showing, card_to_show, showing_order
from assistant.advice.tells import Hunch, hunches
from assistant.advice.wording import (
    describe_guess,
    describe_hunch,
    describe_question,
    describe_rival,
    describe_showing,
    describe_tell,
    describe_timing,
    percent,
)
