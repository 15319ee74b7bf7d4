"""All that the server remembers, in one SQLite file."""
