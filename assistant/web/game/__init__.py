"""The virtual game."""

from flask import Blueprint

blueprint = Blueprint("game", __name__)
