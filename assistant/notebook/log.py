"""The log, turn by turn."""

from dataclasses import dataclass
from typing import Any

from assistant.notebook.fingerprints import turn_fingerprint
from assistant.notebook.readback import read_back
from assistant.notebook.turn_draft import draft_of
from assistant.notebook.turns import entries_in, missed_askers
from assistant.record import Card, Names, Seat
from assistant.sheet.findings import findings


@dataclass(frozen=True)
class LogLine:
    text: str
    cards: tuple[Card, ...]
    is_ignored: bool
    clashes: bool
    check: str
    draft: dict[str, Any] | None
    asker_before: Seat | None


def log_lines(names: Names) -> list[LogLine]:
    diagnosis = findings(names.record, "seen").diagnosis
    conflict = diagnosis.clashing if diagnosis else set()
    turns = zip(names.record.turns, missed_askers(names.record), strict=True)
    return [_line(turn, asker, conflict, names) for turn, asker in turns]


def _line(turn: range, asker_before: Seat | None, conflict: set[int], names: Names) -> LogLine:
    entries = entries_in(names.record, turn)
    return LogLine(
        read_back(entries, names),
        tuple(dict.fromkeys(card for entry in entries for card in entry.cards)),
        all(entry.ignored for entry in entries),
        not conflict.isdisjoint(turn),
        turn_fingerprint(entries),
        draft_of(names.record, entries),
        asker_before,
    )
