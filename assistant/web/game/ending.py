"""A finished game: its ending, its replay step by step, and a device's results."""

from flask import abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from assistant.engine import Variant, open_view, rewind, view
from assistant.game.results import GameResult, TrackRecord, deal_key, track_records
from assistant.game.stage.moments import stops
from assistant.game.stage.staging import Stage, badges
from assistant.game.stage.words import variant_tags
from assistant.store import results
from assistant.web.context import database, request
from assistant.web.device import owner
from assistant.web.game.access import blueprint, finished_game, open_table, whole_number
from assistant.web.game.pages import stage_of
from assistant.web.preferences import language


@blueprint.get("/tables/<table_id>/replay")
def replay(table_id: str) -> ResponseReturnValue:
    screen = {"screen": 1} if "screen" in request.args else {}
    back = url_for("game.page", table_id=table_id, screen=screen.get("screen"))
    saved = finished_game(open_table(table_id), whole_number("game") if "game" in request.args else None)
    game = saved.table.game if saved else None
    if saved is None or game is None:
        return ("", 204, {"HX-Redirect": back}) if request.htmx else redirect(back)
    seat = whole_number("seat") if request.args.get("seat") else None
    if seat is not None and seat not in game.setup.seats:
        abort(404)
    steps = stops(game, whole_number("step") if "step" in request.args else 0)
    then, stage = rewind(game, steps.number), stage_of(saved, None)
    seen = open_view(then) if seat is None else view(then, seat)
    return render_template(
        "game/replay.html",
        stage=stage,
        view=seen,
        steps=steps,
        back=back,
        carried={"game": saved.table.earlier_moves, **screen},
        badges=badges(seen, stage.names, stage.seating),
    )


@blueprint.get("/tables/<table_id>/ending")
def last_ending(table_id: str) -> ResponseReturnValue:
    """The ending of the game before the latest rematch, for those who played it."""
    saved = open_table(table_id)
    finished = finished_game(saved, None)
    if finished is None or finished == saved or not finished.table.people_on(owner()):
        return redirect(url_for("game.page", table_id=table_id))
    return render_template("game/last_ending.html", stage=stage_of(finished, owner()))


@blueprint.get("/results")
def all_results() -> str:
    records = [
        (record, variant_tags(Variant(record.game, record.dice), language())) for record in _track_records()
    ]
    return render_template("game/results.html", records=records)


@blueprint.post("/results/clear")
def clear_results() -> ResponseReturnValue:
    results.clear(database(), owner())
    return redirect(url_for("game.all_results"), 303)


def totals() -> tuple[int, int]:
    with database().read() as db:
        return results.totals(db, owner())


def after(stage: Stage) -> list[tuple[TrackRecord, GameResult]]:
    """For an ending: how it went for each name on this device, and their results in that kind of game."""
    if not (stage.mine and stage.view and stage.view.deal):
        return []
    deal = deal_key(stage.view.deal)
    return [(record, result) for record in _track_records() if (result := record.result_of(deal))]


def _track_records() -> list[TrackRecord]:
    with database().read() as db:
        return track_records(results.kept(db, owner()))
