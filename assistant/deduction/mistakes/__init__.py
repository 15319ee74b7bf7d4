"""A log that can't be true: which entries clash, why, and how to mend it."""

from assistant.deduction.mistakes.corrections import Correction, Mend, Slip
from assistant.deduction.mistakes.diagnosis import Diagnosis, conflict_and_repairs, diagnose
from assistant.deduction.mistakes.provisional import provisional, solve_open
from assistant.deduction.mistakes.wording import cards_to_recall, describe_mend

__all__ = [
    "Correction",
    "Diagnosis",
    "Mend",
    "Slip",
    "cards_to_recall",
    "conflict_and_repairs",
    "describe_mend",
    "diagnose",
    "provisional",
    "solve_open",
]
