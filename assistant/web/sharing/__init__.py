"""A notebook that a real table shares: inviting, joining and leaving."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint
from werkzeug.utils import import_string

blueprint = Blueprint("sharing", __name__)
_TABLE, _DOOR = "/notebooks/<notebook_id>/table", "/shared/<game_id>"
_ROUTES = (
    ("table.panel", "GET", _TABLE),
    ("table.invite", "POST", _TABLE),
    ("table.pulse", "GET", f"{_TABLE}/pulse"),
    ("table.remove", "POST", f"{_TABLE}/remove"),
    ("table.leave", "POST", f"{_TABLE}/leave"),
    ("door.page", "GET", _DOOR),
    ("door.sit", "POST", _DOOR),
    ("door.claim", "POST", f"{_DOOR}/claim"),
    ("door.withdraw", "POST", f"{_DOOR}/withdraw"),
)


def _on_first_use(view: str) -> Callable[..., Any]:
    """Most notebooks are never shared, and a phone alone pays for each import when it starts."""
    return lambda **variables: import_string(f"{__name__}.{view}")(**variables)


for _view, _method, _path in _ROUTES:
    blueprint.add_url_rule(_path, _view.partition(".")[2], _on_first_use(_view), methods=[_method])
