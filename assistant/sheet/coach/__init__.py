"""The coach: the app keeps the clerical marks, and the player does the thinking."""
