"""What a host can set."""

from dataclasses import dataclass, field
from pathlib import Path

from assistant.store.database import default_folder

LIMIT_SECONDS = 600


@dataclass(frozen=True)
class Settings:
    data: Path = field(default_factory=default_folder)
    # For each client address in LIMIT_SECONDS. 0 is no limit.
    game_limit: int = 200
    guess_limit: int = 30
    # The address that the server listens on, which decides whether other devices can reach it.
    host: str = "0.0.0.0"
