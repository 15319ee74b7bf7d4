"""The double-check: how far the likeliest case file can be trusted, if a pass may have been a slip."""

from assistant.deduction.check.checking import Check, DoubtedPass, double_check

__all__ = ["Check", "DoubtedPass", "double_check"]
