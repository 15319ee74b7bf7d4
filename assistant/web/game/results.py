"""A device's results: their own page, and what the home page and an ending say of them."""

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from assistant.engine import Variant
from assistant.stage.staging import Stage
from assistant.stage.words import variant_tags
from assistant.store import results
from assistant.table.results import GameResult, TrackRecord, deal_key, track_records
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.game.routing import blueprint
from assistant.web.preferences import language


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
