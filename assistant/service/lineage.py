"""Whether one copy of a thing grew from another, so that moving it back and forth leaves one."""

import hashlib
from dataclasses import dataclass
from typing import Final

MOST_VERSIONS: Final = 20


@dataclass(frozen=True)
class Version:
    """One copy as it stood at an export. Both times are by that copy's clock, and meet no other's."""

    copy: str
    content: str
    updated: float
    # Notes and decks change without `updated`.
    exported: float

    def leads_to(self, other: "Version") -> bool:
        is_earlier = (self.updated, self.exported) <= (other.updated, other.exported)
        return self.content == other.content or (self.copy == other.copy and is_earlier)


# Oldest first. The last is the thing as it stands.
History = tuple[Version, ...]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def grew_from(later: History, earlier: History) -> bool:
    """False where both were changed, and where a change was undone, since then each has been the other."""
    return _has_been(later, earlier) and not _has_been(earlier, later)


def joined(*histories: History) -> History:
    """The latest versions, each once. One that is forgotten can only cost a spare copy."""
    newest_first: dict[tuple[str, str], Version] = {}
    for version in reversed([version for history in histories for version in history]):
        newest_first.setdefault((version.copy, version.content), version)
    return tuple(newest_first.values())[:MOST_VERSIONS][::-1]


def _has_been(history: History, other: History) -> bool:
    as_it_stands = [version for version in other if version.content == other[-1].content]
    return any(version.leads_to(own) for version in as_it_stands for own in history)
