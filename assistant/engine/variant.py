"""Which game is played: its board and rules from a file in `boards/`, its house rule, and its cards."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Final

from assistant.engine.board import CENTRE, Board, Spot
from assistant.engine.errors import BadSetup
from assistant.language import Message
from assistant.record import Card, Player, Record, Seat
from assistant.record.deck import Deck
from assistant.record.editions import DEFAULT_EDITION, Edition, editions
from assistant.record.fields import Field

DEFAULT_GAME: Final = DEFAULT_EDITION
# The printed rule first, and then the house rules.
DICE_COUNTS: Final = (2, 1, 0)
_FOLDER = Path(__file__).with_name("boards")


@dataclass(frozen=True)
class Rulebook:
    """Where the printed games differ. How the cards are dealt is the edition's to say."""

    # How to tell it from the other games, by language.
    hints: Mapping[str, str]
    # The cards that fit the board. The first is the usual one, and names the game.
    editions: tuple[str, ...]
    fewest_players: int
    # Otherwise the first seat opens.
    roll_for_first: bool
    # Otherwise a walk may stop short.
    whole_roll: bool
    tokens_block: bool
    # Otherwise only in the centre.
    accuse_anywhere: bool


@cache
def game_ids() -> tuple[str, ...]:
    """The games' ids, the default first."""
    found = (path.stem for path in _FOLDER.glob("*.json"))
    return tuple(sorted(found, key=lambda game: (game != DEFAULT_GAME, game)))


@cache
def _box(game: str) -> tuple[Rulebook, Board]:
    data = json.loads((_FOLDER / f"{game}.json").read_bytes())
    rules = {**data["rules"], "editions": tuple(data["rules"]["editions"])}
    return Rulebook(data["hint"], **rules), Board(data)


@dataclass(frozen=True)
class Variant:
    """Plain values, so that it is cheap to compare, store and send to a worker."""

    game: str = DEFAULT_GAME
    dice: int = DICE_COUNTS[0]
    # Left empty, it is the game's usual one.
    edition: str = ""
    # None shows the cards' names in the reader's language.
    printing: str | None = None
    # A family's own name for a card, and for the whole deck.
    names: tuple[tuple[Card, str], ...] = ()
    title: str = ""

    def __post_init__(self) -> None:
        if self.game not in game_ids():
            raise BadSetup(Message("Choose one of the games."))
        if self.dice not in DICE_COUNTS:
            raise BadSetup(Message("Choose two dice, one die or no dice."))
        object.__setattr__(self, "edition", self.edition or self.rules.editions[0])
        if (
            self.edition not in self.rules.editions
            or self.printing not in (None, *self.box.printings)
            or any(card not in self.cards for card, _ in self.names)
        ):
            raise BadSetup(Message("Those cards don't go with this board."))

    @property
    def rules(self) -> Rulebook:
        return _box(self.game)[0]

    @property
    def board(self) -> Board:
        return _box(self.game)[1]

    @property
    def box(self) -> Edition:
        return editions()[self.edition]

    @property
    def deck(self) -> Mapping[str, tuple[Card, ...]]:
        return self.box.deck

    @property
    def suspects(self) -> tuple[Card, ...]:
        """In the order of play."""
        return self.deck["suspect"]

    @property
    def weapons(self) -> tuple[Card, ...]:
        return self.deck["weapon"]

    @property
    def rooms(self) -> tuple[Card, ...]:
        return self.deck["room"]

    @property
    def cards(self) -> tuple[Card, ...]:
        return (*self.suspects, *self.weapons, *self.rooms)

    @property
    def starts(self) -> dict[Card, Spot]:
        """Where each suspect's token begins."""
        return dict(zip(self.suspects, self.board.starts or [CENTRE] * len(self.suspects), strict=True))

    @property
    def has_bonus_cards(self) -> bool:
        """They are drawn on squares, where only dice lead."""
        return bool(self.board.bonus_squares and self.dice)

    @property
    def rolls_for_first(self) -> bool:
        return self.rules.roll_for_first and self.dice > 0

    def shortcuts(self, spot: Spot) -> tuple[Spot, ...]:
        """Where a token may go with no roll."""
        next_door = () if self.dice else self.board.beside(spot)
        return tuple(dict.fromkeys((*next_door, *self.board.shortcuts(spot))))

    def may_accuse_at(self, spot: Spot) -> bool:
        return self.rules.accuse_anywhere or spot == CENTRE

    def record(
        self,
        players: tuple[Player, ...] = (),
        me: Seat | None = None,
        hand: tuple[Card, ...] = (),
        **rest: Any,
    ) -> Record:
        """A record on these cards, under their names."""
        deck = Deck(self.deck, self.edition, self.printing, dict(self.names), title=self.title)
        return Record(self.deck, players, me, hand, **deck.to_keys(), **rest)


def variant_to_json(variant: Variant) -> dict[str, Any]:
    return {**vars(variant), "names": dict(variant.names)}


def variant_from_json(field: Field) -> Variant:
    return field.read(Variant, names=tuple(field.key("names").read(dict[str, str]).items()))


DEFAULT_VARIANT: Final = Variant()
