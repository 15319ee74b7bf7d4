"""The rules page, which teaches the virtual game with its own board and cards."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from assistant.engine import BOARD, CENTRE, DEFAULT_VARIANT, SUSPECTS, WEAPONS
from assistant.stage.words import BONUS_EFFECTS, BONUS_NAMES, table_names
from assistant.web.preferences import language

blueprint = Blueprint("rules", __name__)

_GAME_PAGE = re.compile(r"/(play|tables/[\w-]+)(\?[\w=&-]*)?", re.ASCII)
# The example turn: Plum rolls on this square, and then asks in the kitchen.
_SQUARE, _DICE = "l7", (2, 3)
_TOKENS = {
    **dict.fromkeys((*SUSPECTS, *WEAPONS), CENTRE),
    **{"plum": _SQUARE, "mustard": "g13", "peacock": "garage", "green": "garage", "wrench": "garage"},
}


@blueprint.get("/rules")
def page() -> str | Response:
    back = request.args.get("back", "")
    if not back and (game := _game_left()):
        # In the address, the way back survives a change of language or theme.
        return redirect(url_for(".page", back=game))
    return render_template(
        "rules/page.html",
        back=request.root_path + back if _GAME_PAGE.fullmatch(back) else None,
        names=table_names(language()),
        variant=DEFAULT_VARIANT,
        tokens=_TOKENS,
        roll=_DICE,
        reach=BOARD.reach(_SQUARE, sum(_DICE)),
        bonus_cards=[(bonus, name, BONUS_EFFECTS[bonus]) for bonus, name in BONUS_NAMES.items()],
    )


def _game_left() -> str | None:
    """The game's page that linked here, if one did."""
    _, _, path = (request.referrer or "").partition(f"://{request.host}{request.root_path}")
    return path if _GAME_PAGE.fullmatch(path) else None
