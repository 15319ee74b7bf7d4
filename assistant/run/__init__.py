"""The ways to run Casefile: its commands, a server for many phones, and alone in a phone's browser."""
