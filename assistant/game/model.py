"""A virtual table: its people, computers, options and game. A seat is known here by its suspect."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Final

from assistant.engine import DEFAULT_VARIANT, Game, Variant, View, events
from assistant.record import Card, Seat
from assistant.rosters import Person, Roster

# That of 31 December 9999.
LAST_DAY: Final = 3_652_059


def own_turns(game: Game | View, seat: Seat) -> int:
    return sum(isinstance(event, events.TurnBegan) and event.seat == seat for event in game.events)


@dataclass(frozen=True)
class Table(Roster):
    shared: bool
    # The level at each seat that a computer plays, also as a stand-in for a person.
    computers: Mapping[Card, str] = field(default_factory=dict)
    bonus_cards: bool = True
    teams: bool = False
    # Each name's suspect, and the computers, from before the teams were made.
    seats_apart: Mapping[str, Card] = field(default_factory=dict)
    computers_apart: Mapping[Card, str] = field(default_factory=dict)
    fast: bool = False
    skipping: bool = False
    game: Game | None = None
    # The seats from which a stand-in has accused in this game. Their people may be back since.
    accused_for: tuple[Card, ...] = ()
    # The numbers of the moves that stand-ins have made in this game, with the dice that they rolled.
    stand_in_moves: tuple[int, ...] = ()
    # The moves of earlier games here, so that no number is ever used twice.
    earlier_moves: int = 0
    # A name for each win in an earlier game. A computer has only its suspect to go by.
    winners: tuple[str, ...] = ()
    computer_winners: tuple[Card, ...] = ()
    # The level of help that each name has chosen. A name outlasts a seat, a team and a phone.
    help_levels: Mapping[str, str] = field(default_factory=dict)
    # When the game last moved, or the lobby last changed.
    moved: float = 0
    # That of the game, or in a lobby of the next one.
    variant: Variant = DEFAULT_VARIANT
    # For Today's case, its date as an ordinal, and the turns that a strong computer needs.
    day: int = 0
    par: int = 0
    is_second_try: bool = False

    @cached_property
    def suspects(self) -> tuple[Card, ...]:
        """The seats, clockwise."""
        taken = {person.suspect for person in self.people} | set(self.computers)
        return tuple(suspect for suspect in self.variant.suspects if suspect in taken)

    @property
    def is_dealt(self) -> bool:
        return self.game is not None

    @property
    def under_way(self) -> bool:
        return self.game is not None and not self.game.state.over

    @property
    def number(self) -> int:
        """What a move must carry."""
        return self.earlier_moves + (self.game.number if self.game else 0)

    def luck(self, usual: Random) -> Random:
        """In Today's case, chance goes by whose turn it is and how many they have had, and by no move."""
        if not (self.day and self.game):
            return usual
        state = self.game.state
        return Random(
            f"day {self.day} {state.turn.seat} {own_turns(self.game, state.turn.seat)} {state.phase}"
        )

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
