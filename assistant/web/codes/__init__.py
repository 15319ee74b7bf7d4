"""Passing a game from phone to phone with no server: showing its code, and taking one."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from assistant.web.context import add_routes

blueprint = Blueprint("codes", __name__)
_TAKING = (
    ("scan", "GET", "/code"),
    ("paste", "POST", "/code"),
    ("opened", "GET", "/code/<path:code>"),
    ("accept", "POST", "/code/<path:code>"),
)
_SHOWING = (
    ("invitation", "GET", "/notebooks/<notebook_id>/code"),
    ("tell", "POST", "/notebooks/<notebook_id>/code/tell"),
    ("invite", "POST", "/notebooks/<notebook_id>/code"),
)


@blueprint.record
def _add_routes(state: BlueprintSetupState) -> None:
    """A server has no page that reads a link's fragment, and its own invitation keeps the phones in step."""
    is_alone = state.app.extensions["settings"].is_alone
    add_routes(state.add_url_rule, __name__, (*_TAKING, *_SHOWING) if is_alone else _TAKING)
