"""Changes that are worked out beside the database, and then stored exactly once."""
