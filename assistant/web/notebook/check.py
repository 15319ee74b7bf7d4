"""The panel "Before you accuse"."""

from flask import request
from flask.typing import ResponseReturnValue

from assistant.deduction.check import double_check
from assistant.jobs import compute
from assistant.sheet.check import describe_trust, looks, own_looks
from assistant.sheet.notes import shows_deductions
from assistant.store.notebooks import Notebook
from assistant.web.notebook.access import read_notebook, source_of
from assistant.web.sheet.coach import marked_sheet
from assistant.web.sheet.source import SheetSource
from assistant.web.sheet.views import render


def panel(notebook_id: str) -> ResponseReturnValue:
    notebook = read_notebook(notebook_id)
    source = source_of(notebook)
    if shows_deductions(source.notes.help):
        return _checked(notebook, source)
    cards = marked_sheet(source).accusation
    return render(
        "notebook/check.html",
        source,
        notebook=notebook,
        accusation=cards,
        looks=own_looks(cards, source.names) if cards else [],
        again=request.root_path + request.full_path,
    )


def _checked(notebook: Notebook, source: SheetSource) -> str:
    checked = compute(double_check, notebook.record)
    return render(
        "notebook/check.html",
        source,
        notebook=notebook,
        check=checked,
        looks=looks(checked, source.names),
        describe_trust=describe_trust,
        again=request.root_path + request.full_path,
    )
