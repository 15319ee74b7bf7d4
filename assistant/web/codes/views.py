"""Showing a game's code, and taking one. Opening a code only shows a page, since any site can link to it."""

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.language import Message, UserError
from assistant.notebook.codes import comparing
from assistant.notebook.codes.codec import code_for, game_in
from assistant.notebook.edits import StaleChange
from assistant.notebook.sharing import seats
from assistant.notebook.sharing.prompts import giving_away, mends_of
from assistant.notebook.sharing.public import PublicLog
from assistant.store import catching_up, notebooks
from assistant.store.notebooks import Notebook
from assistant.web.context import database
from assistant.web.device import limit_new_games, owner
from assistant.web.errors import go_to, refusal_in_form
from assistant.web.links import dense_qr_svg, shareable
from assistant.web.notebook.access import own_notebook
from assistant.web.preferences import language, names_of, notebook_level
from assistant.web.sharing.views import chosen_cards, chosen_seat, read_seat


def _page(theirs: PublicLog, action: str, refusal: Message | None = None) -> str:
    return render_template(
        "codes/join.html",
        public=theirs,
        names=names_of(theirs.setup),
        action=action,
        free=_free(theirs),
        sizes=seats.hand_sizes(theirs.setup),
        chosen=chosen_seat(theirs),
        picked=chosen_cards(theirs),
        refusal=refusal,
    )


def _join(game: str, theirs: PublicLog, action: str) -> ResponseReturnValue:
    try:
        if (seat := chosen_seat(theirs)) is None or seat not in _free(theirs):
            raise UserError(Message("Tap your name."))
        hand = seats.checked_hand(theirs.setup, seat, chosen_cards(theirs))
    except UserError as error:
        return _page(theirs, action, error.message), 422
    limit_new_games()
    notebook_id = catching_up.start(database(), owner(), game, theirs, seat, hand, notebook_level())
    return go_to(url_for("notebook.page", notebook_id=notebook_id))


def _free(theirs: PublicLog) -> list[int]:
    """A code doesn't say whose phone showed it, so only those who have left are ruled out."""
    return [seat for seat in theirs.setup.seats if seat not in theirs.record.gone()]


def scan() -> str:
    with database().read() as db:
        back = request.args.get("notebook", "")
        back = back if notebooks.version(db, owner(), back) else ""
    return render_template("codes/scan.html", notebook_id=back)


def paste() -> ResponseReturnValue:
    try:
        code = code_for(*game_in(request.form.get("code", "")))
    except UserError as error:
        return refusal_in_form(error.message)
    return go_to(url_for("codes.opened", code=code))


def opened(code: str) -> ResponseReturnValue:
    try:
        game, theirs = game_in(code)
    except UserError as error:
        return render_template("codes/scan.html", message=error.message), 422
    if "new" in request.args or not (found := _find(game, theirs)):
        return _page(theirs, url_for("codes.accept", code=code))
    notebook, own = found
    comparison = own.beside(theirs)
    return render_template(
        "codes/compare.html",
        notebook_id=notebook.id,
        action=url_for("codes.accept", code=code),
        stamp=_stamp(notebook),
        me=None if notebook.record.me is None else names_of(notebook.record).player(notebook.record.me),
        afresh=url_for("codes.opened", code=code, new=1),
        comparison=comparison,
        summary=comparing.outcome(comparison),
        shown=[comparing.worded(one, comparison, language()) for one in comparison.differences],
        ends_undo=notebook.can_undo and not notebook.shared and bool(comparison.differences),
        is_again="again" in request.args,
    )


def accept(code: str) -> ResponseReturnValue:
    game, theirs = game_in(code)
    if "stamp" not in request.form:
        return _join(game, theirs, url_for("codes.accept", code=code))
    if not (found := _find(game, theirs)):
        return go_to(url_for("codes.opened", code=code))
    notebook, own = found
    comparison = own.beside(theirs)
    try:
        # The picks are for the differences that the page showed. A second tap finds none left.
        if request.form["stamp"] == _stamp(notebook):
            catching_up.catch_up(database(), owner(), notebook, own, game, comparison.merged(request.form))
        elif comparison.has_news:
            raise StaleChange
    except StaleChange:
        return go_to(url_for("codes.opened", code=code, again=1))
    except UserError as error:
        return refusal_in_form(error.message)
    return go_to(url_for("notebook.page", notebook_id=notebook.id))


def _find(game: str, theirs: PublicLog) -> tuple[Notebook, catching_up.OwnLog] | None:
    with database().read() as db:
        notebook = catching_up.notebook_for(db, owner(), game, theirs)
        return (notebook, catching_up.own_log(db, notebook)) if notebook else None


def _stamp(notebook: Notebook) -> str:
    return f"{notebook.id} {notebook.version}"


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
