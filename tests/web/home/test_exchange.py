import html
import io
import json

import pytest

from assistant.record.errors import MAX_BYTES
from assistant.store import notes
from assistant.store.notes import Notes
from tests.support.notebooks import Pad
from tests.support.records import positions

RECORD = {**positions("standard")[3]["record"], "theirs": {"Åse": ["李", 1.5, None]}}
LINE = json.dumps(RECORD, ensure_ascii=False)


def upload(client, content):
    file = io.BytesIO(content if isinstance(content, bytes) else content.encode())
    return client.post("/notebooks/import", data={"file": (file, "game.json")})


def round_trip(client, content):
    reply = upload(client, content)
    assert reply.status_code == 303, reply.text
    return client.get(f"{reply.location}/export")


def stored_count(app):
    with app.extensions["database"].read() as db:
        return db.execute("SELECT count(*) FROM notebooks").fetchone()[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_import_then_export_gives_the_same_record(app, client, encoding):
    text = "\r\n" + json.dumps(RECORD, indent=4, ensure_ascii=False).replace("\n", "\r\n\r\n")
    exported = round_trip(client, text.encode(encoding))
    assert exported.json == RECORD
    assert exported.headers["Content-Disposition"].startswith("attachment")
    assert round_trip(app.test_client(), exported.data).data == exported.data


def test_pencil_marks_and_the_level_of_help_travel_beside_the_record(app, client):
    pad = Pad(app, RECORD)
    kept = Notes("coach", {"rope": {"2": "maybe", "case_file": "no"}}, {"rope": {"2": 0}})
    with pad.database.write() as db:
        notes.save(db, kept, pad.id)
    exported = pad.get("/export")
    written = {"help": "coach", "marks": kept.marks, "marked_at": kept.marked_at}
    assert exported.json == {**RECORD, "sheet_notes": written}
    copy = upload(client, exported.data).location
    with pad.database.read() as db:
        assert notes.load(db, copy.rpartition("/")[2]) == kept
    assert client.get(f"{copy}/export").data == exported.data


@pytest.mark.parametrize(
    "theirs",
    [
        *("text", None, {}, {"help": [], "marks": {"rope": {"2": {}}}}, {"help": "odds", "pen": "red"}),
        {"marks": {"rope": {"2": "no"}}, "marked_at": {"rope": {"2": "soon"}}},
    ],
)
def test_notes_that_the_sheet_would_not_understand_are_kept_like_any_unknown_key(client, theirs):
    record = {**RECORD, "sheet_notes": theirs}
    location = upload(client, json.dumps(record)).location
    assert (client.get(location).status_code, client.get(f"{location}/export").json) == (200, record)


def test_the_export_of_the_largest_record_can_be_imported(app, client):
    text = json.dumps({**RECORD, "theirs": ""}, separators=(",", ":"))
    text = text.replace('"theirs":""', f'"theirs":"{"x" * (MAX_BYTES - len(text))}"')
    assert round_trip(app.test_client(), round_trip(client, text).data).json == json.loads(text)


def test_json_lines_become_a_notebook_each(app, client):
    reply = upload(client, f"{LINE}\n\n{LINE}\n{LINE}")
    assert ("3 notebooks came in." in client.get(reply.location).text, stored_count(app)) == (True, 3)


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("", "The file is empty"),
        (f"{LINE}\n{LINE.replace('casefile/1', 'casefile/9')}", "format: "),
        (f"{LINE}\n{LINE[:-1]}", "line 2: the JSON ends before the record is complete"),
        (f"{LINE}\n" * 101, "A file may hold 100 records at most"),
        ('{"deck": ' + "[" * 5000, "line 1: the record is nested more than 32 levels deep"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "This isn't a Casefile file."),
        ("Ida has the rope", "This isn't a Casefile file."),
    ],
    ids=lambda value: repr(value[-20:]),
)
def test_a_malformed_file_names_the_place_and_the_cause_and_stores_nothing(app, client, content, error):
    reply = upload(client, content)
    assert (reply.status_code, stored_count(app)) == (422, 0)
    assert f"Nothing was imported. {error}" in html.unescape(reply.text)


def test_no_file_or_a_huge_one_is_refused(client):
    assert "Choose a file first." in client.post("/notebooks/import").text
    assert upload(client, b" " * 9 * MAX_BYTES).status_code == 413
