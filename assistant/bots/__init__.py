"""Computer players. Each is given only its seat's view."""

from assistant.bots.levels import LEVELS, choose_move

__all__ = ["LEVELS", "choose_move"]
