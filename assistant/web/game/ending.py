"""A finished game: its ending, its replay step by step, and a device's results."""

from dataclasses import dataclass

from flask import abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from assistant.engine import open_view, rewind, view
from assistant.game.results import (
    GameResult,
    TrackRecord,
    deal_key,
    run_of_days,
    track_records,
    wins_in_a_row,
)
from assistant.game.stage.moments import stops
from assistant.game.stage.staging import Stage, badges
from assistant.sheet.story import Story, tell
from assistant.store import results
from assistant.web.context import database, request
from assistant.web.device import owner
from assistant.web.game.access import blueprint, finished_game, open_table, whole_number
from assistant.web.game.pages import stage_of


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
    return render_template("game/results.html", records=track_records(_kept()))


@blueprint.post("/results/clear")
def clear_results() -> ResponseReturnValue:
    results.clear(database(), owner())
    return redirect(url_for("game.all_results"), 303)


def totals() -> tuple[int, int]:
    with database().read() as db:
        return results.totals(db, owner())


@dataclass(frozen=True)
class OwnEnding:
    """How a game went for one person. It has no `result` if it doesn't count, or they have been cleared."""

    name: str
    story: Story | None
    result: GameResult | None = None
    record: TrackRecord | None = None
    in_a_row: int = 0  # Wins, or for Today's case days.


def own_ending(story: Story | None, deal: str, name: str = "") -> OwnEnding:
    kept = _kept()
    result = next((one for one in kept if (one.deal, one.name) == (deal, name)), None)
    if result is None or result.is_only_begun:
        return OwnEnding(name, story)
    track = next(one for one in track_records(kept) if result in one.results)
    in_a_row = run_of_days(kept, result.day) if result.day else wins_in_a_row(kept, result)
    return OwnEnding(name, story, result, track, in_a_row)


def after(stage: Stage) -> list[OwnEnding]:
    """For each person on this device."""
    saved = finished_game(open_table(stage.id), stage.seating.earlier_moves) if stage.mine else None
    if saved is None or (game := saved.table.game) is None:
        return []
    deal = "" if saved.table.is_second_try else deal_key(game.deal)
    records = {one.name: view(game, saved.table.seat_of(one)).record for one in stage.mine}
    return [own_ending(tell(record, None), deal, name) for name, record in records.items()]


def _kept() -> list[GameResult]:
    with database().read() as db:
        return results.kept(db, owner())
