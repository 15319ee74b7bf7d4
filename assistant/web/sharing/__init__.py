"""A notebook that a real table shares: inviting, joining and leaving."""

from flask import Blueprint

from assistant.web.context import add_routes

blueprint = Blueprint("sharing", __name__)
_MEMBERS, _DOOR = "/notebooks/<notebook_id>/table", "/shared/<game_id>"
_ROUTES = (
    ("panel", "GET", _MEMBERS),
    ("invite", "POST", _MEMBERS),
    ("pulse", "GET", f"{_MEMBERS}/pulse"),
    ("differences", "GET", f"{_MEMBERS}/differences"),
    ("settle", "POST", f"{_MEMBERS}/differences"),
    ("remove", "POST", f"{_MEMBERS}/remove"),
    ("readmit", "POST", f"{_MEMBERS}/readmit"),
    ("leave", "POST", f"{_MEMBERS}/leave"),
    ("page", "GET", _DOOR),
    ("sit", "POST", _DOOR),
    ("claim", "POST", f"{_DOOR}/claim"),
    ("withdraw", "POST", f"{_DOOR}/withdraw"),
)
add_routes(blueprint.add_url_rule, __name__, _ROUTES)
