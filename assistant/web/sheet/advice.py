"""The advice and the review, which are asked for after a turn is saved and so never delay it."""

from flask import abort, render_template

from assistant import advice
from assistant.language import Message
from assistant.notebook.chart import chart
from assistant.record import Record
from assistant.web.compute import compute
from assistant.web.preferences import names_of
from assistant.web.sheet.source import SheetSource


def advice_on(record: Record) -> advice.Advice | Message:
    """The advice, or the reason why there is none."""
    try:
        return compute(advice.advise, record)
    except advice.NoAdvice as refusal:
        return refusal.message


def panel(source: SheetSource) -> str:
    if source.load_notes().help != "advice":
        abort(404)
    return render_template(
        "sheet/advice.html",
        source=source,
        names=names_of(source.record),
        advice=compute(advice.advise, source.record),
        wording=advice,
    )


def review(source: SheetSource) -> str:
    result, names = compute(advice.review, source.record), names_of(source.record)
    return render_template(
        "sheet/review.html",
        source=source,
        review=result,
        chart=chart(result.case_files),
        lines=advice.describe_review(result, names),
    )
