"""The level of help that each person on a phone chose last."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Final

from assistant.sheet.notes import COACH, HELP_LEVELS

# "Work it out for me": whichever level the kind of game starts at.
FOR_ME: Final = "for_me"
FIRST_CHOICES: Final = (COACH, FOR_ME)
_MOST_PEOPLE = 24
_OWNER = "me"


@dataclass(frozen=True)
class UsualHelp:
    """In a notebook or a solo game the phone's owner has no name. People are kept by a checksum of theirs."""

    owner: str = ""
    levels: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_text(cls, text: str) -> "UsualHelp":
        """What doesn't fit is skipped, and that person is then asked again."""
        owner, *people = text.split("|")
        pairs = (person.partition(".")[::2] for person in people)
        levels = {key: level for key, level in pairs if _is_key(key) and level in (*HELP_LEVELS, FOR_ME)}
        return cls(owner if _is_key(owner) else "", levels)

    def to_text(self) -> str:
        return "|".join([self.owner, *map(".".join, self.levels.items())])

    def level(self, name: str = "") -> str | None:
        return self.levels.get(self._key(name))

    def with_level(self, level: str, name: str = "") -> "UsualHelp":
        """The guest who chose longest ago makes room."""
        levels = {key: kept for key, kept in self.levels.items() if key != self._key(name)}
        if len(levels) >= _MOST_PEOPLE:
            del levels[next(key for key in levels if key != _OWNER)]
        return replace(self, levels={**levels, self._key(name): level})

    def owned_by(self, name: str) -> "UsualHelp":
        """The first name that takes a seat on a phone is its owner's."""
        return self if self.owner or not name else replace(self, owner=_checksum(name))

    def _key(self, name: str) -> str:
        return _OWNER if not name or _checksum(name) == self.owner else _checksum(name)


def _checksum(name: str) -> str:
    return f"{zlib.crc32(name.casefold().encode(errors='replace')):x}"


def _is_key(text: str) -> bool:
    return text.isascii() and text.isalnum() and len(text) <= 8
