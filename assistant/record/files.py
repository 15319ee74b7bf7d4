"""Reads records from bytes as people save them: any Unicode encoding, line ending or layout."""

import codecs
import io
import json
import math
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any, NoReturn

from assistant.language import Message
from assistant.record.errors import MalformedRecord, malformed, quoted
from assistant.record.limits import MAX_BYTES, MAX_DEPTH
from assistant.record.model import Record
from assistant.record.parse import parse_record

_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')
_BRACKET = re.compile(r"[\[\]{}]")
_CHUNK = 65536


def read_file(stream: IO[bytes]) -> Iterator[Record | MalformedRecord]:
    """Each record of a file, or the refusal in its place. An empty file is one refusal."""
    empty = True
    for record in _records(_lines(stream), live=False):
        empty = False
        yield record
    if empty:
        yield MalformedRecord(Message("The file is empty"))


def read_stream(stream: IO[bytes]) -> Iterator[Record | MalformedRecord]:
    """The same for a pipe, where a line is answered before the next is read."""
    return _records(_lines(stream), live=True)


def decode_json(text: str, first_line: int = 1) -> Any:
    """JSON within the record's limits, and free of what can't be stored or written again."""
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        _refuse(first_line, Message("the record is larger than the limit of 1 MB"))
    if _nesting(text)[1] > MAX_DEPTH:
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


def _lines(stream: IO[bytes]) -> Iterator[str]:
    """Decoded lines. One that is past the size limit is cut just beyond it, so memory stays bounded."""
    read = getattr(stream, "read1", stream.read)
    chunk = read(_CHUNK)
    while 0 < len(chunk) < 4 and b"\n" not in chunk and (more := read(_CHUNK)):
        chunk += more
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


def _records(lines: Iterable[str], live: bool) -> Iterator[Record | MalformedRecord]:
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
                yield _record(pending, first)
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
            yield _record(pending, first)
            pending = []
    if pending:
        yield _record(pending, first)


def _runs_on(line: str) -> bool:
    """Whether a first line ends as a pretty-printed record's does, rather than being cut short."""
    return line.rstrip().endswith(("{", "[", ",")) and _nesting(line)[1] <= MAX_DEPTH and '"log"' not in line


def _starts_anew(line: str, last: str) -> bool:
    """Whether this line is the next record, after one that was cut short."""
    return line.startswith("{") and ('"format"' in line or not last.rstrip().endswith(("[", ",", ":")))


def _record(lines: list[str], first: int) -> Record | MalformedRecord:
    try:
        return parse_record(decode_json("\n".join(lines), first))
    except MalformedRecord as error:
        return error
