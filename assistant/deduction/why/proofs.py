"""Shrinks what clashes to what is needed."""

from collections.abc import Callable, Sequence
from typing import TypeVar

_T = TypeVar("_T")


def minimal_clash(items: Sequence[_T], clash: Callable[[list[_T]], bool]) -> list[_T]:
    """Of items that clash. Early items are kept in preference, and halving keeps long lists cheap."""

    def needed(kept: list[_T], rest: list[_T], just_added: bool) -> list[_T]:
        if just_added and clash(kept):
            return []
        if len(rest) <= 1:
            return rest
        early, late = rest[: len(rest) // 2], rest[len(rest) // 2 :]
        from_late = needed(kept + early, late, True)
        return needed(kept + from_late, early, bool(from_late)) + from_late

    return needed([], list(items), True)
