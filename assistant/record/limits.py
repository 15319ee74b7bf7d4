"""The largest record that is accepted."""

MAX_CARDS = 60
MAX_PLAYERS = 12
MAX_ENTRIES = 2000
MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32
