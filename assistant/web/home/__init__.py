"""The home page, and keeping notebooks."""

from flask import Blueprint

blueprint = Blueprint("home", __name__)
