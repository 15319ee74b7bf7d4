"""What follows from a record: which places are possible for each card, and how likely."""

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.solver import Solution, certainties, fits, solve, solve_and_draw
