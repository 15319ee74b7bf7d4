"""A log that can't be true: which entries clash, why, and how to mend it."""

from assistant.deduction.mistakes.corrections import Correction, Slip
from assistant.deduction.mistakes.diagnosis import Diagnosis, conflict_and_repairs, provisional
