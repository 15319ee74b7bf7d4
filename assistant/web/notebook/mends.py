"""The panel that mends an impossible log."""

from functools import partial

from flask import render_template
from flask.typing import ResponseReturnValue

from assistant.deduction.mistakes import describe_mend
from assistant.deduction.mistakes.inquiry import inquire
from assistant.deduction.why import sentences
from assistant.jobs import compute
from assistant.notebook.mend_questions import worded
from assistant.notebook.mending import mend_name
from assistant.sheet.findings import findings
from assistant.store.notebooks import Notebook
from assistant.web.notebook.access import read_notebook, source_of
from assistant.web.sheet.source import SheetSource
from assistant.web.sheet.spoilers import asking_first


def mends(notebook_id: str) -> ResponseReturnValue:
    notebook = read_notebook(notebook_id)
    return asking_first(partial(_mends, notebook))(source_of(notebook))


def _mends(notebook: Notebook, source: SheetSource) -> str:
    names, is_impossible = source.names, findings(notebook.record, "seen", patient=True).diagnosis
    inquiry = compute(inquire, notebook.record) if is_impossible else None
    return render_template(
        "notebook/mends.html",
        notebook=notebook,
        names=names,
        inquiry=inquiry,
        clashes=[sentences(steps, names) for steps in inquiry.diagnosis.arguments] if inquiry else (),
        worded=worded,
        mend_name=mend_name,
        describe_mend=describe_mend,
    )
