"""Looking back: when the answer could be known, what was missed, and how an accuser knew."""
