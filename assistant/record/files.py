"""Reads records from bytes as people save them: any Unicode encoding, line ending or layout."""

import codecs
import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any, NoReturn

from assistant.language import Message
from assistant.record.errors import MalformedRecord, malformed, quoted
from assistant.record.limits import MAX_BYTES, MAX_DEPTH
from assistant.record.model import Record
from assistant.record.parse import parse_record

_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')
_BRACKET = re.compile(r"[\[\]{}]")
_CHUNK = 65536
_COLLECTION_FORMAT = re.compile(r'"format"\s*+:\s*+"casefile-collection/')
_COLLECTION = Message(
    "This file is from “Export everything”, and is for Import on the home page. "
    "For a record, use Export on one notebook."
)
# By how a file begins.
_PICTURES = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0{4}|II\*\0|MM\0\*|....ftyp(?:hei|mif|avi)"
_OTHER_FILES = {
    _PICTURES: Message("This is a picture."),
    rb"%PDF-": Message("This is a PDF document."),
    rb"PK\x03\x04|PK\x05\x06|\x1f\x8b|7z\xbc\xaf|Rar!": Message("This is an archive or an office document."),
    rb"SQLite format 3\0": Message("This is a database."),
}
_NOT_TEXT = Message("This isn't a text file.")
_JUNK = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f\ufffd]")


def read_file(stream: IO[bytes]) -> Iterator[Record | MalformedRecord]:
    """Each record of a file, or the refusal in its place. An empty file is one refusal."""
    return (record for record, _ in read_with_lines(stream, live=False))


def read_stream(stream: IO[bytes]) -> Iterator[Record | MalformedRecord]:
    """The same for a pipe, where a line is answered before the next is read."""
    return (record for record, _ in read_with_lines(stream, live=True))


def read_with_lines(stream: IO[bytes], live: bool) -> Iterator[tuple[Record | MalformedRecord, int | None]]:
    """Each record with its first line, if it is known to be one of many."""
    found = _read(stream, live)
    ahead = [] if live else [next(found, (1, MalformedRecord(Message("The file is empty"))))]
    # Only the next record tells whether the first is one of many. A pipe can't wait for it,
    # and text that isn't JSON has its line already.
    if ahead and isinstance(ahead[0][1], Record | _Faulty):
        ahead += islice(found, 1)
    for index, (first, record) in enumerate(chain(ahead, found)):
        line = first if index or len(ahead) > 1 else None
        yield (
            (MalformedRecord(at_line(record.message, line)) if isinstance(record, _Faulty) else record),
            line,
        )


def at_line(cause: Message, line: int | None) -> Message:
    return Message("%(cause)s (the record at line %(number)s)", cause=cause, number=line) if line else cause


class _Faulty(MalformedRecord):
    """Sound JSON that breaks the format. Its message has a path in the record, but no line."""


def _read(stream: IO[bytes], live: bool) -> Iterator[tuple[int, Record | MalformedRecord]]:
    """Each record with its first line."""
    read = getattr(stream, "read1", stream.read)
    head = read(_CHUNK)
    while 0 < len(head) < 4 and b"\n" not in head and (more := read(_CHUNK)):
        head += more
    if other := _other_file(head, live):
        advice = Message("%(cause)s A record is a .json file, as a notebook's Export makes.", cause=other)
        yield 1, MalformedRecord(advice)
    else:
        yield from _records(_lines(head, read), live)


def _other_file(head: bytes, live: bool) -> Message | None:
    for start, message in _OTHER_FILES.items():
        if re.match(start, head, re.DOTALL):
            return message
    # A spoiled line mustn't cost the records after it, which a pipe may yet bring.
    encoding = json.detect_encoding(head)
    text = head.decode(encoding, "replace")
    if live or '"format"' in text:
        return None
    is_wide_by_chance = encoding.endswith(("-le", "-be")) and not text[:20].isascii()
    return (
        _NOT_TEXT if is_wide_by_chance or "\0" in text or len(_JUNK.findall(text)) * 5 > len(text) else None
    )


def is_collection(text: str) -> bool:
    """Whether this is what “Export everything” makes, even if it is cut short or too large."""
    return bool(_COLLECTION_FORMAT.search(text))


