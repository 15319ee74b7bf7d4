"""The count: how many deals fit, and so how likely each place is."""
