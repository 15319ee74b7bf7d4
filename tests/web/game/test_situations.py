"""What happens at real tables, as the pages meet it."""

import pytest

from assistant.web import create_app
from assistant.web.device import COOKIE
from tests.support.table_games import asking, scripted

WRONG = {"suspect": "green", "weapon": "rope", "room": "study"}
# The first seat steps out of the centre and back, while the second ends up in the garage.
TO_THE_GARAGE_AND_BACK = (
    *("roll", "dice 1 1", "walk k7"),
    *(*asking("white", "rope", "garage"), "show white"),
    *("roll", "dice 1 1", "walk centre"),
)


def test_when_one_of_two_accuses_wrongly_the_other_plays_on_and_gets_answers(room):
    anna, bo = room.seat(scripted(2, *TO_THE_GARAGE_AND_BACK), "anna", "bo")
    assert "This is what the case file holds" in anna.move("accuse", **WRONG).text
    assert "That is wrong, and Anna is out." in bo.page()
    anna.move("continue")
    bo.move("shortcut kitchen")
    bo.move("ask", suspect="white", weapon="rope", room="kitchen")
    anna.move("show white")
    assert "Anna shows you White." in bo.page()
    bo.move("continue")
    assert "roll" in bo.offered()["move"]


@pytest.mark.parametrize("fields", [{}, {"suspect": "plum"}, {"suspect": "plum", "room": "study"}])
def test_an_accusation_that_is_not_filled_in_is_refused_and_costs_nothing(room, fields):
    (anna,) = room.seat(scripted(3), "anna", "sharp", "sharp")
    before = room.saved
    assert " checked" not in anna.poll().text
    reply = anna.move("accuse", **fields)
    assert (reply.status_code, room.saved) == (409, before)
    assert "Choose one suspect, one weapon and one room." in reply.text


def test_the_accusation_form_is_only_part_of_the_page_so_the_turn_goes_on(room):
    (anna,) = room.seat(scripted(3), "anna", "sharp", "sharp")
    assert '<button type="button" class="button" data-tray="">Cancel' in anna.page()
    assert "You roll" in anna.move("roll").text


def test_asking_about_three_of_my_own_cards_has_everyone_pass_and_the_log_says_so(room):
    anna, bo, _ = room.seat(scripted(3, "roll", "dice 6 6", "walk kitchen"), "anna", "bo", "cleo")
    anna.move("ask", suspect="green", weapon="dagger", room="kitchen")
    assert "Bo and Cleo have none of them." in anna.page("/account")
    assert "No other player holds any of these." in anna.page()
    assert "Nobody can answer." in bo.page("/account")


def test_a_token_that_was_pulled_may_stay_and_ask_there_on_that_turn_only(room):
    game = scripted(2, *asking("mustard", "dagger", "garage"), "show mustard")
    anna, bo = room.seat(game, "anna", "bo")
    assert "The question brings your token to the garage." in bo.page()
    bo.move("stay")
    assert bo.offered()["room"] == ["garage"]
    bo.move("ask", suspect="white", weapon="rope", room="garage")
    anna.move("show white")
    anna.move("shortcut kitchen")
    anna.move("ask", suspect="green", weapon="rope", room="kitchen")
    bo.move("continue")
    bo.move("show green")
    assert bo.offered()["move"] == ["shortcut kitchen", "roll"]


def test_with_two_of_the_cards_i_choose_and_can_neither_pass_nor_show_another(room):
    _, bo, _ = room.seat(scripted(3, *asking("mustard", "rope", "garage")), "anna", "bo", "cleo")
    assert bo.offered()["move"] == ["show mustard", "show garage"]
    for move, reason in (("end", "You must show"), ("show bedroom", "asked about"), ("show rope", "hold")):
        reply = bo.move(move)
        assert reply.status_code == 409
        assert reason in reply.text
    assert "You show the garage to Anna." in bo.move("show garage").text


def test_a_phone_that_drops_out_comes_back_to_the_same_choice_and_all_see_who_is_awaited(room):
    anna, bo, cleo = room.seat(scripted(3, *asking("mustard", "rope", "garage")), "anna", "bo", "cleo")
    before = bo.page()
    room.wait(3600)
    for other in (anna.poll(), cleo.poll(), room.phone().client.get(f"{anna.url}?screen")):
        assert "Bo to show a card" in other.text
        assert "data-calls" not in other.text
    cookie = bo.client.get_cookie(COOKIE).value
    bo.client = create_app(room.app.extensions["settings"]).test_client()
    bo.client.set_cookie(COOKIE, cookie)
    assert bo.page() == before
    assert "data-calls" in before


def test_a_move_sent_twice_counts_once_and_is_refused_with_the_current_state(room):
    (anna,) = room.seat(scripted(3), "anna", "sharp", "sharp")
    number = anna.offered()["number"][0]
    assert anna.post("move", move="roll", number=number).status_code == 200
    after = room.saved
    again = anna.post("move", move="roll", number=number)
    assert (again.status_code, room.saved) == (409, after)
    assert "The game has moved on" in again.text
    assert "Where to?" in again.text


def test_a_move_from_the_last_game_is_stale_in_the_rematch(room):
    (anna,) = room.seat(scripted(2), "anna", "sharp")
    number = anna.offered()["number"][0]
    anna.move("accuse plum rope study")
    anna.post("rematch")
    assert "The game has moved on" in anna.post("move", move="roll", number=number).text


def test_a_move_out_of_turn_is_refused_in_the_players_language(room):
    anna, bo = room.seat(scripted(2), "anna", "bo")
    bo.client.set_cookie("language", "da")
    reply = bo.post("move", move="roll", number=anna.offered()["number"][0])
    assert reply.status_code == 409
    assert 'data-refusal="Spillet venter' in reply.text


def test_the_host_hands_a_seat_to_the_computer_and_the_game_goes_on(room):
    anna, bo, _ = room.seat(scripted(3, *asking("mustard", "rope", "study")), "anna", "bo", "cleo")
    assert "Let the computer play" in anna.page("/players")
    anna.post("computer", suspect="mustard", level="sharp")
    room.wait()
    assert "Bo shows you Mustard." in anna.poll().text
    assert "Take my seat back" in bo.page()
    assert bo.post("move", move="roll", number=room.game.number).status_code == 409
    bo.post("computer", suspect="mustard")
    assert bo.move("roll").status_code == 200


def test_the_only_person_is_out_and_may_watch_or_skip_to_the_end(room):
    (anna,) = room.seat(scripted(3), "anna", "sharp", "sharp")
    anna.move("accuse", **WRONG)
    assert "Skip to the end" in anna.move("continue").text
    room.wait()
    assert "Hugo rolls" in anna.poll().text
    anna.post("pace", pace="skip")
    assert any("All hands" in anna.poll().text for _ in range(500))
    assert room.game.state.winner in (1, 2)
