"""The notebook beside a real board: its page, changes and ending, "Before you accuse" and "Fix the log"."""

from functools import partial
from importlib import import_module
from typing import Any

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from assistant.deduction.check import double_check
from assistant.deduction.mistakes.inquiry import inquire
from assistant.deduction.why import sentences
from assistant.game.results import notebook_result
from assistant.game.stage.moments import Unveiling
from assistant.jobs import compute
from assistant.language import Message, UserError
from assistant.notebook import pad
from assistant.notebook.mending import OLD_FINDS, mend_name, not_sure, old_finds, worded
from assistant.record.fields import Field
from assistant.record.files import decode_json
from assistant.sheet.check import describe_trust, looks, own_looks
from assistant.sheet.clash import clash_of
from assistant.sheet.findings import findings
from assistant.sheet.notes import COACH, shows_deductions
from assistant.sheet.story import tell
from assistant.sheet.whole import sheet_of
from assistant.store import library, notebooks
from assistant.store.changes import carry_out
from assistant.store.notebooks import Notebook
from assistant.web.context import all_written, database
from assistant.web.device import owner
from assistant.web.game.ending import own_ending
from assistant.web.notebook.access import no_news, own_notebook, read_notebook, source_of
from assistant.web.preferences import names_of
from assistant.web.sheet import add_sheet_routes, render
from assistant.web.sheet.coach import marked_sheet
from assistant.web.sheet.source import SheetSource, asking_first

blueprint = Blueprint("notebook", __name__, url_prefix="/notebooks/<notebook_id>")
add_sheet_routes(blueprint, "/sheet", lambda notebook_id: source_of(read_notebook(notebook_id)))


@blueprint.get("")
def page(notebook_id: str) -> str:
    source, shown = _as_it_stands(notebook_id)
    facts = pad.facts(names_of(source.record))
    with database().read() as db:
        is_example = notebook_id in library.examples(db, owner())
    return render(
        "notebook/page.html", source, record=source.record, facts=facts, is_example=is_example, **shown
    )


@blueprint.get("/live")
def live(notebook_id: str) -> Response:
    return no_news(notebook_id) or _reply(notebook_id)


@blueprint.post("/changes", endpoint="changes")
def receive_change(notebook_id: str) -> Response:
    change = Field(decode_json(request.get_data().decode(errors="surrogateescape")), "change")
    carry_out(database(), owner(), notebook_id, change)
    all_written()
    return _reply(notebook_id, change)


def _as_it_stands(notebook_id: str, change: Field | None = None) -> tuple[SheetSource, dict[str, Any]]:
    with database().read() as db:
        notebook = own_notebook(db, notebook_id)
        seat = _seats().seat_of(db, notebook) if notebook.shared else None
        earlier, later = (notebooks.neighbour(db, notebook, step) for step in (-1, 1))
        # A change that is sent again may no longer be the last, and nor is one that others wait behind.
        if change and (
            change.key("more", False).value is True
            or notebooks.version_after(db, notebook, change.key("id").text()) != notebook.version
        ):
            change = None
    source = source_of(notebook)
    sheet = sheet_of(source.names, source.notes, with_grid=False)
    state = pad.state(source.names, source.notes.help)
    state |= pad.steps(source.names, earlier, later, change.key("action").text() if change else None)
    if seat:
        state |= _seats().pad_state(seat, source.names, change.mapping() if change else None)
    return source, dict(vars(sheet), notebook=notebook, state=state)


def _seats() -> Any:
    """Only a shared notebook pays for importing it."""
    return import_module("assistant.web.sharing.views")


def _reply(notebook_id: str, change: Field | None = None) -> Response:
    source, shown = _as_it_stands(notebook_id, change)
    response = Response(render("notebook/live.html", source, **shown), mimetype="text/html")
    # Tells the phone that this came from Casefile, and not from a hotel's sign-in page.
    response.headers["Casefile-Version"] = str(shown["notebook"].version)
    return response


@blueprint.get("/ending")
def ending(notebook_id: str) -> str:
    source = source_of(notebook := read_notebook(notebook_id))
    record, last = source.record, source.closing
    if last is None:
        raise UserError(Message("The log has changed, and the game goes on."))
    turn = record.turn_numbers[record.log.index(last) if last.correct else -1]
    opened = Unveiling(turn, last.by, last.cards, last.cards if last.correct else ())
    may_tell = record.me is not None and (source.is_over or shows_deductions(source.notes.help))
    result = notebook_result(record, source.notes, 0)
    own = own_ending(compute(tell, record, None) if may_tell else None, result.deal if result else "")
    return render("notebook/ending.html", source, opened=opened, own=own, version=notebook.version)


@blueprint.get("/check")
def check(notebook_id: str) -> str:
    source = source_of(notebook := read_notebook(notebook_id))
    draw = partial(render, "notebook/check.html", source, notebook=notebook)
    again = request.root_path + request.full_path
    if shows_deductions(source.notes.help):
        found = compute(double_check, notebook.record)
        return draw(again=again, check=found, looks=looks(found, source.names), describe_trust=describe_trust)
    cards = marked_sheet(source).accusation
    return draw(again=again, accusation=cards, looks=own_looks(cards, source.names) if cards else [])


@blueprint.get("/mends")
def mends(notebook_id: str) -> ResponseReturnValue:
    notebook = read_notebook(notebook_id)
    return asking_first(partial(_mends, notebook))(source_of(notebook))


def _mends(notebook: Notebook, source: SheetSource) -> str:
    names, found = source.names, findings(notebook.record, COACH, patient=True)
    inquiry = compute(inquire, notebook.record) if found.diagnosis and not found.has_old_find else None
    return render_template(
        "notebook/mends.html",
        notebook=notebook,
        names=names,
        inquiry=inquiry,
        clash=clash_of(found, names, may_deduce=True),
        clashes=[sentences(steps, names) for steps in inquiry.diagnosis.arguments] if inquiry else (),
        worded=worded,
        mend_name=mend_name,
        not_sure=not_sure,
        old_finds=old_finds(names),
        old_finds_mend=OLD_FINDS,
    )
