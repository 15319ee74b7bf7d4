import io
import json
import re

import pytest

from assistant.record import Names, parse_record
from tests.support.setup import Form

LISTS = {
    "way": "paste",
    "add-suspect": "Who: Ann, <i>Bo</i>",
    "add-weapon": "Axe; Ice pick",
    "remove_category": "room",
    "new_cards": "Motives: love, greed",
}


@pytest.fixture
def deck_id(client):
    reply = Form(client, "/decks/new").submit(LISTS, title="Ours")
    return reply.location.rpartition("=")[2]


def test_a_suspect_is_renamed_and_a_room_added_at_set_up(client):
    deck = Form(client, "/decks/new?like=classic&printing=en-US")
    form = Form(client, deck.submit({"card-white": "Nurse", "add-room": "Attic"}).location)
    assert form.sizes == ["4-5"] * 4
    reply = form.submit(hand=["white", "attic", "dagger", "plum", "hall"])
    record = parse_record(client.get(f"{reply.location}/export").json)
    assert list(map(Names(record).card, record.hand)) == ["Nurse", "Professor Plum", "Knife", "Hall", "Attic"]


def test_a_deck_is_kept_for_next_time_and_its_names_stay_text(client, deck_id):
    form = Form(client, "/notebooks/new").change(deck=deck_id, count="3")
    assert form.sizes == [1, 1, 1]
    assert "Ours" in form.html
    assert "&lt;i&gt;Bo&lt;/i&gt;" in form.html


def test_a_kept_deck_can_be_changed_and_an_open_set_up_deals_again(client, deck_id):
    form = Form(client, f"/notebooks/new?deck={deck_id}").change(count="2")
    Form(client, f"/decks/{deck_id}").submit({"add-motives": "envy, fear, pride"}, remove_card="love")
    assert form.change().sizes == [2, 2]
    assert ("envy" in form.html, "love" in form.html, form.html.count("Ours")) == (True, False, 1)


def test_a_refused_deck_names_the_cause_and_keeps_the_text(client):
    form = Form(client, "/decks/new")
    assert form.submit(new_cards="\nLove, Greed").status_code == 422
    assert (form.status, form.fields["new_cards"]) == ("Give the new list a name.", "\nLove, Greed")


def test_deleting_a_deck_can_be_undone(client, deck_id):
    form = Form(client, f"/notebooks/new?deck={deck_id}")
    page = client.post(f"/decks/{deck_id}/delete", follow_redirects=True).text
    assert ("The deck is deleted." in page, "Ours" in page) == (True, False)
    assert (form.submit().status_code, form.status) == (422, "That deck is gone. Choose another.")
    assert "Ours" in client.post(f"/decks/{deck_id}/restore", follow_redirects=True).text


def test_a_damaged_deck_does_not_keep_a_game_from_being_set_up(app, client, deck_id):
    with app.extensions["database"].write() as db:
        db.execute("UPDATE decks SET deck = '[1'")
    assert Form(client, "/notebooks/new").sizes == [4] * 4


def test_a_stranger_cannot_see_use_change_or_delete_a_deck(app, client, deck_id):
    stranger, url = app.test_client(), f"/decks/{deck_id}"
    replies = [stranger.get(url), stranger.get(f"/decks/new?like={deck_id}")]
    replies += [stranger.post(url + path) for path in ("", "/restore", "/delete")]
    assert [reply.status_code for reply in replies] == [404] * 5
    assert "Ice pick" not in Form(stranger, f"/notebooks/new?deck={deck_id}").change(deck=deck_id).html
    assert "Ours" in client.get("/notebooks/new").text


def test_a_box_with_several_lists_gets_no_green_tick_and_is_not_saved_unread(client):
    form = Form(client, "/decks/new").change(LISTS, **{"add-weapon": "Axe\nGift\n\nBad\nHof"})
    assert 'class="ready"' not in form.html
    assert form.submit().status_code == 422
    stamp = re.search(r'name="read_as_one" value="(\d+)"', form.html)[1]
    setup = Form(client, form.submit(read_as_one=stamp).location)
    assert re.findall(r'id="hand-(\w+)"', setup.html)[2:6] == ["axe", "poison", "bad", "hof"]


@pytest.mark.parametrize("text", ["a" * 70_000, "å" * 20_001, "a" * 1_000_000], ids=len)
def test_a_paste_that_is_too_long_names_the_limit_of_a_paste(client, text):
    reply = client.post("/decks/new", data={"way": "paste", "add-room": text})
    assert reply.status_code in (413, 422)
    assert "The limit is 20,000 characters." in reply.text


def test_a_paste_within_its_limit_is_read_however_many_bytes_it_takes(client):
    rooms = {"add-room": "Shed" + ("\n" + "🔪" * 1000) * 19, "remove_category": None}
    assert Form(client, "/decks/new").submit(LISTS | rooms).status_code == 303


def test_another_form_that_is_too_long_names_the_limit_of_a_form(client):
    assert "64 kB at most" in client.post("/notebooks/new", data={"name-0": "a" * 70_000}).text


def start_on(client, deck_id):
    form = Form(client, f"/notebooks/new?deck={deck_id}").change(count="3")
    return form.submit(hand="ann").location


def test_home_names_a_notebooks_own_deck_even_once_that_is_deleted(client, deck_id):
    start_on(client, deck_id)
    client.post(f"/decks/{deck_id}/delete")
    assert "Ours · " in client.get("/").text


def test_home_finds_the_title_for_a_notebook_that_does_not_hold_it(client, deck_id):
    notebook = start_on(client, deck_id)
    record = client.get(f"{notebook}/export").json
    client.post(f"{notebook}/delete")
    del record["names"]["deck"]
    client.post("/notebooks/import", data={"file": (io.BytesIO(json.dumps(record).encode()), "old.json")})
    assert "Ours · " in client.get("/").text
    client.post(f"/decks/{deck_id}/delete")
    assert "Your own deck · " in client.get("/").text
