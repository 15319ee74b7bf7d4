"""Getting into a game, and out of one."""

import re
from dataclasses import replace
from random import Random

import pytest

from assistant.rosters import CLAIM_GRACE
from assistant.web import create_app
from tests.support.table_games import scripted


def started(room, phone, path, **form):
    reply = phone.client.post(path, data=form)
    assert reply.status_code == 303
    phone.url, room.id = reply.location, reply.location.rpartition("/")[2]
    return room.saved.table


def test_the_defaults_are_four_players_with_bonus_cards_and_the_opening_leads_to_the_roll(room):
    anna = room.phone()
    table = started(room, anna, "/play")
    assert (len(table.suspects), table.game.setup.bonus_cards) == (4, True)
    assert "Roll for first turn" in anna.move("choose for_me").text
    assert re.search("You go first|goes first", anna.move("continue").text)


def test_i_choose_my_suspect_my_opponents_and_the_bonus_cards(room):
    levels = {"level1": "master", "level2": "", "level3": "sharp", "level4": "sharp", "level5": "casual"}
    table = started(room, room.phone(), "/play", suspect="plum", bonus="off", **levels)
    assert (table.people[0].suspect, table.game.setup.bonus_cards) == ("plum", False)
    assert table.computers == {"scarlett": "master", "white": "sharp", "green": "sharp", "peacock": "casual"}


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"suspect": "rope"}, "Choose a suspect"),
        ({"level1": "genius"}, "Choose a level"),
        ({"level1": "", "level2": "", "level3": ""}, "one to five opponents"),
    ],
)
def test_bad_options_are_refused_with_their_cause(client, form, reason):
    reply = client.post("/play", data=form)
    assert reply.status_code == 422
    assert reason in reply.text


def test_a_friend_joins_by_the_code_and_the_host_starts(room):
    anna, bo = room.phone(), room.phone()
    started(room, anna, "/tables", name="Anna", suspect="plum")
    lobby = anna.page()
    assert all(part in lobby for part in ('class="qr"', room.saved.code, f'{anna.url}"'))
    bo.url = bo.client.get(f"/join?code={room.saved.code.lower()}").location
    assert 'value="plum" required disabled' in bo.page()
    bo.post("sit", name="<b>Åse & 李</b>", suspect="green")
    anna.post("computer", suspect="white", level="master")
    anna.post("options", bonus="off")
    assert bo.post("start").status_code == 409
    anna.post("start")
    assert (room.game.setup.suspects, room.game.setup.bonus_cards) == (("white", "green", "plum"), False)
    for html in (anna.page(), anna.page("/players"), anna.page("/account"), anna.page("/seats/2/sheet")):
        assert "&lt;b&gt;Åse" in html
        assert "<b>Åse" not in html


def test_tables_are_listed_only_for_their_players(room):
    anna, _ = room.seat(scripted(2), "anna", "bo")
    assert anna.url in anna.client.get("/").text
    stranger = room.phone().client
    for path in ("/", "/join", "/tables/new", "/play"):
        assert not re.search(f"{room.id}|{room.saved.code}", stranger.get(path).text)


def test_guessing_codes_is_rate_limited_but_right_codes_use_up_nothing(room):
    room.seat(scripted(2), "anna", "bo")
    client = create_app(replace(room.app.extensions["settings"], guess_limit=3)).test_client()
    codes = [room.saved.code] * 4 + ["AAAAAA"] * 3 + [room.saved.code]
    assert [client.get(f"/join?code={code}").status_code for code in codes] == [303] * 4 + [404] * 3 + [429]


def test_a_new_phone_gets_the_seat_when_two_others_confirm_and_everyone_is_told(room):
    anna, bo, cleo = room.seat(scripted(3), "anna", "bo", "cleo")
    new = room.phone()
    assert "I am Bo" in new.page()
    new.post("claim", person=2)
    assert all("Is it really Bo?" in phone.page() for phone in (anna, bo, cleo))
    for phone in (cleo, anna):
        phone.post("settle", claim=room.saved.table.claims[0].id, answer="yes")
    assert new.poll().headers["Table-Page"].startswith("join")
    room.wait(CLAIM_GRACE)
    assert "Lead pipe" in new.poll(room.saved.version).text
    assert all("Anna let a new phone in at the seat of Bo." in phone.page() for phone in (bo, cleo))
    bo.post("remove", person=room.saved.table.people[-1].id)
    assert new.client.get(f"{new.url}/seats/1/sheet").status_code == 404


def test_a_table_leaves_my_list_and_is_deleted_with_its_last_player(room):
    anna, bo = room.seat(scripted(2), "anna", "bo")
    anna.post("leave")
    assert anna.url not in anna.client.get("/").text
    room.wait()
    assert "Anna rolls" in bo.poll().text
    bo.post("leave")
    assert room.saved is None


def test_one_unreadable_table_spoils_neither_the_home_page_nor_another_game(room):
    anna = room.phone()
    started(room, anna, "/play")
    damaged = anna.url
    with room.database.write() as db:
        db.execute("UPDATE tables SET game = 'x'")
    started(room, anna, "/play")
    home = anna.client.get("/").text
    assert "This game is damaged" in home
    assert anna.url in home
    assert "This game is damaged" in anna.client.get(damaged).text
    assert anna.move("continue").status_code == 200
    anna.client.post(f"{damaged}/leave")
    assert "This game is damaged" not in anna.client.get("/").text


def test_no_run_of_actions_by_players_and_strangers_breaks_a_table(room):
    rng, phones = Random(0), [room.phone() for _ in range(4)]
    started(room, phones[0], "/tables", name="Anna", suspect="plum")
    paths = [rule.rule for rule in room.app.url_map.iter_rules() if "POST" in rule.methods]
    actions = sorted(path.split("/")[3] for path in paths if re.fullmatch(r"/tables/<table_id>/\w+", path))
    choices = {
        "name": ["Anna", "Bo", "Cleo", "Dan", ""],
        "suspect": ["plum", "green", "white", "scarlett", "rope"],
        "level": ["casual", "", "x"],
        "person": ["", "", "1", "2", "3", "4", "x"],
        "claim": list("345678"),
        "answer": ["yes", "no"],
        "teams": ["on", "off", ""],
        "pace": ["skip", "fast"],
        "move": ["continue", "roll"],
    }
    for step in range(250):
        phone, action = rng.choice(phones), rng.choice(actions)
        if (action == "start" and step < 100) or (action in ("leave", "remove") and phone is phones[0]):
            continue
        phone.url = f"/tables/{room.id}"
        form = {name: rng.choice(values) for name, values in choices.items()}
        assert phone.post(action, number=room.saved.table.number, **form).status_code < 500
        room.wait(1)
        assert phone.poll(room.saved.version).status_code in (200, 204)
        assert any(person.host and person.owner for person in room.saved.table.people)
    assert room.saved.table.number > 0
