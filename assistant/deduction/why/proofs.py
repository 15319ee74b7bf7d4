"""The pieces that the reasoner works with: inferences, and what each rests on."""

from dataclasses import dataclass
from typing import NamedTuple

from assistant.deduction.clues import CardSet
from assistant.deduction.why.steps import Rule
from assistant.record import Place


class Mark(NamedTuple):
    """`place` has all of `cards`, or none of them."""

    place: Place
    cards: CardSet
    has: bool


class Slot(NamedTuple):
    """A hand, the face-down pile, or one category's share of the case file."""

    place: Place
    cards: CardSet
    size: int


class Demand(NamedTuple):
    """`place` has at least `number` of `cards`: because of `answer`, or else because of its size."""

    place: Place
    cards: CardSet
    number: int
    answer: "Inference | None" = None


class Premise(NamedTuple):
    """An inference, and the one-card mark that is taken from it, if any."""

    source: "Inference"
    mark: Mark | None = None


@dataclass(eq=False, slots=True)
class Inference:
    """A rule applied. One that isn't given and finds no marks is a contradiction."""

    rule: Rule
    marks: tuple[Mark, ...] = ()
    premises: tuple[Premise, ...] = ()
    places: tuple[Place, ...] = ()
    cards: CardSet = 0
    demands: tuple[Demand, ...] = ()
    entries: tuple[int, ...] = ()
    given: bool = False  # Stated by the record, or supposed.
    # Every step owns a few bits, so the union counts a step once however often it is used.
    length: int = 0
    # Bit n is set if it rests on the supposition that is nested n deep.
    supposed: int = 0
