"""What a player keeps beside the record: the pencil marks, and the level of help, now and as a rule."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Final, TypeVar

from assistant.language import Message
from assistant.record import Card, Place, Record
from assistant.record.keys import as_keys

_T = TypeVar("_T")

COACH = "coach"
NOTEBOOK_HELP: Final = "odds"  # Until a level is chosen.
HELP_LEVELS = {
    COACH: (Message("Coach"), Message("You work it out, with hints when you ask.")),
    "deduce": (Message("Deductions"), Message("Everything that follows for certain.")),
    "odds": (Message("Deductions and odds"), Message("Also how likely the rest is.")),
    "advice": (Message("Advice"), Message("Also what to ask, what to show and when to accuse.")),
}
MARKS = {"yes": Message("Yes"), "maybe": Message("Maybe"), "no": Message("No"), "": Message("No mark")}
# "Work it out for me": whichever level the kind of game starts at.
FOR_ME: Final = "for_me"
FIRST_CHOICES: Final = (COACH, FOR_ME)
_MOST_PEOPLE = 24
_OWNER = "me"


@dataclass(frozen=True)
class Notes:
    help: str | None = None
    # By card, then by place as the record format writes it: {"rope": {"2": "maybe"}}.
    marks: dict[str, dict[str, str]] = field(default_factory=dict)
    # Likewise, how many turns the log had when each mark was made. Marks from earlier releases have none.
    marked_at: dict[str, dict[str, int]] = field(default_factory=dict)
    # The highest level that was used in this game. The present one may be higher still. No sheet shows it.
    most_help: str | None = field(default=None, repr=False)

    def having_used(self, level: str | None) -> "Notes":
        most = next((one for one in reversed(HELP_LEVELS) if one in (level, self.most_help)), None)
        return replace(self, most_help=most)

    def with_mark(self, card: Card, key: str, mark: str, turns: int | None = None) -> "Notes":
        if self.marks.get(card, {}).get(key, "") == mark:
            return self
        return replace(
            self,
            marks=_with(self.marks, card, key, mark or None),
            marked_at=_with(self.marked_at, card, key, turns if mark else None),
        )

    def retimed(self, counts: Sequence[int]) -> "Notes":
        """`counts` has what each number of turns has become."""
        rows = {
            card: {key: counts[min(turns, len(counts) - 1)] for key, turns in row.items()}
            for card, row in self.marked_at.items()
        }
        return replace(self, marked_at=rows)

    def over(self, other: "Notes") -> "Notes":
        """With the other's marks where these have none, and likewise its level."""
        notes = replace(other, help=self.help or other.help).having_used(self.most_help)
        for card, row in self.marks.items():
            for key, mark in row.items():
                notes = notes.with_mark(card, key, mark, self.marked_at.get(card, {}).get(key))
        return notes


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


def shows_odds(level: str | None) -> bool:
    return level in ("odds", "advice")


def shows_deductions(level: str | None) -> bool:
    """Otherwise nothing on the screen may depend on what can be worked out, unless the player asks."""
    return level != COACH


def mark_key(record: Record, place: Place) -> str:
    """Stays with a player when the seats are reordered."""
    return str(as_keys(record.players[place]).get("first_seat", place)) if isinstance(place, int) else place


def are_turn_counts(found: object) -> bool:
    """Whether it will do as `marked_at`."""
    if not (isinstance(found, dict) and all(isinstance(row, dict) for row in found.values())):
        return False
    return all(type(turns) is int and 0 <= turns < 2**31 for row in found.values() for turns in row.values())


def _with(rows: dict[str, dict[str, _T]], card: Card, key: str, value: _T | None) -> dict[str, dict[str, _T]]:
    row = {place: one for place, one in {**rows.get(card, {}), key: value}.items() if one is not None}
    return {marked: own for marked, own in {**rows, card: row}.items() if own}


def _checksum(name: str) -> str:
    return f"{zlib.crc32(name.casefold().encode(errors='replace')):x}"


def _is_key(text: str) -> bool:
    return text.isascii() and text.isalnum() and len(text) <= 8
