"""The rules page, which teaches the virtual game with its own board and cards."""

import re
from contextlib import suppress
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import NotFound

from assistant.engine import Variant
from assistant.game.stage.choices import example_move
from assistant.game.stage.words import BONUS_EFFECTS, BONUS_NAMES, card_names
from assistant.game.variants import chosen_variant
from assistant.store.tables import UnreadableTable
from assistant.web.game.access import open_table
from assistant.web.preferences import language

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
