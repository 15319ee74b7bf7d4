"""The engine's refusals. Each carries a message for the player."""

from assistant.language import UserError


class BadSetup(UserError):
    """No game can be played with these seats or this deal."""


class MalformedMove(UserError):
    """The text is no move that a player could ever make."""


class MalformedGame(UserError):
    """A stored game can't be read or replayed."""


class IllegalMove(UserError):
    """The rules don't allow the move now."""


class NotYourTurn(IllegalMove):
    """Another seat is awaited."""


class StaleMove(IllegalMove):
    """The game has moved on since the move was chosen."""


class GameOver(IllegalMove):
    """The game has ended."""
