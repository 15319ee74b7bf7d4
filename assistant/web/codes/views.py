"""Showing a game's code, and taking one. Opening a code only shows a page, since any site can link to it."""

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.language import Message, UserError
from assistant.notebook.codes.codec import code_for, game_in
from assistant.notebook.edits import StaleChange
from assistant.notebook.sharing import seats
from assistant.notebook.sharing.differences import has_news, outcome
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
from assistant.web.sharing.views import (
    catch_up_page,
    chosen_cards,
    chosen_seat,
    picks_in,
    read_seat,
    with_picks,
)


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
    return go_to(url_for("codes.opened", code=code, notebook=request.args.get("notebook") or None))


def opened(code: str) -> ResponseReturnValue:
    try:
        game, theirs, dropped = game_in(code)
    except UserError as error:
        return render_template("codes/scan.html", message=error.message), 422
    if "new" in request.args or not (found := _find(game, theirs)):
        return _page(theirs, url_for("codes.accept", code=code))
    notebook, own = found
    merge = own.beside(theirs, dropped, picks_in(request.args))
    return catch_up_page(
        notebook,
        merge,
        url_for("codes.accept", code=code, notebook=notebook.id),
        _stamp(notebook),
        me=None if notebook.record.me is None else names_of(notebook.record).player(notebook.record.me),
        summary=outcome(merge, catching_up.game_of(notebook) != game),
        afresh=url_for("codes.opened", code=code, new=1),
        ends_undo=notebook.can_undo and not notebook.shared and bool(merge.differences),
    )


def accept(code: str) -> ResponseReturnValue:
    game, theirs, dropped = game_in(code)
    if "stamp" not in request.form:
        return _join(game, theirs, url_for("codes.accept", code=code))
    if not (found := _find(game, theirs)):
        return go_to(url_for("codes.opened", code=code))
    notebook, own = found
    merge = own.beside(theirs, dropped, picks_in(request.form))
    try:
        # The picks are for the differences that the page showed. A second tap finds none left.
        if request.form["stamp"] != _stamp(notebook):
            if has_news(own.beside(theirs, dropped, {})):
                raise StaleChange
        elif merge.is_open:
            return go_to(with_picks(url_for("codes.opened", code=code, notebook=notebook.id, more=1), merge))
        else:
            catching_up.catch_up(database(), owner(), notebook, game, merge, dropped)
    except StaleChange:
        return go_to(url_for("codes.opened", code=code, notebook=notebook.id, again=1))
    except UserError as error:
        return refusal_in_form(error.message)
    return go_to(url_for("notebook.page", notebook_id=notebook.id))


def _find(game: str, theirs: PublicLog) -> tuple[Notebook, catching_up.OwnLog] | None:
    """The notebook from which the code was scanned, or else the one that has its game."""
    with database().read() as db:
        notebook = notebooks.load(db, owner(), request.args.get("notebook", ""))
        notebook = notebook or catching_up.notebook_for(db, owner(), game, theirs)
        return (notebook, catching_up.own_log(db, notebook)) if notebook else None


def _stamp(notebook: Notebook) -> str:
    return f"{notebook.id} {notebook.version}"


def invite(notebook_id: str) -> ResponseReturnValue:
    notebook = catching_up.invite(database(), owner(), notebook_id) or abort(404)
    first = 1 if notebook.can_undo and not notebook.shared else None
    return redirect(url_for("codes.invitation", notebook_id=notebook_id, first=first), 303)


def tell(notebook_id: str) -> ResponseReturnValue:
    catching_up.tell_mends(database(), owner(), notebook_id, read_seat(notebook_id).stored.id)
    return redirect(url_for("codes.invitation", notebook_id=notebook_id), 303)


def invitation(notebook_id: str) -> ResponseReturnValue:
    with database().read() as db:
        notebook = own_notebook(db, notebook_id)
        own = catching_up.own_log(db, notebook)
    # Back from leaving the table. An ordinary notebook's log has its mends in it.
    if not notebook.shared:
        return redirect(url_for("notebook.page", notebook_id=notebook_id), 303)
    code = code_for(catching_up.game_of(notebook), own.book.log, own.dropped)
    # The site's page opens the app's page that follows its #.
    start = shareable() + "#" + url_for("codes.scan").removeprefix(request.script_root) + "/"
    return render_template(
        "codes/invite.html",
        notebook_id=notebook_id,
        link=start + code,
        qr=dense_qr_svg(start, code, Message("QR code that holds this game").text(language())),
        turns=len(own.book.log.turns),
        is_mended=own.book.joined.is_mended,
        giving_away=giving_away(own.book, mends_of(own.book), names_of(notebook.record)),
        ends_undo="first" in request.args,
    )
