"""All that a device can do at a table. Each action is a form that changes the table, or says why not."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from flask import redirect, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from assistant import rosters
from assistant.engine import parse_move
from assistant.game import absence, lobby, play, sight, solo
from assistant.game.model import Table
from assistant.game.variants import chosen_variant, set_variant
from assistant.language import UserError
from assistant.store import tables
from assistant.web.context import database, request
from assistant.web.device import owner
from assistant.web.game.access import (
    blueprint,
    chance,
    change_table,
    choose,
    open_table,
    own_decks,
    whole_number,
    with_usual_help,
)
from assistant.web.game.pages import update
from assistant.web.game.starting import go_to_new
from assistant.web.preferences import language

Change = Callable[[Table], Table]

# Sent as the move, it puts away the opening or what the player was shown.
CONTINUE = "continue"
# Likewise, with the answer to the first game's question.
CHOOSE = "choose "


def action(change: Change) -> Change:
    """Serves `change` at POST /tables/<id>/<its name>. It must not read the database."""

    name = change.__name__
    rule = f"/tables/<table_id>/{name.replace('_', '-')}"
    blueprint.add_url_rule(rule, name, partial(_serve, change), methods=["POST"])
    return change


def _serve(change: Change, table_id: str) -> ResponseReturnValue:
    # A slow upload mustn't hold the write lock.
    request.form.keys()
    try:
        saved = change_table(table_id, lambda table: _stamped(table, change(table)))
    except UserError as error:
        if not request.htmx:
            raise
        return update(open_table(table_id), error.message)
    return update(saved) if request.htmx else redirect(url_for("game.page", table_id=table_id), 303)


def _stamped(before: Table, after: Table) -> Table:
    """A lobby that changes isn't standing still."""
    return replace(after, moved=time.time()) if after.game is None and after != before else after


def _field(name: str) -> str:
    return request.form.get(name, "")


@action
def move(table: Table) -> Table:
    """A question or an accusation comes as its verb, with the cards in fields of their own."""
    words = [_field(name) for name in ("move", "suspect", "weapon", "room") if _field(name)]
    if words == [CONTINUE]:
        return play.put_away(table, owner(), whole_number("number"), time.time())
    if _field("move").startswith(CHOOSE):
        return choose(table, _field("move").removeprefix(CHOOSE))
    chosen = parse_move(" ".join(words), table.variant)
    return play.make_move(table, owner(), chosen, whole_number("number"), chance(table.number), time.time())


@action
def pace(table: Table) -> Table:
    if _field("pace") == "skip":
        return play.skip(table, owner())
    return play.set_fast(table, owner(), _field("pace") == "fast")


@action
def cover(table: Table) -> Table:
    """With a person, it uncovers their seat."""
    if _field("person"):
        return sight.uncover(table, owner(), whole_number("person"))
    return sight.cover(table, owner())


@action
def sit(table: Table) -> Table:
    """With a person, it moves them. Otherwise someone new joins on this device."""
    if _field("person"):
        return lobby.change_seat(table, owner(), whole_number("person"), _field("suspect"))
    return with_usual_help(lobby.join(table, owner(), _field("name"), _field("suspect")))


@action
def remove(table: Table) -> Table:
    person = table.person(whole_number("person"))
    if rosters.may_shut_out(table, owner(), person):
        return rosters.shut_out(table, owner(), person.id)
    if table.game is None:
        return lobby.send_away(table, owner(), person.id)
    return absence.drop(table, owner(), person.id)


@action
def computer(table: Table) -> Table:
    """With no level, the computer gives the seat up."""
    suspect, level = _field("suspect"), _field("level") or None
    if table.game is None:
        return lobby.seat_computer(table, owner(), suspect, level)
    if level is None:
        return absence.hand_back(table, owner(), suspect, time.time())
    return absence.hand_to_computer(table, owner(), suspect, level, time.time())


@action
def options(table: Table) -> Table:
    rosters.check_host(table, owner())
    if _field("bonus"):
        table = lobby.set_bonus_cards(table, owner(), _field("bonus") == "on")
    return lobby.set_teams(table, owner(), _field("teams") == "on") if _field("teams") else table


@blueprint.post("/tables/<table_id>/variant")
def variant(table_id: str) -> ResponseReturnValue:
    """Not an `action`, since the device's decks have to be read first."""
    own = own_decks()
    return _serve(
        lambda table: set_variant(
            table, owner(), chosen_variant(request.form, own, language(), table.variant)
        ),
        table_id,
    )


@action
def start(table: Table) -> Table:
    return lobby.start(table, owner(), chance(table.number), time.time())


@blueprint.post("/tables/<table_id>/rematch")
def rematch(table_id: str) -> ResponseReturnValue:
    """Today's case keeps its table, since its ending has the line to share."""

    def again(table: Table) -> Table:
        table = solo.a_level_up(table) if _field("harder") else table
        return lobby.rematch(table, owner(), chance(table.number), time.time())

    table = open_table(table_id).table
    return go_to_new(solo.without_its_past(again(table))) if table.day else _serve(again, table_id)


@action
def host(table: Table) -> Table:
    return absence.take_over(table, owner(), time.time())


@action
def claim(table: Table) -> Table:
    return rosters.claim(table, owner(), whole_number("person"), time.time())


@action
def settle(table: Table) -> Table:
    if _field("answer") == "yes":
        return rosters.back_claim(table, owner(), whole_number("claim"))
    return rosters.refuse_claim(table, owner(), whole_number("claim"))


@action
def notice(table: Table) -> Table:
    """With a person, it puts away the news of their new phone. Otherwise, that of a new host or a leaver."""
    if _field("person"):
        return rosters.notice_newcomers(table, owner(), whole_number("person"))
    return absence.put_news_away(table, owner())


@blueprint.post("/tables/<table_id>/leave")
def leave(table_id: str) -> ResponseReturnValue:
    """Takes the table off this device's list, even one that can't be read."""
    try:
        change_table(table_id, lambda table: absence.leave(table, owner()))
    except tables.UnreadableTable:
        tables.forget(database(), table_id, owner())
    except NotFound:
        pass  # A second tap, or another tab, has deleted it already.
    return redirect(url_for("home.page"), 303)
