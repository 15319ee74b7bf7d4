"""A notebook as a file: its record, with the sheet's pencil marks and level of help under one more key."""

import json
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import IO, Any

from assistant.language import English, UserError
from assistant.record import Record, parse_record, record_to_json
from assistant.record.errors import MAX_BYTES
from assistant.record.fields import Field, compact
from assistant.record.files import decode_json, placed, record_texts
from assistant.record.older import upgraded
from assistant.record.parse import check_limits
from assistant.sheet.notes import COACH, HELP_LEVELS, MARKS, Notes, are_turn_counts

_NOTES_KEY = "sheet_notes"
MOST_RECORDS = 100
# By their names in a file. The first release's lowest level opens as the coach.
_LEVELS = {**{level: level for level in HELP_LEVELS}, "seen": COACH}


def read_records(stream: IO[bytes]) -> list[Record]:
    """All of a file's records, or the first refusal."""
    texts = []
    for line, text in islice(record_texts(stream), MOST_RECORDS + 1):
        texts.append((line, text))
        if len(text) > MAX_BYTES:
            break
    if len(texts) > MOST_RECORDS:
        raise UserError(English("A file may hold %(limit)s records at most", limit=MOST_RECORDS))
    decoded = {line: decode_json(text, line) for line, text in texts}
    for line, data in decoded.items():
        if isinstance(data, dict):
            with placed(line):
                check_limits(Field(data))
    records = []
    for line, data in decoded.items():
        with placed(line):
            records.append(upgraded(parse_record(data)))
    return records


def _notes_in(record: Record) -> Mapping[str, Any]:
    notes = record.extra.get(_NOTES_KEY)
    return notes if isinstance(notes, dict) else {}


def _with_notes(record: Record, notes: Mapping[str, Any]) -> Record:
    """With these as its notes, unless another program uses the key for something else."""
    if not isinstance(record.extra.get(_NOTES_KEY, {}), dict) or notes == _notes_in(record):
        return record
    extra = {key: value for key, value in record.extra.items() if key != _NOTES_KEY}
    return replace(record, extra={**extra, _NOTES_KEY: dict(notes)} if notes else extra)


def file_of(record: Record, notes: Mapping[str, Any]) -> bytes:
    """A key or an entry a line. At the size limit the layout gives way, then the notes, so it reads back."""
    whole = record_to_json(_with_notes(record, {**_notes_in(record), **notes}))
    for text in (_laid_out(whole), compact(whole)):
        if len(content := text.encode()) <= MAX_BYTES:
            return content
    return compact(record_to_json(record)).encode()


def _laid_out(data: Mapping[str, Any]) -> str:
    entries = ",".join(f"\n    {_spaced(entry)}" for entry in data["log"])
    keys = [f"  {_spaced(key)}: {_spaced(value)},\n" for key, value in data.items() if key != "log"]
    return "".join(("{\n", *keys, '  "log": [', entries, "\n  ]\n}\n"))


def _spaced(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def read_notes(found: Field) -> Notes:
    """Raises `UserError` unless the sheet would understand them."""
    marked_at = found.key("marked_at", {}).value
    notes = found.read(Notes, marked_at=marked_at if are_turn_counts(marked_at) else {})
    for card, row in notes.marks.items():
        for place in row:
            found.key("marks").key(card).key(place).one_of(MARKS)
    if notes.most_help is not None:
        found.key("most_help").one_of(HELP_LEVELS)
    return notes if notes.help is None else replace(notes, help=_LEVELS[found.key("help").one_of(_LEVELS)])


def without_notes(record: Record) -> tuple[Record, Notes]:
    """Notes that the sheet wouldn't understand stay in the record, like any unknown key."""
    rest = dict(_notes_in(record))
    level = _LEVELS[rest.pop("help")] if rest.get("help") in list(_LEVELS) else None
    marks = rest.pop("marks") if _are_marks(rest.get("marks")) else {}
    is_dated = marks and rest.get("marked_at") and are_turn_counts(rest["marked_at"])
    marked_at = rest.pop("marked_at") if is_dated else {}
    most_help = rest.pop("most_help") if rest.get("most_help") in list(HELP_LEVELS) else None
    return _with_notes(record, rest), Notes(level, marks, marked_at, most_help)


def _are_marks(marks: Any) -> bool:
    if not (marks and isinstance(marks, dict) and all(isinstance(row, dict) for row in marks.values())):
        return False
    return all(mark in list(MARKS) for row in marks.values() for mark in row.values())
