"""The log, turn by turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from assistant.language import Message
from assistant.notebook.fingerprints import turn_fingerprint
from assistant.notebook.pad import hands_after
from assistant.notebook.readback import read_back
from assistant.notebook.turn_draft import draft_of
from assistant.notebook.turns import asking_of, entries_in, missed_askers
from assistant.record import Card, Entry, Names, Seat
from assistant.sheet.findings import findings
from assistant.sheet.notes import COACH


@dataclass(frozen=True)
class LogLine:
    number: int
    is_note: bool  # My own, in a shared log. It has the number of the turn before it.
    text: str
    cards: tuple[Card, ...]
    is_ignored: bool
    clashes: bool
    check: str
    draft: dict[str, Any] | None
    asker_before: Seat | None
    hands_before: dict[str, Any]
    gaps: list[Message]  # What can still be filled in.


def log_lines(names: Names) -> list[LogLine]:
    diagnosis = findings(names.record, COACH).diagnosis
    conflict = diagnosis.clashing if diagnosis else set()
    turns = zip(names.record.turns, missed_askers(names.record), strict=True)
    return [_line(turn, asker, conflict, names) for turn, asker in turns]


def _line(turn: range, asker_before: Seat | None, conflict: set[int], names: Names) -> LogLine:
    entries = entries_in(names.record, turn)
    return LogLine(
        names.record.turn_numbers[turn.start],
        entries[0].private,
        read_back(entries, names),
        tuple(dict.fromkeys(card for entry in entries for card in entry.cards)),
        all(entry.ignored for entry in entries),
        not conflict.isdisjoint(turn),
        turn_fingerprint(entries),
        draft_of(names.record, entries),
        asker_before,
        hands_after(names.record.with_log(names.record.log[: turn.start])),
        list(_gaps(entries, names)),
    )


def _gaps(turn: Sequence[Entry], names: Names) -> Iterator[Message]:
    if asking := asking_of(names.record, turn):
        caught = {names.record.category_of[card] for card in asking.cards}
        for category in names.record.deck:
            if category not in caught:
                yield Message("%(category)s?", category=names.category(category))
        if asking.has_someone:
            yield Message("Who showed?")
