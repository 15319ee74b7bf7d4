"""A scanned or pasted code. Opening one only shows a page, since any site can link to it."""

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.language import UserError
from assistant.notebook.edits import StaleChange
from assistant.service import codes
from assistant.sharing.codes import wording
from assistant.sharing.codes.passing import code_for, game_in
from assistant.sharing.public import PublicLog
from assistant.store import notebooks
from assistant.store.notebooks import Notebook
from assistant.web.codes import joining
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.preferences import language, names_of
from assistant.web.setup.replies import go_to, refusal_in_form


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
        return joining.page(theirs, url_for("codes.accept", code=code))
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
        summary=wording.outcome(comparison),
        shown=[wording.worded(one, comparison, language()) for one in comparison.differences],
        ends_undo=notebook.can_undo and not notebook.shared and bool(comparison.differences),
        is_again="again" in request.args,
    )


def accept(code: str) -> ResponseReturnValue:
    game, theirs = game_in(code)
    if "stamp" not in request.form:
        return joining.join(game, theirs, url_for("codes.accept", code=code))
    if not (found := _find(game, theirs)):
        return go_to(url_for("codes.opened", code=code))
    notebook, own = found
    comparison = own.beside(theirs)
    try:
        # The picks are for the differences that the page showed. A second tap finds none left.
        if request.form["stamp"] == _stamp(notebook):
            codes.catch_up(database(), owner(), notebook, own, game, comparison.merged(request.form))
        elif comparison.has_news:
            raise StaleChange
    except StaleChange:
        return go_to(url_for("codes.opened", code=code, again=1))
    except UserError as error:
        return refusal_in_form(error.message)
    return go_to(url_for("notebook.page", notebook_id=notebook.id))


def _find(game: str, theirs: PublicLog) -> tuple[Notebook, codes.OwnLog] | None:
    with database().read() as db:
        notebook = codes.notebook_for(db, owner(), game, theirs)
        return (notebook, codes.own_log(db, notebook)) if notebook else None


def _stamp(notebook: Notebook) -> str:
    return f"{notebook.id} {notebook.version}"
