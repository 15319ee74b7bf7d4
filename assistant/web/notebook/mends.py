"""The panel that mends an impossible log."""

from functools import partial

from flask import render_template
from flask.typing import ResponseReturnValue

from assistant.deduction.mistakes.inquiry import inquire
from assistant.deduction.why import sentences
from assistant.jobs import compute
from assistant.notebook.mend_questions import not_sure, old_finds, worded
from assistant.notebook.mending import OLD_FINDS, mend_name
from assistant.sheet.findings import findings
from assistant.sheet.notes import COACH
from assistant.store.notebooks import Notebook
from assistant.web.notebook.access import read_notebook, source_of
from assistant.web.sheet.source import SheetSource
from assistant.web.sheet.spoilers import asking_first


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
        clashes=[sentences(steps, names) for steps in inquiry.diagnosis.arguments] if inquiry else (),
        worded=worded,
        mend_name=mend_name,
        not_sure=not_sure,
        old_finds=old_finds(names),
        old_finds_mend=OLD_FINDS,
    )
