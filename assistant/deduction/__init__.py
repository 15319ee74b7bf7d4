"""What follows from a record: which places are possible for each card, and how likely."""

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.solution import Solution
from assistant.deduction.solver import certainties, fits, solve, solve_and_draw
