"""The search: whether any deal fits, and which places are possible for each card."""

from assistant.deduction.search.choices import clues_fit
