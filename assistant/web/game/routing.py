"""The blueprint that the game's modules add their routes to."""

from flask import Blueprint

blueprint = Blueprint("game", __name__)
