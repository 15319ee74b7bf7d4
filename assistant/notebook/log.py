"""The log, turn by turn."""

from dataclasses import dataclass
from typing import Any

from assistant.notebook.fingerprints import turn_fingerprint
from assistant.notebook.readback import read_back
from assistant.notebook.turn_draft import draft_of
from assistant.notebook.turns import entries_in
from assistant.record import Card, Names
from assistant.sheet.findings import findings


@dataclass(frozen=True)
class LogLine:
    text: str
    cards: tuple[Card, ...]
    is_ignored: bool
    clashes: bool
    check: str
    draft: dict[str, Any] | None


def log_lines(names: Names) -> list[LogLine]:
    diagnosis = findings(names.record, "seen").diagnosis
    return [_line(turn, diagnosis.clashing if diagnosis else set(), names) for turn in names.record.turns]


def _line(turn: range, conflict: set[int], names: Names) -> LogLine:
    entries = entries_in(names.record, turn)
    return LogLine(
        read_back(entries, names),
        tuple(dict.fromkeys(card for entry in entries for card in entry.cards)),
        all(entry.ignored for entry in entries),
        not conflict.isdisjoint(turn),
        turn_fingerprint(entries),
        draft_of(names.record, entries),
    )
