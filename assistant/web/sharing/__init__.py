"""A notebook that a real table shares: inviting, joining and leaving."""

from flask import Blueprint

from assistant.web.context import add_routes

blueprint = Blueprint("sharing", __name__)
_TABLE, _DOOR = "/notebooks/<notebook_id>/table", "/shared/<game_id>"
_ROUTES = (
    ("table.panel", "GET", _TABLE),
    ("table.invite", "POST", _TABLE),
    ("table.pulse", "GET", f"{_TABLE}/pulse"),
    ("table.remove", "POST", f"{_TABLE}/remove"),
    ("table.readmit", "POST", f"{_TABLE}/readmit"),
    ("table.leave", "POST", f"{_TABLE}/leave"),
    ("door.page", "GET", _DOOR),
    ("door.sit", "POST", _DOOR),
    ("door.claim", "POST", f"{_DOOR}/claim"),
    ("door.withdraw", "POST", f"{_DOOR}/withdraw"),
)
add_routes(blueprint.add_url_rule, __name__, _ROUTES)
