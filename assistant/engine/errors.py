"""The engine's refusals. Each carries a message for the player."""

from assistant.language import UserError


class BadSetup(UserError):
    """No game can be played with these seats or this deal."""


class MalformedMove(UserError):
    """The text is no move that a player could ever make."""


class IllegalMove(UserError):
    """The rules don't allow the move now."""


class StaleMove(IllegalMove):
    """The game has moved on since the move was chosen."""
