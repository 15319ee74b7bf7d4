"""A table as the JSON text that is stored, and back."""

from collections.abc import Mapping
from typing import Any, Final, TypeVar

from assistant.bots import LEVELS
from assistant.engine import DEFAULT_VARIANT, Game, game_to_json
from assistant.engine.variant import variant_from_json, variant_to_json
from assistant.game.model import Table
from assistant.language import Message
from assistant.record.fields import Field, compact, fields_of
from assistant.rosters import NOBODY, Claim, Person
from assistant.sheet.notes import HELP_LEVELS

SEATING_FORMAT: Final = "casefile-table/1"
_Member = TypeVar("_Member", Person, Claim)
_NUMBER: Final[Any] = int | None


def devices_of(table: Table) -> dict[int, str]:
    members: tuple[Person | Claim, ...] = (*table.people, *table.claims)
    return dict(enumerate(dict.fromkeys(member.owner for member in members if member.owner != NOBODY)))


def seating_text(table: Table) -> str:
    numbers = {owner: number for number, owner in devices_of(table).items()}
    seating = {"format": SEATING_FORMAT, **fields_of(table), "variant": variant_to_json(table.variant)}
    for key in ("people", "claims"):
        seating[key] = [{**vars(member), "owner": numbers.get(member.owner)} for member in seating[key]]
    del seating["game"]
    if table.variant == DEFAULT_VARIANT:
        del seating["variant"]
    return compact(seating)


def game_text(game: Game) -> str:
    return compact(game_to_json(game))


def read_table(seating: Field, devices: Mapping[Any, str], game: Game | None) -> Table:
    """Raises `UserError`."""

    def members(key: str, kind: type[_Member]) -> tuple[_Member, ...]:
        owned = ((one, one.key("owner").read(_NUMBER)) for one in seating.key(key).items())
        return tuple(one.read(kind, owner=devices.get(number, NOBODY)) for one, number in owned)

    seating.key("format").one_of([SEATING_FORMAT])
    variant = variant_from_json(seating.key("variant")) if "variant" in seating.value else DEFAULT_VARIANT
    people, claims = members("people", Person), members("claims", Claim)
    table = seating.read(Table, people=people, claims=claims, game=game, variant=variant)
    suspects = (*(p.suspect for p in table.people), *table.seats_apart.values(), *table.computers_apart)
    if (
        any(suspect not in variant.suspects for suspect in suspects)
        or any(level not in LEVELS for level in (*table.computers.values(), *table.computers_apart.values()))
        or any(level not in HELP_LEVELS for level in table.help_levels.values())
        or (game and (game.setup.suspects, game.setup.variant) != (table.suspects, variant))
    ):
        seating.refuse(Message("the seats can't be read, or don't fit the game"))
    return table
