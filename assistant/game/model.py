"""A table: its people, its computers, its options and its game. A seat is known here by its suspect."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Final

from assistant.engine import DEFAULT_VARIANT, Game, Variant
from assistant.language import Message, UserError
from assistant.record import Card, Seat

# The owner of a person who has left.
NOBODY: Final = ""
# What `Person.seen` is until the opening has been read.
BEFORE_OPENING: Final = -1


class Refused(UserError):
    """The table's rules don't allow it."""


@dataclass(frozen=True)
class Person:
    """A name on one device at one seat. A team shares a suspect, and a passed phone shares an owner."""

    id: int
    owner: str
    name: str
    suspect: Card
    host: bool = False
    # The game's number when they last put away what they were shown.
    seen: int = BEFORE_OPENING
    # Whether a passed phone is showing their seat.
    uncovered: bool = False
    # Who let this phone into a game under way.
    let_in_by: str | None = None
    # The newest person whose arrival they have been told of.
    noticed: int = 0
    # They have moved off this shared phone. It keeps its cover, and can still object to their new phone.
    away: bool = False
    # They became the host, or stopped being it, and haven't put that news away.
    host_changed: bool = False
    # The names of those who have left since they last put that news away.
    leavers: tuple[str, ...] = ()
    # The latest turn when they took a free seat at a shared notebook.
    since: int = 0

    @property
    def is_present(self) -> bool:
        return self.owner != NOBODY and not self.away


@dataclass(frozen=True)
class Claim:
    """A phone asks to be let in as `person`. A refused claim stays until that phone has been told."""

    id: int
    owner: str
    person: int
    made: float
    # Whose word made it enough.
    backed_by: str | None = None
    refused: bool = False
    # The person who gave the first of two words.
    vouched_by: int | None = None


@dataclass(frozen=True)
class Table:
    shared: bool
    people: tuple[Person, ...] = ()
    # The level at each seat that a computer plays, also as a stand-in for a person.
    computers: Mapping[Card, str] = field(default_factory=dict)
    claims: tuple[Claim, ...] = ()
    bonus_cards: bool = True
    teams: bool = False
    # Each name's suspect, and the computers, from before the teams were made.
    seats_apart: Mapping[str, Card] = field(default_factory=dict)
    computers_apart: Mapping[Card, str] = field(default_factory=dict)
    fast: bool = False
    skipping: bool = False
    game: Game | None = None
    # The moves of earlier games here, so that no number is ever used twice.
    earlier_moves: int = 0
    # A name for each win in an earlier game. A computer has only its suspect to go by.
    winners: tuple[str, ...] = ()
    computer_winners: tuple[Card, ...] = ()
    # The level of help that each name has chosen. A name outlasts a seat, a team and a phone.
    help_levels: Mapping[str, str] = field(default_factory=dict)
    # When the game last moved, or the lobby last changed.
    moved: float = 0
    last_id: int = 0
    # That of the game, or in a lobby of the next one.
    variant: Variant = DEFAULT_VARIANT
    # Once someone has been removed, the table's address isn't enough for a stranger. They need this key too.
    invitation: str = ""

    @cached_property
    def suspects(self) -> tuple[Card, ...]:
        """The seats, clockwise."""
        taken = {person.suspect for person in self.people} | set(self.computers)
        return tuple(suspect for suspect in self.variant.suspects if suspect in taken)

    @property
    def owners(self) -> set[str]:
        return {person.owner for person in self.people if person.is_present}

    @property
    def open_claims(self) -> list[Claim]:
        return [claim for claim in self.claims if not claim.refused]

    @property
    def under_way(self) -> bool:
        return self.game is not None and not self.game.state.over

    @property
    def number(self) -> int:
        """What a move must carry."""
        return self.earlier_moves + (self.game.number if self.game else 0)

    def seat_of(self, person: Person) -> Seat:
        return self.suspects.index(person.suspect)

    def people_at(self, suspect: Card) -> list[Person]:
        return [person for person in self.people if person.suspect == suspect]

    def names_at(self, suspect: Card) -> list[str]:
        return list(dict.fromkeys(person.name for person in self.people_at(suspect) if person.name))

    def is_stood_in_for(self, suspect: Card) -> bool:
        return suspect in self.computers and bool(self.people_at(suspect))

    def is_attended(self, suspect: Card) -> bool:
        return any(person.is_present for person in self.people_at(suspect))

    def with_help(self, people: Iterable[Person], level: str) -> "Table":
        return replace(self, help_levels={**self.help_levels, **{person.name: level for person in people}})

    def people_on(self, owner: str) -> list[Person]:
        return [person for person in self.ever_on(owner) if not person.away]

    def ever_on(self, owner: str) -> list[Person]:
        """Also those who have moved off this device during the game."""
        return [person for person in self.people if person.owner == owner]

    def is_host(self, owner: str) -> bool:
        return any(person.host for person in self.people_on(owner))

    def person(self, person_id: int) -> Person:
        for person in self.people:
            if person.id == person_id:
                return person
        raise Refused(Message("That player is no longer at the table."))

    def member(self, owner: str) -> Person:
        """The first person on this device."""
        for person in self.people_on(owner):
            return person
        raise Refused(Message("Only players at this table can do that."))

    def with_people(self, chosen: Callable[[Person], bool], **changes: Any) -> "Table":
        people = (replace(person, **changes) if chosen(person) else person for person in self.people)
        return replace(self, people=tuple(people))

    def without_people(self, chosen: Callable[[Person], bool]) -> "Table":
        people = tuple(person for person in self.people if not chosen(person))
        ids = {person.id for person in people}
        return replace(self, people=people, claims=tuple(c for c in self.claims if c.person in ids))

    def without_computer(self, suspect: Card) -> "Table":
        return replace(self, computers={at: level for at, level in self.computers.items() if at != suspect})


@dataclass(frozen=True)
class Saved:
    """A table as it is stored. `due` is when it next moves on with nobody tapping."""

    id: str
    code: str | None
    version: int
    due: float | None
    table: Table
