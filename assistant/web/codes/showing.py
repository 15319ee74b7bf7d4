"""“Invite the table” on the phone alone."""

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.language import Message
from assistant.notebook.codes.codec import code_for
from assistant.notebook.sharing.prompts import giving_away, mends_of
from assistant.store import catching_up
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.links import dense_qr_svg, shareable
from assistant.web.notebook.access import own_notebook
from assistant.web.preferences import language, names_of
from assistant.web.sharing.seat import read_seat


def invite(notebook_id: str) -> ResponseReturnValue:
    notebook = catching_up.invite(database(), owner(), notebook_id) or abort(404)
    first = 1 if notebook.can_undo and not notebook.shared else None
    return redirect(url_for("codes.invitation", notebook_id=notebook_id, first=first), 303)


def tell(notebook_id: str) -> ResponseReturnValue:
    catching_up.tell_mends(database(), owner(), read_seat(notebook_id).stored.id)
    return redirect(url_for("codes.invitation", notebook_id=notebook_id), 303)


def invitation(notebook_id: str) -> ResponseReturnValue:
    with database().read() as db:
        notebook = own_notebook(db, notebook_id)
        own = catching_up.own_log(db, notebook)
    # Back from leaving the table. An ordinary notebook's log has its mends in it.
    if not notebook.shared:
        return redirect(url_for("notebook.page", notebook_id=notebook_id), 303)
    code = code_for(catching_up.game_of(notebook), own.public)
    # The site's page opens the app's page that follows its #.
    start = shareable() + "#" + url_for("codes.scan").removeprefix(request.script_root) + "/"
    return render_template(
        "codes/invite.html",
        notebook_id=notebook_id,
        link=start + code,
        qr=dense_qr_svg(start, code, Message("QR code that holds this game").text(language())),
        turns=len(own.public.turns),
        is_mended=own.is_mended,
        giving_away=_giving_away(notebook_id) if own.is_mended else None,
        ends_undo="first" in request.args,
    )


def _giving_away(notebook_id: str) -> Message | None:
    seat = read_seat(notebook_id)
    game, member = seat.stored.game, seat.person.name
    return giving_away(game, member, mends_of(game, member), names_of(seat.notebook.record))
