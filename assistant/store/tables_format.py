"""A table as the JSON text that is stored, and back."""

import json
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, Final

from assistant.bots import LEVELS
from assistant.engine import DEFAULT_VARIANT, Game, game_to_json
from assistant.engine.variant import variant_from_json, variant_to_json
from assistant.language import UserError
from assistant.record.fields import Field
from assistant.sheet.notes import STORED_LEVELS
from assistant.table.model import NOBODY, Claim, Person, Table

SEATING_FORMAT: Final = "casefile-table/1"
_KINDS: Final[Mapping[object, Any]] = {bool: bool, int: int, float: int | float, str: str}


def devices_of(table: Table) -> dict[int, str]:
    members: tuple[Person | Claim, ...] = (*table.people, *table.claims)
    return dict(enumerate(dict.fromkeys(member.owner for member in members if member.owner != NOBODY)))


def seating_text(table: Table) -> str:
    numbers = {owner: number for number, owner in devices_of(table).items()}

    def written(member: Person | Claim) -> dict[str, Any]:
        return {**vars(member), "owner": numbers.get(member.owner)}

    seating = {field.name: getattr(table, field.name) for field in fields(table) if field.name != "game"}
    # Left out for the default game, as it was before there were others.
    if seating.pop("variant") != DEFAULT_VARIANT:
        seating["variant"] = variant_to_json(table.variant)
    members = {"people": list(map(written, table.people)), "claims": list(map(written, table.claims))}
    return _compact({"format": SEATING_FORMAT, **seating, **members})


def game_text(game: Game) -> str:
    return _compact(game_to_json(game))


def has_help_levels(text: str) -> bool:
    """A table without them was saved when a level of help belonged to a seat's notes."""
    return "help_levels" in json.loads(text)


def read_table(text: str, devices: Mapping[int, str], game: Game | None) -> Table:
    """Raises ValueError, TypeError, KeyError or AttributeError for text that is damaged."""
    seating = json.loads(text)
    if seating.pop("format") != SEATING_FORMAT:
        raise ValueError("unknown format")

    def owned(member: dict[str, Any]) -> dict[str, Any]:
        return {**member, "owner": devices.get(member["owner"], NOBODY)}

    seating["people"] = tuple(
        Person(**owned(person) | {"leavers": tuple(person.get("leavers", ()))})
        for person in seating["people"]
    )
    seating["claims"] = tuple(Claim(**owned(claim)) for claim in seating["claims"])
    for key in ("winners", "computer_winners"):
        if not isinstance(seating[key], list):
            raise TypeError(key)
        seating[key] = tuple(seating[key])
    if "variant" in seating:
        try:
            seating["variant"] = variant_from_json(Field(seating["variant"]))
        except UserError as error:
            raise ValueError("unknown variant") from error
    table = Table(**seating, game=game)
    values: tuple[Table | Person | Claim, ...] = (table, *table.people, *table.claims)
    for value in values:
        _check_kinds(value)
    suspects = (*(p.suspect for p in table.people), *table.seats_apart.values(), *table.computers_apart)
    if (
        any(suspect not in table.variant.suspects for suspect in suspects)
        or any(level not in LEVELS for level in (*table.computers.values(), *table.computers_apart.values()))
        or any(level not in STORED_LEVELS for level in table.help_levels.values())
        or (game and (game.setup.suspects, game.setup.variant) != (table.suspects, table.variant))
    ):
        raise ValueError("the seats don't fit the game")
    return table


def _check_kinds(value: Table | Person | Claim) -> None:
    for field in fields(value):
        if not isinstance(getattr(value, field.name), _KINDS.get(field.type, object)):
            raise TypeError(field.name)


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
