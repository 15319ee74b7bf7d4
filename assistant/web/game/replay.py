"""A finished game again: its ending, or step by step from one seat's view or with all cards open."""

from dataclasses import dataclass

from flask import abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from assistant.engine import Game, events, open_view, rewind, view
from assistant.engine.moves import Draw, Roll
from assistant.stage.staging import badges
from assistant.web.context import request
from assistant.web.device import owner
from assistant.web.game.access import finished_game, open_table, whole_number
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
    saved = finished_game(open_table(table_id), whole_number("game") if "game" in request.args else None)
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


@blueprint.get("/tables/<table_id>/ending")
def last_ending(table_id: str) -> ResponseReturnValue:
    """The ending of the game before the latest rematch, for those who played it."""
    saved = open_table(table_id)
    finished = finished_game(saved, None)
    if finished is None or finished == saved or not finished.table.people_on(owner()):
        return redirect(url_for("game.page", table_id=table_id))
    return render_template("game/last_ending.html", stage=stage_of(finished, owner()))


def _stops(game: Game) -> tuple[list[int], list[int]]:
    """The game's number at each step, and the steps at which a turn begins. No step waits for chance."""
    beginnings = [event.move for event in game.events if isinstance(event, events.TurnBegan)]
    numbers = [
        number
        for number in range(beginnings[0], game.number + 1)
        if number == 0 or not isinstance(game.moves[number - 1], Roll | Draw)
    ]
    return numbers, [numbers.index(number) for number in beginnings]
