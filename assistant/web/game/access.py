"""The game's blueprint, and what its views need for the device that asks: its table, decks and help."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from flask import Blueprint, Response, abort, after_this_request, request

from assistant import rosters
from assistant.game import lobby, sight
from assistant.game.model import Saved, Table
from assistant.game.stage.help import undecided, with_choice, with_usual_levels
from assistant.language import Message
from assistant.record.deck import Deck
from assistant.sheet.notes import FIRST_CHOICES
from assistant.store import decks, tables
from assistant.web.context import database, settings
from assistant.web.device import owner, set_cookie
from assistant.web.preferences import keep, remember_level, usual_help

blueprint = Blueprint("game", __name__)


def open_table(table_id: str) -> Saved:
    """A shared table opens to whoever has its invitation, and a solo game only to its player."""
    with database().read() as db:
        saved = tables.load_for(db, owner(), table_id) or abort(404)
    check_invited(saved.table)
    return saved


def change_table(table_id: str, change: Callable[[Table], Table]) -> Saved:
    def invited(table: Table) -> Table:
        check_invited(table)
        return change(table)

    return tables.change(database(), owner(), table_id, invited, settings().dealer) or abort(404)


def chance(move_number: int) -> Random:
    return settings().dealer.chance(move_number)


def finished_game(saved: Saved, wanted: int | None) -> Saved | None:
    """The latest finished game, or the one that a reader is in. A game is known by the moves before it."""
    if saved.table.game and saved.table.game.state.over and wanted in (None, saved.table.earlier_moves):
        return saved
    with database().read() as db:
        kept = tables.load_finished(db, saved.id)
    if kept is None or wanted not in (None, kept.earlier_moves):
        return None
    return replace(saved, table=lobby.as_held_now(kept, saved.table, owner()))


def whole_number(name: str) -> int:
    """A required field of the form or the query."""
    text = request.values.get(name, "")
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        abort(400)
    return int(text)


def check_invited(roster: rosters.Roster) -> None:
    """A link's key goes into a cookie for the addresses under it, so that the page's own requests have it."""
    key = request.args.get("invitation", "")
    if not rosters.is_invited(roster, owner(), (key, request.cookies.get("invitation", ""))):
        abort(404, Message("This invitation no longer works. Ask the host for the new one."))
    if key and key == roster.invitation:

        @after_this_request
        def remember(response: Response) -> Response:
            set_cookie(response, "invitation", key, request.root_path + request.path)
            return response


def own_decks() -> dict[str, Deck]:
    with database().read() as db:
        return {key: replace(kept.deck, title=kept.title) for key, kept in decks.kept(db, owner()).items()}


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
