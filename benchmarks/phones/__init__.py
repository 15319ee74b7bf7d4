"""Phones that use a real server, for the load and crash benchmarks."""
