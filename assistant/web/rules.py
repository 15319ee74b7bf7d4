"""The rules page, which teaches the virtual game with its own board and cards."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import NotFound

from assistant.engine import Setup, Spot, Turn, Variant
from assistant.engine.legal import walkways
from assistant.engine.state import opening_state
from assistant.game.stage.words import BONUS_EFFECTS, BONUS_NAMES, card_names
from assistant.game.variants import chosen_variant
from assistant.record import Card
from assistant.store.tables import UnreadableTable
from assistant.web.game.access import open_table
from assistant.web.preferences import language

# A game that isn't here is shown from its starts.
_MOVED: Mapping[str, Mapping[Card, Spot]] = {
    "2012": {"plum": "l7", "mustard": "g13", "peacock": "garage", "green": "garage", "wrench": "garage"},
    "classic": {"plum": "h8", "mustard": "j9", "peacock": "library", "green": "library"},
}
_ROLLS = {2: (2, 3), 1: (5,), 0: ()}


@dataclass(frozen=True)
class ExampleMove:
    suspect: Card
    tokens: Mapping[Card, Spot]
    roll: tuple[int, ...]
    reach: tuple[Spot, ...]


def example_move(variant: Variant) -> ExampleMove:
    suspect, roll = variant.suspects[-1], _ROLLS[variant.dice]
    rooms = variant.rooms[: len(variant.weapons)] if variant.board.starts else ()
    state = opening_state(Setup(variant.suspects, variant=variant), rooms)
    tokens = {**state.tokens, **_MOVED.get(variant.game, {})}
    if not roll:
        # With no dice, nobody stands in a corridor.
        tokens = {
            token: spot if spot in variant.board.areas else state.tokens[token]
            for token, spot in tokens.items()
        }
        tokens[suspect] = variant.rooms[3]
        return ExampleMove(suspect, tokens, roll, variant.shortcuts(tokens[suspect]))
    state = replace(state, tokens=tokens, turn=Turn(state.setup.seats[-1], tokens[suspect]))
    return ExampleMove(suspect, tokens, roll, tuple(walkways(state, sum(roll))))


blueprint = Blueprint("rules", __name__)

_GAME_PAGE = re.compile(r"/(play|tables/[\w-]+)(\?[\w=&-]*)?", re.ASCII)


@blueprint.get("/rules")
def page() -> str | Response:
    back = request.args.get("back", "")
    if not back and (game := _game_left()):
        # In the address, the way back survives a change of language or theme.
        return redirect(url_for(".page", back=game, **_choice()))
    variant, is_at_a_table = _variant()
    return render_template(
        "rules/page.html",
        back=request.root_path + back if _GAME_PAGE.fullmatch(back) else None,
        variant=variant,
        is_at_a_table=is_at_a_table,
        names=card_names(language(), variant),
        example=example_move(variant),
        bonus_cards=[(bonus, name, BONUS_EFFECTS[bonus]) for bonus, name in BONUS_NAMES.items()],
    )


def _choice() -> dict[str, Any]:
    return {name: request.args[name] for name in ("table", "game", "dice") if name in request.args}


def _variant() -> tuple[Variant, bool]:
    """A table's own, or else the one that the address names, also once the table has gone."""
    if table_id := request.args.get("table"):
        with suppress(NotFound, UnreadableTable):
            return open_table(table_id).table.variant, True
    return chosen_variant(_choice(), {}, language()), False


def _game_left() -> str | None:
    """The game's page that linked here, if one did."""
    _, _, path = (request.referrer or "").partition(f"://{request.host}{request.root_path}")
    return path if _GAME_PAGE.fullmatch(path) else None
