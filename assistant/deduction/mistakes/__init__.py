"""A log that can't be true: which entries clash, why, and how to mend it."""

from assistant.deduction.mistakes.corrections import Correction, Mend, Slip
from assistant.deduction.mistakes.diagnosis import Diagnosis, conflict_and_repairs
from assistant.deduction.mistakes.mends import diagnose
from assistant.deduction.mistakes.provisional import provisional, solve_open
from assistant.deduction.mistakes.wording import describe_mend

__all__ = [
    "Correction",
    "Diagnosis",
    "Mend",
    "Slip",
    "conflict_and_repairs",
    "describe_mend",
    "diagnose",
    "provisional",
    "solve_open",
]
