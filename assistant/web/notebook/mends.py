"""The panel that mends an impossible log."""

from functools import partial

from flask import render_template
from flask.typing import ResponseReturnValue

from assistant.deduction.mistakes import cards_to_recall, describe_mend
from assistant.deduction.why import sentences
from assistant.sheet.findings import findings
from assistant.store.notebooks import Notebook
from assistant.web.notebook.access import read_notebook, source_of
from assistant.web.sheet.source import SheetSource
from assistant.web.sheet.spoilers import asking_first


def mends(notebook_id: str) -> ResponseReturnValue:
    notebook = read_notebook(notebook_id)
    return asking_first(partial(_mends, notebook))(source_of(notebook))


def _mends(notebook: Notebook, source: SheetSource) -> str:
    names, diagnosis = source.names, findings(notebook.record, "seen", patient=True).diagnosis
    return render_template(
        "notebook/mends.html",
        notebook=notebook,
        names=names,
        diagnosis=diagnosis,
        clashes=[sentences(steps, names) for steps in diagnosis.arguments] if diagnosis else (),
        numbers={choice: number for number, choice in enumerate(diagnosis.choices)} if diagnosis else {},
        describe_mend=describe_mend,
        cards_to_recall=cards_to_recall,
    )
