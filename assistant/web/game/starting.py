"""Starting a solo game, opening a table, finding one by its code, and this device's games."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.bots import LEVELS
from assistant.engine import DEFAULT_VARIANT, Variant
from assistant.engine.variant import game_ids
from assistant.game import lobby, sight, solo
from assistant.game.model import Saved, Table
from assistant.game.results import run_of_days
from assistant.game.stage.staging import Stage, what_leaving_does
from assistant.game.stage.words import card_names
from assistant.game.variants import chosen_variant, counterpart
from assistant.language import Message, UserError
from assistant.record import Card
from assistant.store import invitations, results, tables
from assistant.web.context import database
from assistant.web.device import guessed_right, limit_guesses, limit_new_games, owner
from assistant.web.errors import go_to
from assistant.web.game.access import blueprint, chance, own_decks, with_usual_help
from assistant.web.game.pages import stage_of
from assistant.web.preferences import language

# A level for each opponent, and nothing for a place left empty.
DEFAULT_OPPONENTS = ("casual", "casual", "sharp", "", "")
_LISTED = 12


@dataclass(frozen=True)
class Listed:
    """`stage` is None for a table that can't be read."""

    id: str
    stage: Stage | None = None
    awaits_me: bool = False
    leaving: Sequence[Message] = (Message("It goes off your list."),)


@blueprint.get("/play")
def new() -> str:
    """The form asks for itself again when the game or the cards change, with what it holds so far."""
    args, problem = request.args, None
    try:
        variant = chosen_variant(args, own_decks(), language())
    except UserError as error:
        problem = error.message
        variant = Variant(args["game"]) if args.get("game") in game_ids() else DEFAULT_VARIANT
    mine = _suspect(args, variant)
    return render_template(
        "game/new.html",
        variant=variant,
        names=card_names(language(), variant),
        mine=mine if mine in variant.suspects else variant.suspects[0],
        opponents=[level if level in LEVELS else "" for level in _opponents(args)],
        bonus_cards=args.get("bonus") != "off",
        problem=problem,
    )


@blueprint.post("/play")
def start_solo() -> ResponseReturnValue:
    """Each field has a default, so an empty form starts a game too, against suspects drawn by lot."""
    form = request.form
    variant, lot = chosen_variant(form, own_decks(), language()), None if "level1" in form else chance(0)
    bonus_cards = form.get("bonus") != "off"
    table = lobby.solo_table(owner(), _suspect(form, variant), _opponents(form), bonus_cards, lot, variant)
    return go_to_new(lobby.start(table, owner(), chance(table.number), time.time()))


@blueprint.get("/today")
def today() -> str:
    """How the day's case stands, for the home page."""
    day = _day()
    with database().read() as db:
        kept, saved = results.kept(db, owner()), tables.try_of_day(db, owner(), day)
    tries = [result for result in kept if result.day == day]
    turns = next((result.solved_in for result in tries if result.solved_in), None)
    run = run_of_days(kept, day)
    return render_template("game/today.html", saved=saved, is_tried=bool(tries), turns=turns, run=run)


@blueprint.post("/today")
def start_today() -> ResponseReturnValue:
    """A try that has ended shows its ending, where another can be asked for."""
    with database().read() as db:
        saved = None if "again" in request.form else tables.try_of_day(db, owner(), _day())
    if saved is None:
        limit_new_games()
        saved = tables.begin_day(database(), with_usual_help(solo.todays_case(owner(), _day(), time.time())))
    return redirect(url_for("game.page", table_id=saved.id), 303)


def _day() -> int:
    """By the phone's calendar, since a server may be in another time zone."""
    try:
        return date.fromisoformat(request.values.get("date") or time.strftime("%Y-%m-%d")).toordinal()
    except ValueError:
        abort(400)


def _suspect(form: Mapping[str, str], variant: Variant) -> Card:
    return counterpart(variant, form.get("suspect", variant.suspects[0]))


def _opponents(form: Mapping[str, str]) -> list[str]:
    return [form.get(f"level{number}", level) for number, level in enumerate(DEFAULT_OPPONENTS, 1)]


@blueprint.get("/tables/new")
def new_table() -> str:
    return render_template("game/open.html", names=card_names(language()))


@blueprint.post("/tables")
def open_shared() -> ResponseReturnValue:
    name, suspect = request.form.get("name", ""), request.form.get("suspect", "")
    return go_to_new(replace(lobby.join(Table(shared=True), owner(), name, suspect), moved=time.time()))


@blueprint.get("/join")
def join() -> ResponseReturnValue:
    code = request.args.get("code", "").strip()
    if not code:
        return render_template("game/code.html", code=code)
    limit_guesses("table")
    with database().read() as db:
        found = invitations.find(db, code)
    if found is None:
        problem = Message("No table has that code. Check it with the host.")
        return render_template("game/code.html", code=code, problem=problem), 404
    guessed_right()
    kind, key, invitation = found
    if kind == "table":
        return redirect(url_for("game.page", table_id=key, invitation=invitation), 303)
    return redirect(url_for("sharing.page", game_id=key, invitation=invitation), 303)


def my_tables() -> list[Listed]:
    """For the home page: the latest first, as a spectator sees them."""
    with database().read() as db:
        return [_listed(saved) if saved else Listed(table_id) for table_id, saved in _latest(db)]


def _latest(db: sqlite3.Connection) -> Iterator[tuple[str, Saved | None]]:
    for table_id in tables.ids(db, owner())[:_LISTED]:
        try:
            yield table_id, tables.load(db, table_id)
        except tables.UnreadableTable:
            yield table_id, None


def _listed(saved: Saved) -> Listed:
    awaits_me = any(sight.is_awaited(saved.table, person) for person in saved.table.people_on(owner()))
    stage = stage_of(saved, None)
    return Listed(saved.id, stage, awaits_me, what_leaving_does(saved.table, owner(), stage.names))


def go_to_new(table: Table) -> ResponseReturnValue:
    limit_new_games()
    saved = tables.begin(database(), with_usual_help(table))
    return go_to(url_for("game.page", table_id=saved.id))
