"""The pieces that the reasoner works with: inferences, and what each rests on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeVar

from assistant.deduction.lots import CardSet, Lot
from assistant.deduction.why.steps import Rule, Size


class Mark(NamedTuple):
    """`place` has all of `cards`, or none of them."""

    place: Lot
    cards: CardSet
    has: bool

    @property
    def opposite(self) -> "Mark":
        return self._replace(has=not self.has)


class Slot(NamedTuple):
    """A hand, the face-down pile, or one category's share of the case file."""

    place: Lot
    cards: CardSet
    least: int
    most: int
    why_least: "tuple[Premise, ...]" = ()  # Empty while that is as the record states.
    why_most: "tuple[Premise, ...]" = ()


class Whereabouts(NamedTuple):
    """A goal about a place that gave or got cards. It follows from one of `inside`, or all of `outside`."""

    now: Mark
    inside: tuple[Mark, ...]
    outside: tuple[Mark, ...]


Goal: TypeAlias = Mark | Whereabouts


class Demand(NamedTuple):
    """`place` has at least `number` of `cards`: because of `answer`, or else because of its size."""

    place: Lot
    cards: CardSet
    number: int
    answer: "Inference | None" = None


class Premise(NamedTuple):
    """An inference, and the one-card mark that is taken from it, if any."""

    source: "Inference"
    mark: Mark | None = None


@dataclass(eq=False, slots=True)
class Inference:
    """A rule applied. One that isn't given and finds no marks and no size is a contradiction."""

    rule: Rule
    marks: tuple[Mark, ...] = ()
    premises: tuple[Premise, ...] = ()
    places: tuple[Lot, ...] = ()
    cards: CardSet = 0
    demands: tuple[Demand, ...] = ()
    entries: tuple[int, ...] = ()
    size: Size | None = None
    choices: tuple[Mark, ...] = ()  # Of an answer that spans lots: one card of one of these is as it says.
    given: bool = False  # Stated by the record, or supposed.
    # Every step owns a few bits, so the union counts a step once however often it is used.
    length: int = 0
    # Bit n is set if it rests on the supposition that is nested n deep.
    supposed: int = 0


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
