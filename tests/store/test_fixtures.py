"""What each release stored or exported still opens, whole. `scripts/make_fixtures.py` makes the files."""

import json
import shutil
from pathlib import Path

import pytest

from assistant.engine import game_from_json
from assistant.record import FORMAT
from assistant.store import tables
from assistant.store.database import FILE_NAME
from assistant.store.schema import Schema
from assistant.web.device import COOKIE
from tests.support.apps import copied_app
from tests.support.disks import run_sql
from tests.support.household import Household
from tests.support.notebooks import question, state_in

FIXTURES = Path(__file__).parents[1] / "fixtures"


def schema_of(path):
    """Without comments or layout."""
    columns = "SELECT t.type, t.name, c.* FROM sqlite_master t LEFT JOIN pragma_table_info(t.name) c"
    return sorted(run_sql(path, columns), key=repr)


def test_there_are_fixtures_of_todays_schema_and_format():
    assert (FIXTURES / f"schema-{Schema().latest}").is_dir()
    assert (FIXTURES / f"records-{FORMAT.partition('/')[2]}").is_dir()


@pytest.mark.parametrize("folder", sorted(FIXTURES.glob("schema-*")), ids=lambda folder: folder.name)
def test_a_stored_database_opens_whole(folder, tmp_path, app):
    shutil.copy(folder / FILE_NAME, tmp_path)
    upgraded = copied_app(tmp_path)
    database = upgraded.extensions["database"]
    assert schema_of(database.path) == schema_of(app.extensions["database"].path), "a released script changed"

    contents = json.loads((folder / "contents.json").read_bytes())
    household = Household(**contents["household"])
    with database.read() as db:
        for name, game in contents["games"].items():
            saved = tables.load(db, household.tables[name].split("/")[-1])
            assert saved.table.game == (game and game_from_json(game))

    recovered = upgraded.test_client()
    assert recovered.post("/recovery", data={"code": household.recovery_code}).status_code == 303
    for phone in (household.phone(upgraded), recovered):
        home = phone.get("/").text
        for path in (*household.notebooks.values(), *household.tables.values()):
            assert path in home and phone.get(path).status_code == 200
        for name, record in contents["records"].items():
            assert phone.get(f"{household.notebooks[name]}/export").json == record
        assert "Søren" in phone.get(f"/decks/{household.deck}").text

    # Whatever it holds, an upgraded database can share a notebook, and one that was shared plays on.
    impossible = household.notebooks["impossible"]
    assert recovered.post(f"{impossible}/table").status_code == 303
    assert recovered.get(f"{impossible}/export").json == contents["records"]["impossible"]
    for number, seat in enumerate(contents.get("shared", ())):
        phone = upgraded.test_client()
        phone.set_cookie(COOKIE, seat["cookie"])
        prompts = state_in(phone.get(seat["url"]))["shared"]["prompts"]
        # A dispute was once the whole table's. test_old_tables.py has what became of it.
        topics = [topic for topic in seat["topics"] if not topic.startswith("rival")]
        if "apart" in (now := [prompt["topic"] for prompt in prompts]) and "apart" not in topics:
            continue
        assert now[: len(topics)] == topics
        turn = {
            "id": "later",
            "action": "add",
            "entries": [question(number, "peacock lead_pipe living_room")],
        }
        assert phone.post(f"{seat['url']}/changes", json=turn).status_code == 200
        assert (
            phone.post(
                f"{seat['url']}/changes", json={"id": "back", "action": "undo", "base": "later"}
            ).status_code
            == 200
        )
        assert phone.get(f"{seat['url']}/export").json == seat["record"]

    example = household.notebooks["example"]
    recovered.post(f"{example}/changes", json={"id": "redo", "action": "redo", "base": "undo"})
    assert recovered.get(f"{example}/export").json["log"][:-1] == contents["records"]["example"]["log"]


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("records-*/*.json")), ids=lambda file: file.name)
def test_an_exported_record_imports_whole(file, client):
    notebook = client.post("/notebooks/import", data={"file": (file, file.name)}).location
    assert client.get(notebook).status_code == 200
    assert client.get(f"{notebook}/export").json == json.loads(file.read_bytes())


def test_a_record_from_a_newer_release_is_refused_and_nothing_is_stored(app, client, tmp_path):
    record = json.loads((FIXTURES / "records-1" / "example.json").read_bytes())
    (tmp_path / "newer.json").write_text(json.dumps({**record, "format": "casefile/999"}))
    reply = client.post("/notebooks/import", data={"file": (tmp_path / "newer.json", "newer.json")})
    assert (reply.status_code, "newer" in reply.text) == (422, True)
    assert run_sql(app.extensions["database"].path, "SELECT count(*) FROM notebooks") == [(0,)]
