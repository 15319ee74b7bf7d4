"""A table's page, the poll that keeps it current, and the panels that it fetches when they are opened."""

import time
from dataclasses import replace

from flask import Response, abort, make_response, render_template, request

from assistant.game.model import Saved
from assistant.game.stage.staging import Stage, stage_for
from assistant.language import Message
from assistant.sheet.notes import shows_deductions
from assistant.store import notes, tables
from assistant.web.context import database, settings, unchanged
from assistant.web.device import owner
from assistant.web.game.access import blueprint, finished_game, open_table
from assistant.web.preferences import language

# Seconds. A table that is due later than this was saved by a clock that was ahead.
_LONGEST_WAIT = 30


@blueprint.get("/tables/<table_id>")
def page(table_id: str) -> str:
    saved = open_table(table_id)
    return render_template("game/page.html", stage=_stage(saved), played_last=_played_last(saved))


@blueprint.get("/tables/<table_id>/state")
def state(table_id: str) -> Response:
    """204 if the table is still at `version`. Every phone asks each second, so that path reads one row."""
    known = request.args.get("version", type=int)
    if reply := unchanged(lambda db: tables.pulse(db, table_id) == (known, None)):
        return reply
    with database().read() as db:
        version, due = tables.pulse(db, table_id) or abort(404)
    if known != version or (due is not None and not 0 < due - time.time() < _LONGEST_WAIT):
        saved = tables.moved_on(database(), open_table(table_id), settings().dealer)
        version, due = saved.version, saved.due
        if known != version:
            return update(saved)
    return _with_timing(Response(status=204), due)


@blueprint.get("/tables/<table_id>/account")
def whole_account(table_id: str) -> str:
    stage = _stage(open_table(table_id))
    if stage.view is None or stage.kind == "join":
        abort(404)
    return render_template("game/account.html", stage=stage)


@blueprint.get("/tables/<table_id>/players")
def players(table_id: str) -> str:
    stage = _stage(open_table(table_id))
    if stage.view is None or not stage.mine:
        abort(404)
    return render_template("game/players.html", stage=stage)


def update(saved: Saved, refusal: Message | None = None) -> Response:
    """The part of the page that changes, as it stands for this device."""
    stage = _stage(saved)
    played_last = stage.kind == "lobby" and _played_last(saved)
    response = make_response(
        render_template("game/update.html", stage=stage, refusal=refusal, played_last=played_last)
    )
    response.status_code = 409 if refusal else 200
    response.headers.update({"Table-Version": str(saved.version), "Table-Page": stage.page})
    return _with_timing(response, saved.due)


def stage_of(saved: Saved, viewer: str | None) -> Stage:
    return stage_for(saved, viewer, language(), time.time())


def _stage(saved: Saved) -> Stage:
    """With `?screen`, any device is a shared screen, whoever's it is."""
    if "screen" in request.args:
        return replace(stage_of(saved, None), screen_has_seat=bool(saved.table.people_on(owner())))
    stage = stage_of(saved, owner())
    if stage.view is None or stage.view.seat is None or shows_deductions(stage.help_level):
        return stage
    with database().read() as db:
        return replace(stage, notes=notes.load(db, saved.id, stage.view.seat))


def _played_last(saved: Saved) -> bool:
    """Whether someone on this device has an ending to go back to."""
    try:
        finished = finished_game(saved, None) if saved.table.earlier_moves else None
    except tables.UnreadableTable:
        return False
    return finished is not None and finished != saved and bool(finished.table.people_on(owner()))


def _with_timing(response: Response, due: float | None) -> Response:
    if due is not None:
        response.headers["Table-Due-Ms"] = str(max(round((due - time.time()) * 1000), 0))
    return response
