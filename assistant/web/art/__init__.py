"""The artwork that templates draw with."""
