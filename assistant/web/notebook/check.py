"""The panel "Before you accuse"."""

from functools import partial

from flask import request
from flask.typing import ResponseReturnValue

from assistant.deduction.check import double_check
from assistant.jobs import compute
from assistant.sheet.check import describe_trust, looks
from assistant.store.notebooks import Notebook
from assistant.web.notebook.access import read_notebook, source_of
from assistant.web.sheet.source import SheetSource
from assistant.web.sheet.spoilers import asking_first
from assistant.web.sheet.views import render


def panel(notebook_id: str) -> ResponseReturnValue:
    notebook = read_notebook(notebook_id)
    return asking_first(partial(_checked, notebook))(source_of(notebook))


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
