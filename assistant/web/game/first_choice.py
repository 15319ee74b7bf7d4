"""Asks each person at a table once who works it out, and carries the answer to their next games."""

from flask import abort

from assistant.sheet.usual_help import FIRST_CHOICES
from assistant.stage.first_choice import undecided, with_choice, with_usual_levels
from assistant.stage.staging import Stage
from assistant.table import sight
from assistant.table.model import Table
from assistant.web.device import owner
from assistant.web.game.routing import blueprint
from assistant.web.usual_help import keep, remember_level, usual_help


@blueprint.app_template_global()
def must_choose(stage: Stage) -> bool:
    return stage.me is not None and stage.is_opening and bool(undecided(stage.seating, stage.me))


def choose(table: Table, choice: str) -> Table:
    """A second tap changes nothing."""
    if choice not in FIRST_CHOICES:
        abort(400)
    table.member(owner())
    viewer = sight.viewer(table, owner())
    people = undecided(table, viewer) if viewer else []
    for person in people:
        remember_level(choice, person.name)
    return with_choice(table, people, choice)


def with_usual_help(table: Table) -> Table:
    """For a table at which someone on this phone has just sat down."""
    usual = usual_help().owned_by(table.member(owner()).name)
    keep(usual)
    return with_usual_levels(table, owner(), usual)
