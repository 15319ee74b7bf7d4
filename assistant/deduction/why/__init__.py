"""Why a mark is on the sheet: the entries that force it, and the steps from them to it."""

from assistant.deduction.why.arguments import explain, explain_each
from assistant.deduction.why.open_cells import clues_on
from assistant.deduction.why.phrases import Sentence
from assistant.deduction.why.steps import Explanation, Fact, Rule, Step
from assistant.deduction.why.wording import sentences
