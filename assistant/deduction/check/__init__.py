"""The double-check: how far the likeliest case file can be trusted, if a pass may have been a slip."""

from assistant.deduction.check.checking import Check, double_check
