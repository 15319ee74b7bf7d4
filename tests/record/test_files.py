import codecs
import gzip
import io
import json
import os
import random

import pytest

from assistant.record import MalformedRecord, parse_record
from assistant.record.errors import MAX_BYTES
from assistant.record.files import read_with_lines
from tests.support.records import positions

DATA = {**positions("standard")[3]["record"], "note": 'Åse & 李 {["\u2028'}
RECORD = parse_record(DATA)
LINE = json.dumps(DATA, ensure_ascii=False)
PRETTY = json.dumps(DATA, ensure_ascii=False, indent=2)


def read_file(stream):
    return (record for _, record in read_with_lines(stream))


def read_stream(stream):
    return (record for _, record in read_with_lines(stream, live=True))


def read(content, reader=read_file):
    found = reader(io.BytesIO(content if isinstance(content, bytes) else content.encode()))
    return [str(item) if isinstance(item, MalformedRecord) else item for item in found]


@pytest.mark.parametrize("reader", [read_file, read_stream])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_records_read_the_same_in_any_encoding_and_layout(reader, encoding, ending):
    unindented = json.dumps(DATA, indent=0)
    text = "\n".join(["", LINE, "", PRETTY.replace("\n", "\n\n"), unindented, "  ", LINE])
    assert read(text.replace("\n", ending).encode(encoding), reader) == [RECORD] * 4


def test_files_that_were_joined_keep_reading():
    assert read((codecs.BOM_UTF8 + LINE.encode() + b"\n") * 2 + b"\x1a") == [RECORD] * 2


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        (LINE[:-40], "line 2: "),
        ('{"format": casefile}', "line 2: not valid JSON at column 12"),
        ("[1]", "the record: expected an object"),
        ('{"me": 0, "me": 1}', "line 2: the key 'me' stands twice"),
        ('{"me": NaN}', "line 2: a number is too large, or is not a number"),
        ('{"me": 1e999}', "line 2: a number is too large"),
        ('{"me": ' + "9" * 5000 + "}", "line 2: a number is too large"),
        ('{"me": "\\ud800"}', "line 2: the text is not valid Unicode"),
        ("[" * 100_000, "line 2: the record is nested more than 32 levels deep"),
        ('{"note": "' + "x" * 2 * MAX_BYTES + '"}', "line 2: the record is larger than the limit of 1 MB"),
    ],
    ids=lambda value: value[:20],
)
@pytest.mark.parametrize("reader", [read_file, read_stream])
def test_a_bad_line_is_refused_and_the_next_is_still_read(reader, bad, error):
    first, refusal, last = read(f"{LINE}\n{bad}\n{LINE}\n", reader)
    assert (first, last) == (RECORD, RECORD)
    assert refusal.startswith(error)


def test_a_slip_in_a_pretty_printed_record_is_named_by_its_line():
    lines = PRETTY.split("\n")
    lines[6] = "      oops,"
    assert read("\n".join(lines)) == ["line 7: not valid JSON at column 7, near 'oops,\\n      \"green\",'"]


def test_a_file_in_a_windows_code_page_is_refused_rather_than_misread():
    content = json.dumps({**DATA, "note": "Åse"}, ensure_ascii=False).encode("cp1252")
    assert read(content) == ["line 1: the text is not valid Unicode. Save the file as UTF-8"]


@pytest.mark.parametrize(
    "content",
    [
        b"Milk, eggs\nand a candlestick\n",
        b'{"name": "another program", "format": "its own"}',
        b"{\\rtf1 Dear Ida}",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\n{\n",
        b"\0\0\0\x18ftypheic\0\0\0\0",
        b"%PDF-1.7\n1 0 obj\n",
        b"PK\x03\x04\n\0" + LINE.encode(),
        b'PK\x03\x04\n\0{"format": "casefile-collection/2"',
        gzip.compress(LINE.encode(), mtime=0),
        b"SQLite format 3\0" + LINE.encode(),
        bytes(500),
        *(b"{" + random.Random(seed).randbytes(3000) for seed in range(3)),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_another_kind_of_file_is_refused_as_such_and_only_once(content):
    (refusal,) = read(content)
    assert refusal.startswith("This isn't a Casefile file.")


def test_a_spoiled_first_line_does_not_cost_the_records_after_it():
    assert read(b"\x01\x02\xff\xfe\n" + LINE.encode())[1:] == [RECORD]


def test_a_record_among_many_is_refused_with_its_line():
    bad, cause = json.dumps({**DATA, "me": 99}), read(json.dumps({**DATA, "me": 99}))[0]
    assert "line" not in cause
    assert read(f"{bad}\n\n{LINE}\n{bad}") == [
        cause,
        RECORD,
        f"{cause} (the record at line 4)",
    ]
    assert read(f"{LINE}\n{bad}", read_stream) == [RECORD, f"{cause} (the record at line 2)"]


@pytest.mark.parametrize("content", [b"", b"\n \r\n", codecs.BOM_UTF16_LE])
def test_an_empty_file_says_so(content):
    assert read(content) == ["The file is empty"]


def test_a_stream_gives_each_record_before_the_next_is_read():
    out, into = os.pipe()
    with os.fdopen(out, "rb") as pipe, os.fdopen(into, "wb", buffering=0) as writer:
        records = read_stream(pipe)
        for text, is_whole in ((LINE, True), (LINE[: LINE.rindex(",") + 1], False), (PRETTY, True)):
            writer.write(f"{text}\n".encode())
            assert (next(records) == RECORD) == is_whole


def test_a_long_pretty_printed_record_is_refused_as_soon_as_it_passes_the_limit():
    long = json.dumps({**DATA, "notes": [{"text": "x" * 1000}] * 3000}, indent=1)
    stream = io.BytesIO(f"{long}\n{LINE}".encode())
    records = read_file(stream)
    assert str(next(records)) == "line 1: the record is larger than the limit of 1 MB"
    assert stream.tell() <= 2 * MAX_BYTES
    assert list(records) == [RECORD]


def test_a_record_of_exactly_the_limit_is_read():
    text = json.dumps({**DATA, "note": ""}, indent=1)
    text = text.replace('"note": ""', f'"note": "{"x" * (MAX_BYTES - len(text))}"')
    assert [record.log for record in read(text + "\n")] == [RECORD.log]


def test_a_name_may_be_null():
    (record,) = read(
        json.dumps({**DATA, "players": [{**player, "name": None} for player in DATA["players"]]})
    )
    assert {player.name for player in record.players} == {""}
