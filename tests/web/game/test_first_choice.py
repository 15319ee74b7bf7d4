"""Each person is asked once who works it out, at a real table or a virtual one."""

import re

import pytest

from assistant.sheet.notes import UsualHelp
from tests.support.setup import Form

QUESTION = "Who should work it out?"
HAND = {"hand": ["plum", "rope", "study", "dagger"], "face_up": ["green", "pistol"]}


def sheet_level(page):
    return re.search(r'data-help="(\w+)"', page)[1]


def play_now(phone):
    phone.url = phone.client.post("/play").location
    return phone.page()


def level_at(room, phone, name=""):
    room.id = phone.url.rpartition("/")[2]
    return room.saved.table.help_levels.get(name)


def set_up(phone):
    return Form(phone.client, "/notebooks/new").change(HAND)


@pytest.mark.parametrize(("choice", "virtual", "real"), [("coach",) * 3, ("for_me", "deduce", "odds")])
def test_play_now_asks_before_the_hand_is_shown_and_no_later_game_asks(room, choice, virtual, real):
    phone = room.phone()
    page = play_now(phone)
    assert QUESTION in page and "and you hold" not in page
    assert re.search(r'primary"[^>]* value="choose coach"', page)
    assert "and you hold" in phone.move(f"choose {choice}").text
    assert level_at(room, phone) == virtual
    assert QUESTION not in play_now(phone) and level_at(room, phone) == virtual
    form = set_up(phone)
    assert QUESTION not in form.html
    assert sheet_level(phone.client.get(form.submit().location).text) == real


def test_a_first_notebook_asks_once_its_set_up_is_whole_even_if_start_is_tapped_too_soon(room):
    phone = room.phone()
    form = Form(phone.client, "/notebooks/new")
    assert QUESTION not in form.html and 'value="ask"' in form.html
    assert QUESTION in form.submit(HAND, help="ask").text
    assert sheet_level(phone.client.get(form.submit(help="coach").location).text) == "coach"
    assert QUESTION not in play_now(phone) and level_at(room, phone) == "coach"


def test_with_a_hand_that_may_have_one_more_card_the_question_waits_for_start(room):
    form = Form(room.phone().client, "/notebooks/new").change(leftovers="dealt").change(hand=HAND["hand"])
    assert form.status.startswith("Start only if") and QUESTION not in form.html
    assert QUESTION in form.submit(help="ask").text


def test_changing_the_level_changes_the_next_game_and_leaves_the_earlier_ones(room):
    phone = room.phone()
    first = set_up(phone).submit(help="for_me").location
    second = set_up(phone).submit().location
    phone.client.post(f"{second}/sheet/help", data={"help": "advice"})
    assert sheet_level(phone.client.get(first).text) == "odds"
    play_now(phone)
    assert level_at(room, phone) == "advice"
    phone.post(f"seats/{room.saved.table.seat_of(room.saved.table.people[0])}/sheet/help", help="coach")
    assert sheet_level(phone.client.get(set_up(phone).submit().location).text) == "coach"


def test_a_guest_and_each_person_on_a_shared_phone_answer_for_themselves_and_are_remembered(room):
    phone, guest = room.phone(), room.phone()
    set_up(phone).submit(help="for_me")

    def deal():
        opening = {"name": "Mum", "suspect": "scarlett"}
        phone.url = guest.url = phone.client.post("/tables", data=opening).location
        phone.post("sit", name="Ida", suspect="plum")
        guest.post("sit", name="Bo", suspect="green")
        phone.post("start")
        pages = [phone.post("cover", person=1).text, phone.post("cover", person=2).text, guest.page()]
        return [QUESTION in page for page in pages]

    assert deal() == [False, True, True]
    phone.move("choose coach")
    guest.move("choose for_me")
    guest.move("choose coach")
    assert deal() == [False, False, False]
    assert [level_at(room, phone, name) for name in ("Mum", "Ida", "Bo")] == ["deduce", "coach", "deduce"]
    play_now(phone)
    assert level_at(room, phone) == "deduce"


def test_a_stranger_cannot_choose_and_no_other_level_is_a_first_choice(room):
    phone, stranger = room.phone(), room.phone()
    phone.url = stranger.url = phone.client.post("/tables", data={"name": "A", "suspect": "plum"}).location
    assert stranger.post("move", move="choose coach").status_code == 409
    assert phone.post("move", move="choose advice").status_code == 400
    assert level_at(room, phone, "A") is None


@pytest.mark.parametrize("cookie", ["", "|", "x|me.wizard", "|me", "æ;|..|me.", "|" * 4000])
def test_a_damaged_cookie_only_means_being_asked_again(cookie):
    assert UsualHelp.from_text(cookie).levels == {}


def test_the_cookie_stays_small_however_many_have_played_and_keeps_the_owner():
    usual = UsualHelp().with_level("coach")
    for number in range(200):
        usual = UsualHelp.from_text(usual.with_level("advice", f"Gæst {number}").to_text())
    assert (usual.level(), usual.level("gæst 199"), len(usual.to_text()) < 500) == ("coach", "advice", True)
