"""Reads records from a file or a pipe, within the limits. A refusal names the line."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NoReturn

from assistant.language import English, Message
from assistant.record.errors import MAX_BYTES, MAX_DEPTH, MalformedRecord, malformed, quoted
from assistant.record.model import Record
from assistant.record.parse import parse_record

COLLECTION_MARK = re.compile(r'"format"\s*+:\s*+"casefile-collection')
_CASEFILE_MARK = re.compile(r'"casefile[-\\/]|"deck"')
_FOREIGN = Message("This isn't a Casefile file. Choose a .json file from Export or Export everything.")
_COLLECTION = Message(
    "This file is from “Export everything”, and is for Import on the home page. "
    "For a record, use Export on one notebook."
)
_NOT_UNICODE = English("the text is not valid Unicode. Save the file as UTF-8")
_SQUARE = bytes.maketrans(b"{}", b"[]")
_OTHER_BYTES = bytes(set(range(256)) - set(b'"[]{}'))


def read_with_lines(stream: IO[bytes], live: bool = False) -> Iterator[tuple[int, Record | MalformedRecord]]:
    try:
        for line, text in record_texts(stream, live):
            try:
                data = decode_json(text, line)
                with placed(line):
                    yield line, parse_record(data)
            except MalformedRecord as error:
                yield line, error
    except MalformedRecord as error:
        yield 1, error


@contextmanager
def placed(line: int) -> Iterator[None]:
    """A refusal of sound JSON has a path in the record, and gets the record's line here."""
    try:
        yield
    except MalformedRecord as error:
        raise MalformedRecord(at_line(error.message, line)) from error


def at_line(cause: Message, line: int) -> Message:
    if line == 1:
        return cause
    return English("%(cause)s (the record at line %(number)s)", cause=cause, number=line)


def text_of(content: bytes) -> str:
    """For a look at what a file is. Bytes that aren't text become U+FFFD."""
    return content.decode(json.detect_encoding(content), "replace")


def record_texts(stream: Any, live: bool = False) -> Iterator[tuple[int, str]]:
    """Each record's first line and text. A `live` stream is read no further than the record that is given."""
    source = stream if live and hasattr(stream, "peek") else io.BufferedReader(stream, MAX_BYTES)
    head = text_of(source.peek())
    if COLLECTION_MARK.search(head) and "\0" not in head[:100]:
        raise MalformedRecord(_COLLECTION)
    if not live and ("\0" in head[:100] or not _CASEFILE_MARK.search(head)):
        raise MalformedRecord(_FOREIGN if head.strip() else Message("The file is empty"))
    lines: list[str] = []
    first = depth = size = 0
    for number, line in enumerate(_lines(source), 1):
        if lines and line.startswith("{") and '"format"' in line:
            # The record before this one was cut short.
            yield first, "\n".join(lines)
            lines = []
        if not lines:
            # What is left of a record that was too large is skipped.
            if not line.strip() or (size > MAX_BYTES and not line.startswith("{")):
                continue
            first, depth, size = number, 0, -1
        lines.append(line)
        size += len(line) + 1
        brackets = _brackets(line.encode(errors="replace")) if line else b""
        depth += 2 * brackets.count(b"[") - len(brackets)
        # On a pipe, a line that was cut short can't wait for the next.
        is_cut = live and number == first and ('"log"' in line or not line.rstrip().endswith(("{", "[", ",")))
        if depth <= 0 or size > MAX_BYTES or is_cut:
            yield first, "\n".join(lines)
            lines = []
    if lines:
        yield first, "\n".join(lines)


def decode_json(
    text: str | bytes, line: int = 1, most_bytes: int = MAX_BYTES, most_depth: int = MAX_DEPTH
) -> Any:
    """JSON within the limits, and free of what can't be stored or written again. It begins at `line`."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            _refuse(line, English("the key %(key)s stands twice in one object", key=quoted(key)))
        return found

    too_deep = English("the record is nested more than %(limit)s levels deep", limit=MAX_DEPTH)
    try:
        if len(text.encode() if isinstance(text, str) else text) > most_bytes:
            _refuse(line, Message("the record is larger than the limit of 1 MB"))
        data = json.loads(text, object_pairs_hook=unique)
        written = json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
    except json.JSONDecodeError as error:
        near = error.doc[error.pos :].strip()[:20]
        cause = English(
            "not valid JSON at column %(column)s, near %(found)s", column=error.colno, found=quoted(near)
        )
        _refuse(
            line + error.lineno - 1, cause if near else English("the JSON ends before the record is complete")
        )
    except UnicodeError:
        _refuse(line, _NOT_UNICODE)
    except ValueError:
        _refuse(line, English("a number is too large, or is not a number"))
    except RecursionError:
        _refuse(line, too_deep)
    # Each round takes off one level.
    brackets = _brackets(written)
    for _ in range(most_depth):
        brackets = brackets.replace(b"[]", b"")
    return _refuse(line, too_deep) if brackets else data


def _refuse(line: int, cause: Message) -> NoReturn:
    raise malformed(Message("line %(number)s", number=line), cause)


def _brackets(text: bytes) -> bytes:
    """Those outside strings, all as square ones."""
    marks = text.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_SQUARE, _OTHER_BYTES)
    return b"".join(marks.split(b'"')[::2])


def _lines(source: "io.BufferedReader[Any]") -> Iterator[str]:
    """One that is past the size limit is cut there. Bytes that aren't UTF-8 spoil only their line."""
    text = io.TextIOWrapper(source, json.detect_encoding(source.peek()), "surrogateescape")
    try:
        while line := text.readline(MAX_BYTES + 2):
            # Files that were joined keep their byte order marks.
            yield line.lstrip("\ufeff").rstrip("\n\x1a")
            while line and line[-1] != "\n":
                line = text.readline(MAX_BYTES)
    except UnicodeError:
        _refuse(1, _NOT_UNICODE)
