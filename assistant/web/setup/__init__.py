"""Setting up a notebook."""

from flask import Blueprint

blueprint = Blueprint("setup", __name__)
