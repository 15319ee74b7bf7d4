"""What a table's forms need of this device: its decks, and who works it out at each level of help."""

from dataclasses import replace

from flask import abort

from assistant.game import sight
from assistant.game.model import Table
from assistant.game.stage.help import undecided, with_choice, with_usual_levels
from assistant.game.stage.staging import Stage
from assistant.record.deck import Deck
from assistant.sheet.notes import FIRST_CHOICES
from assistant.store import decks
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.game.access import blueprint
from assistant.web.preferences import keep, remember_level, usual_help


def own_decks() -> dict[str, Deck]:
    with database().read() as db:
        return {key: replace(kept.deck, title=kept.title) for key, kept in decks.kept(db, owner()).items()}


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
