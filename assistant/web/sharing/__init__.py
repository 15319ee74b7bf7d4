"""A notebook that a real table shares: inviting, joining and leaving."""

from flask import Blueprint

from assistant.web.context import add_routes

blueprint = Blueprint("sharing", __name__)
_MEMBERS, _DOOR = "/notebooks/<notebook_id>/table", "/shared/<game_id>"
_ROUTES = (
    ("members.panel", "GET", _MEMBERS),
    ("members.invite", "POST", _MEMBERS),
    ("members.pulse", "GET", f"{_MEMBERS}/pulse"),
    ("members.remove", "POST", f"{_MEMBERS}/remove"),
    ("members.readmit", "POST", f"{_MEMBERS}/readmit"),
    ("members.leave", "POST", f"{_MEMBERS}/leave"),
    ("door.page", "GET", _DOOR),
    ("door.sit", "POST", _DOOR),
    ("door.claim", "POST", f"{_DOOR}/claim"),
    ("door.withdraw", "POST", f"{_DOOR}/withdraw"),
)
add_routes(blueprint.add_url_rule, __name__, _ROUTES)
