"""The notebook beside a physical board."""

from flask import Blueprint

blueprint = Blueprint("notebook", __name__)
