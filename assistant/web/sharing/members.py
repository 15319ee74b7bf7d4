"""The panel of a shared game: its invitation, its phones, and what they have changed."""

from flask import Response, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from assistant.notebook.sharing import seats
from assistant.notebook.sharing.answers import SETUP
from assistant.notebook.sharing.prompts import giving_away, mends_of
from assistant.store import notebooks, shared_changes
from assistant.web import links
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.game.access import whole_number
from assistant.web.notebook.access import no_news, read_notebook
from assistant.web.preferences import names_of
from assistant.web.sharing.seat import read_seat


def invite(notebook_id: str) -> ResponseReturnValue:
    if not shared_changes.invite(database(), owner(), notebook_id):
        abort(404)
    return redirect(url_for("notebook.page", notebook_id=notebook_id, _anchor="table"), 303)


def panel(notebook_id: str) -> str:
    seat = read_seat(notebook_id)
    game, names = seat.stored.game, names_of(seat.notebook.record)
    mends = list(mends_of(game, seat.person.name))
    return render_template(
        "sharing/members.html",
        seat=seat,
        game=game,
        names=names,
        holder=seats.holder,
        mends=mends,
        giving_away=[giving_away(game, seat.person.name, [turn], names) for turn in mends],
        mended=[None if turn == SETUP else game.public.ids.index(turn) + 1 for turn in mends],
        links=links,
    )


def pulse(notebook_id: str) -> Response:
    """204 while the notebook is at that version. Every phone asks each second, so it reads one row."""
    if reply := no_news(notebook_id):
        return reply
    with database().read() as db:
        return Response(status=205) if notebooks.version(db, owner(), notebook_id) else abort(404)


def remove(notebook_id: str) -> str:
    game_id, person = read_seat(notebook_id).stored.id, whole_number("person")
    shared_changes.change_game(database(), owner(), game_id, lambda game: seats.remove(game, owner(), person))
    return panel(notebook_id)


def readmit(notebook_id: str) -> str:
    game_id = read_seat(notebook_id).stored.id
    shared_changes.change_game(database(), owner(), game_id, lambda game: seats.readmit(game, owner()))
    return panel(notebook_id)


def leave(notebook_id: str) -> ResponseReturnValue:
    """A second tap finds an ordinary notebook."""
    if read_notebook(notebook_id).shared:
        seat = read_seat(notebook_id)
        shared_changes.change_game(
            database(), owner(), seat.stored.id, lambda game: seats.leave(game, seat.person.id)
        )
    return redirect(url_for("notebook.page", notebook_id=notebook_id), 303)