def decode_json(
    text: str, first_line: int = 1, most_bytes: int = MAX_BYTES, most_depth: int = MAX_DEPTH
) -> Any:
    """JSON within the record's limits, and free of what can't be stored or written again."""
    if len(text) > most_bytes or len(text.encode(errors="replace")) > most_bytes:
        _refuse(first_line, Message("the record is larger than the limit of 1 MB"))
    if _nesting(text)[1] > most_depth:
        _refuse(first_line, Message("the record is nested more than %(limit)s levels deep", limit=MAX_DEPTH))

    def finite(number: str) -> float:
        if not math.isfinite(value := float(number)):
            raise ValueError(number)
        return value

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        result: dict[str, Any] = {}
        for key, value in pairs:
            if key in result:
                _refuse(first_line, Message("the key %(key)s stands twice in one object", key=quoted(key)))
            result[key] = value
        return result

    try:
        data = json.loads(text, parse_float=finite, parse_constant=finite, object_pairs_hook=unique)
        json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        if error.pos >= len(text.rstrip()):
            _refuse(line, Message("the JSON ends before the record is complete"))
        found = quoted(text[error.pos : error.pos + 20])
        _refuse(
            line,
            Message("not valid JSON at column %(column)s, near %(found)s", column=error.colno, found=found),
        )
    except UnicodeEncodeError:
        _refuse(first_line, Message("the text is not valid Unicode. Save the file as UTF-8"))
    except ValueError as error:
        # `finite` gives the number as it was written. For a huge integer, the record's first line must do.
        line = first_line + text.count("\n", 0, max(0, text.find(str(error))))
        _refuse(line, Message("a number is too large, or is not a number"))
    return data


def _refuse(line: int, cause: Message) -> NoReturn:
    raise malformed(Message("line %(number)s", number=line), cause)


def _nesting(text: str) -> tuple[int, int]:
    """How many brackets the text leaves open, and the most that were open at once."""
    depth = deepest = 0
    for bracket in _BRACKET.findall(_STRING.sub("", text)):
        depth += 1 if bracket in "[{" else -1
        deepest = max(deepest, depth)
    return depth, deepest


def _lines(chunk: bytes, read: Callable[[int], bytes]) -> Iterator[str]:
    """Decoded lines. One that is past the size limit is cut just beyond it, so memory stays bounded."""
    encoding = json.detect_encoding(chunk)
    # Bytes that aren't text become lone surrogates or U+FFFD, and spoil only their own record.
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    rest = ""
    while chunk:
        *lines, rest = (rest + decoder.decode(chunk)).split("\n")
        yield from lines
        rest = rest[: MAX_BYTES + 1]
        chunk = read(_CHUNK)
    yield from (rest + decoder.decode(b"", final=True)).split("\n")


def _records(lines: Iterable[str], live: bool) -> Iterator[tuple[int, Record | MalformedRecord]]:
    # `last` is the latest line of a record that is still open. Past the size limit, the rest is only skipped.
    pending: list[str] = []
    last = ""
    first = depth = size = 0
    for number, raw in enumerate(lines, 1):
        # Files that were joined keep their byte order marks, and DOS tools end with a Ctrl-Z.
        line = raw.lstrip("\ufeff").rstrip("\x1a")
        is_blank = not line.strip()
        if last and not is_blank and _starts_anew(line, last):
            if pending:
                yield first, _record(pending, first)
            last = ""
        if not last:
            if is_blank:
                continue
            # The first line has no line break before it.
            pending, first, depth, size = [], number, 0, -1
        if size <= MAX_BYTES:
            pending.append(line)
        size += len(line) + 1
        if not is_blank:
            last, depth = line, depth + _nesting(line)[0]
        if depth <= 0 or (first == number and (size > MAX_BYTES or (live and not _runs_on(line)))):
            last = ""
        if pending and (not last or size > MAX_BYTES):
            yield first, _record(pending, first)
            pending = []
    if pending:
        yield first, _record(pending, first)


def _runs_on(line: str) -> bool:
    """Whether a first line ends as a pretty-printed record's does, rather than being cut short."""
    return line.rstrip().endswith(("{", "[", ",")) and _nesting(line)[1] <= MAX_DEPTH and '"log"' not in line


def _starts_anew(line: str, last: str) -> bool:
    """Whether this line is the next record, after one that was cut short."""
    return line.startswith("{") and ('"format"' in line or not last.rstrip().endswith(("[", ",", ":")))


def _record(lines: list[str], first: int) -> Record | MalformedRecord:
    if is_collection("\n".join(lines)):
        return MalformedRecord(_COLLECTION)
    try:
        data = decode_json("\n".join(lines), first)
    except MalformedRecord as error:
        return error
    try:
        return parse_record(data)
    except MalformedRecord as error:
        return _Faulty(error.message)
