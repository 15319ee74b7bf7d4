"""Stepping through a finished game, from one seat's view or with all cards open."""

from dataclasses import dataclass, replace

from flask import abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from assistant.engine import Game, events, open_view, rewind, view
from assistant.engine.moves import Draw, Roll
from assistant.stage.staging import badges
from assistant.store import tables
from assistant.table.model import Saved
from assistant.web.context import database, request
from assistant.web.game.access import open_table, whole_number
from assistant.web.game.pages import stage_of
from assistant.web.game.routing import blueprint


@dataclass(frozen=True)
class Stops:
    """Positions in the replay, counted from 0."""

    current: int
    last: int
    previous_turn: int
    next_turn: int


@blueprint.get("/tables/<table_id>/replay")
def replay(table_id: str) -> ResponseReturnValue:
    screen = {"screen": 1} if "screen" in request.args else {}
    back = url_for("game.page", table_id=table_id, screen=screen.get("screen"))
    saved = _finished(open_table(table_id), whole_number("game") if "game" in request.args else None)
    game = saved.table.game if saved else None
    if saved is None or game is None:
        return ("", 204, {"HX-Redirect": back}) if request.htmx else redirect(back)
    seat = whole_number("seat") if request.args.get("seat") else None
    if seat is not None and seat not in game.setup.seats:
        abort(404)
    numbers, turns = _stops(game)
    step = min(whole_number("step") if "step" in request.args else 0, len(numbers) - 1)
    steps = Stops(
        step,
        len(numbers) - 1,
        max((turn for turn in turns if turn < step), default=0),
        min((turn for turn in turns if turn > step), default=len(numbers) - 1),
    )
    then, stage = rewind(game, numbers[step]), stage_of(saved, None)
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


def _finished(saved: Saved, wanted: int | None) -> Saved | None:
    """The latest finished game, or the one that a reader is in. A game is known by the moves before it."""
    if saved.table.game and saved.table.game.state.over and wanted in (None, saved.table.earlier_moves):
        return saved
    with database().read() as db:
        kept = tables.load_finished(db, saved.id)
    return replace(saved, table=kept) if kept and wanted in (None, kept.earlier_moves) else None


def _stops(game: Game) -> tuple[list[int], list[int]]:
    """The game's number at each step, and the steps at which a turn begins. No step waits for chance."""
    beginnings = [event.move for event in game.events if isinstance(event, events.TurnBegan)]
    numbers = [
        number
        for number in range(beginnings[0], game.number + 1)
        if not isinstance(game.moves[number - 1], Roll | Draw)
    ]
    return numbers, [numbers.index(number) for number in beginnings]
