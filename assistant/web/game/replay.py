"""Stepping through a finished game, from one seat's view or with all cards open."""

from dataclasses import dataclass

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.engine import Game, events, open_view, rewind, view
from assistant.engine.moves import Draw, Roll
from assistant.web.game.access import open_table, whole_number
from assistant.web.game.routing import blueprint
from assistant.web.game.stage import badges, stage_for


@dataclass(frozen=True)
class Steps:
    """Positions in the replay, counted from 0."""

    current: int
    last: int
    previous_turn: int
    next_turn: int


@blueprint.get("/tables/<table_id>/replay")
def replay(table_id: str) -> ResponseReturnValue:
    saved = open_table(table_id)
    game = saved.table.game
    if game is None or not game.state.over:
        if "HX-Request" in request.headers:
            return "", 204, {"HX-Redirect": url_for("game.page", table_id=table_id)}
        return redirect(url_for("game.page", table_id=table_id))
    seat = whole_number("seat") if request.args.get("seat") else None
    if seat is not None and seat not in game.setup.seats:
        abort(404)
    numbers, turns = _stops(game)
    step = min(whole_number("step") if "step" in request.args else 0, len(numbers) - 1)
    steps = Steps(
        step,
        len(numbers) - 1,
        max((turn for turn in turns if turn < step), default=0),
        min((turn for turn in turns if turn > step), default=len(numbers) - 1),
    )
    then, stage = rewind(game, numbers[step]), stage_for(saved, None)
    seen = open_view(then) if seat is None else view(then, seat)
    return render_template(
        "game/replay.html",
        stage=stage,
        view=seen,
        steps=steps,
        badges=badges(seen, stage.names, stage.seating),
    )


def _stops(game: Game) -> tuple[list[int], list[int]]:
    """The game's number at each step, and the steps at which a turn begins. No step waits for chance."""
    beginnings = [event.move for event in game.events if isinstance(event, events.TurnBegan)]
    numbers = [
        number
        for number in range(beginnings[0], game.number + 1)
        if not isinstance(game.moves[number - 1], Roll | Draw)
    ]
    return numbers, [numbers.index(number) for number in beginnings]
