"""What a host can set."""

from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_data_path


@dataclass(frozen=True)
class Settings:
    data: Path = field(default_factory=lambda: user_data_path("casefile", appauthor=False))
