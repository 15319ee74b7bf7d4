import re

import pytest
from flask import url_for

from assistant.deduction import certainties
from assistant.record import CASE_FILE, Question, parse_record
from assistant.store import library, notebooks
from tests.support.notebooks import Pad
from tests.support.records import positions, table
from tests.support.setup import Form

RECORD = positions("standard")[3]["record"]


def listed(client, url="/"):
    return re.findall(r'data-open="notebook-(\w+)"', client.get(url).text)


def add(pad, record=RECORD):
    with pad.database.write() as db:
        return notebooks.create(db, pad.owner, parse_record(record))


@pytest.fixture
def pad(app):
    return Pad(app, RECORD)


def test_a_newcomer_is_shown_the_address_and_told_that_it_is_unofficial(client):
    page = client.get("/", base_url="http://lan.test:8000").text
    assert 'aria-label="QR code for http://lan.test:8000/"' in page
    assert ("unofficial" in page, 'id="resume"' in page) == (True, False)


def test_the_notebook_that_was_used_last_is_the_one_to_resume(pad):
    newer = add(pad)
    assert listed(pad.client) == [newer, pad.id]
    pad.add({"type": "cleared", "card": RECORD["hand"][0]})
    assert re.search(r'id="resume"[^>]*href="([^"]+)"', pad.client.get("/").text)[1] == pad.url


def test_names_stay_text_in_the_list(pad):
    add(pad, {**RECORD, "players": [{**player, "name": '<b>Åse & "李"</b>'} for player in RECORD["players"]]})
    page = pad.client.get("/").text
    assert ("&lt;b&gt;Åse (2)" in page, "<b>Åse" in page) == (True, False)


def test_a_long_list_comes_in_pages(pad):
    ids = [pad.id, *(add(pad) for _ in range(11))][::-1]
    assert listed(pad.client) + listed(pad.client, "/?skip=10") == ids
    assert listed(pad.client, "/?skip=-3") == listed(pad.client, "/?skip=x") == ids[:10]


def test_a_damaged_notebook_shows_as_such_and_can_be_deleted(pad):
    damaged = add(pad)
    with pad.database.write() as db:
        db.execute("UPDATE notebook_states SET record = x'00' WHERE notebook = ?", (damaged,))
    page = pad.client.get("/").text
    assert "Damaged notebook" in page
    assert re.search(r'id="resume"[^>]*href="([^"]+)"', page)[1] == pad.url
    pad.client.post(f"/notebooks/{damaged}/delete")
    assert listed(pad.client) == [pad.id]


def test_deleting_can_be_undone_and_a_double_tap_is_harmless(pad):
    before = pad.stored
    pad.post("/delete")
    assert f"{pad.url}/restore" in pad.client.get(pad.post("/delete").location).text
    assert (listed(pad.client), pad.get().status_code) == ([], 404)
    assert [pad.post("/restore").status_code for _ in range(2)] == [303, 303]
    assert pad.stored == before


def test_what_was_deleted_is_erased_a_day_later(pad):
    deck = Form(pad.client, "/decks/new").submit().location.rpartition("=")[2]
    pad.client.post(f"/decks/{deck}/delete")
    pad.post("/delete")

    def rows_after_a_visit():
        pad.client.get("/")
        with pad.database.read() as db:
            return [
                len(db.execute(f"SELECT * FROM {name}").fetchall()) for name in ("notebook_states", "decks")
            ]

    assert rows_after_a_visit() == [1, 1]
    with pad.database.write() as db:
        for name in ("deleted_notebooks", "decks"):
            db.execute(f"UPDATE {name} SET deleted = deleted - ?", (library.UNDO_SECONDS + 1,))
    assert rows_after_a_visit() == [0, 0]


def test_a_stranger_cannot_list_export_delete_or_restore_a_notebook(pad, client):
    assert listed(client) == []
    assert client.get(f"{pad.url}/export").status_code == client.post(f"{pad.url}/delete").status_code == 404
    assert listed(pad.client) == [pad.id]
    pad.post("/delete")
    assert client.post(f"{pad.url}/restore").status_code == 404
    assert "/restore" not in client.get(f"/?deleted={pad.id}").text


def test_each_device_gets_one_copy_of_the_example(app, client):
    first, second = (client.post("/notebooks/example").location for _ in range(2))
    assert first == second != app.test_client().post("/notebooks/example").location
    assert len(listed(client)) == 1
    client.post(f"{first}/delete")
    assert client.post("/notebooks/example", follow_redirects=True).status_code == 200


def test_the_example_starts_afresh_and_does_not_pile_up(client):
    first = client.post("/notebooks/example").location
    fresh = client.get(f"{first}/export").json
    change = {"id": "one", "action": "add", "entries": [{"type": "cleared", "card": "rope"}]}
    client.post(f"{first}/changes", json=change)
    assert client.get(f"{first}/export").json != fresh
    second = client.post("/notebooks/example").location
    assert (client.get(f"{second}/export").json, listed(client)) == (fresh, [second.rpartition("/")[2]])


@pytest.mark.parametrize("way", ["set-up", "shared"])
def test_an_example_that_was_made_into_a_real_game_is_never_wiped(client, way):
    first = client.post("/notebooks/example").location
    if way == "set-up":
        Form(client, f"{first}/setup").submit({"name-1": "Grandma"})
    else:
        with client.application.test_request_context():
            invite = url_for("sharing.invite", notebook_id=first.rpartition("/")[2])
        client.post(invite)
    real = client.get(f"{first}/export").json
    assert first not in [client.post("/notebooks/example").location for _ in range(2)]
    assert (client.get(f"{first}/export").json, len(listed(client))) == (real, 2)
    assert resumed(client) == [first]


def resumed(client):
    return re.findall(r'id="resume[^>]*href="(.*?)"', client.get("/").text)


def test_the_latest_game_of_each_half_is_one_tap_away_until_it_is_over(app):
    pad = Pad(app, table([3] * 6, "plum rope study"))
    virtual = pad.client.post("/play").location
    assert resumed(pad.client) == [pad.url, virtual]
    pad.add({"type": "accusation", "by": 0, "cards": ["green", "dagger", "garage"], "correct": True})
    assert resumed(pad.client) == [virtual]


def test_the_example_is_unsolved_and_places_cards_that_were_never_seen(client):
    record = parse_record(client.get(client.post("/notebooks/example").location + "/export").json)
    seen = {shown.card for entry in record.log if isinstance(entry, Question) for shown in entry.shown}
    unseen = set(record.cards) - seen - {*record.hand, *record.face_up}
    solution = certainties(record)
    places = [place for card in unseen if (place := solution.place_of(card)) is not None]
    assert (len(places), places.count(CASE_FILE)) == (4, 1)
