"""A game's set-up and public log as a line of text, which phones with no server pass to each other."""
