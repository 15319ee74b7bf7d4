"""What a host can set."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from assistant.service.driver import Dealer
from assistant.store.database import default_folder

LIMIT_SECONDS = 600


@dataclass(frozen=True)
class Settings:
    data: Path = field(default_factory=default_folder)
    # For each client address in LIMIT_SECONDS. 0 is no limit.
    game_limit: int = 200
    guess_limit: int = 30
    # Turns the address that a request came in by into one that other devices can open.
    address_for_others: Callable[[str], str] = str
    # Set where the app runs alone in a phone's browser: the stamp that the site's static files lie under.
    site_stamp: str | None = None
    dealer: Dealer = field(default_factory=Dealer)

    @property
    def is_alone(self) -> bool:
        return self.site_stamp is not None
