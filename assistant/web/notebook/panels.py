"""The panels "Before you accuse" and Mend."""

from functools import partial

from flask import render_template, request
from flask.typing import ResponseReturnValue

from assistant.deduction.check import double_check
from assistant.deduction.mistakes.inquiry import inquire
from assistant.deduction.why import sentences
from assistant.jobs import compute
from assistant.notebook.mending import OLD_FINDS, mend_name, not_sure, old_finds, worded
from assistant.sheet.check import describe_trust, looks, own_looks
from assistant.sheet.findings import findings
from assistant.sheet.notes import COACH, shows_deductions
from assistant.store.notebooks import Notebook
from assistant.web.notebook.access import read_notebook, source_of
from assistant.web.sheet.coach import marked_sheet
from assistant.web.sheet.source import SheetSource, asking_first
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
