"""The log, turn by turn."""

from dataclasses import dataclass
from typing import Any

from flask import render_template, request

from assistant.notebook.drafts import draft_of, turn_fingerprint
from assistant.notebook.readback import cards_named, read_back
from assistant.notebook.turns import entries_in
from assistant.record import Card, Names
from assistant.web.preferences import names_of
from assistant.web.sheet.findings import findings
from assistant.web.sheet.source import SheetSource


@dataclass(frozen=True)
class Line:
    text: str
    cards: tuple[Card, ...]
    is_ignored: bool
    clashes: bool
    check: str
    draft: dict[str, Any] | None


def panel(source: SheetSource) -> str:
    names = names_of(source.record)
    diagnosis = findings(source.record, "seen").diagnosis
    conflict = diagnosis.clashing if diagnosis else set()
    lines = [_line(turn, conflict, names) for turn in source.record.turns]
    chosen = request.args.get("turn", type=int)
    return render_template("sheet/log.html", source=source, names=names, lines=lines, chosen=chosen)


def _line(turn: range, conflict: set[int], names: Names) -> Line:
    entries = entries_in(names.record, turn)
    return Line(
        read_back(entries, names),
        cards_named(entries),
        all(entry.ignored for entry in entries),
        not conflict.isdisjoint(turn),
        turn_fingerprint(entries),
        draft_of(names.record, entries),
    )
