"""Leaving never stalls a table, and what it will do is told truly beforehand."""

import re

import pytest

from tests.support.table_games import scripted
from tests.web.game.test_handovers import WON, move_seat


def warning(phone):
    """The same at the table and on the home page."""
    pages = (phone.page(), phone.poll().text, phone.client.get("/").text)
    (words,) = {re.search('leaving">(.*?)<button', html, re.DOTALL)[1] for html in pages}
    return " ".join(re.findall("<p>(.*?)</p>", words)).replace("&#39;", "'")


def test_after_a_change_of_phone_the_old_one_keeps_neither_the_seat_nor_the_hosts_role(room):
    old, bo = room.seat(scripted(2), "anna", "bo")
    new = room.phone()
    move_seat(room, 1, new, bo)
    assert "the others play on" in warning(new)
    new.post("leave")
    assert room.saved.table.is_host(bo.owner)
    room.wait()
    assert "Anna rolls" in bo.poll().text
    # The old phone may be the true one, so it needs nobody's word to come back.
    assert "Take my seat back" in old.post("claim", person=1).text


def test_leaving_a_lobby_from_the_new_phone_frees_the_seat(room):
    anna, old = room.seat(scripted(2, *WON), "anna", "bo")
    anna.post("rematch")
    new = room.phone()
    move_seat(room, 2, new, old)
    new.post("leave")
    assert room.saved.table.suspects == ("scarlett",)


def test_taking_a_player_off_a_shared_phone_does_not_leave_the_seat_to_their_dead_one(room):
    anna, _, cleo = room.seat(scripted(3), "anna", "bo", "cleo")
    move_seat(room, 2, anna, cleo)
    anna.post("remove", person=room.saved.table.people[-1].id)
    assert list(room.saved.table.computers) == ["mustard"]


def test_clearing_the_game_off_the_old_phone_leaves_the_new_one_playing(room):
    old, _ = room.seat(scripted(2), "anna", "bo")
    new = room.phone()
    move_seat(room, 1, new, old)
    assert "you keep your seat on your newer phone" in warning(old)
    old.post("leave")
    assert new.move("roll").status_code == 200


@pytest.mark.parametrize(
    ("players", "moves", "words"),
    [
        (("anna", "sharp"), (), "The game is deleted"),
        (("anna", "bo"), (), "the others play on"),
        (("anna", "bo"), WON, "the table stays open for the others"),
        (("passed", "passed"), (), "Anna and Bo share this phone, and leave together. Nobody else"),
        (("passed", "passed", "cleo"), (), "leave together. It goes off your list, and the others play on"),
    ],
)
def test_the_warning_says_deleted_exactly_when_the_game_will_be(room, players, moves, words):
    phone, *_ = room.seat(scripted(len(players), *moves), *players)
    told = warning(phone)
    assert words in told
    assert [phone.post("leave").location for _ in range(2)] == ["/", "/"]
    assert ("deleted" in told) == (room.saved is None)


def test_the_last_player_is_told_that_the_game_goes_and_is_not_offered_a_hand_back(room):
    anna, bo = room.seat(scripted(2), "anna", "bo")
    anna.post("computer", suspect="mustard", level="sharp")
    assert "Hand back" in anna.page("/players")
    bo.post("leave")
    assert "Nobody else is at the table, so the game is deleted" in warning(anna)
    assert "Hand back" not in anna.page("/players") and "Has left" in anna.page("/players")


def test_a_player_taken_off_the_only_phone_is_not_told_that_another_must_confirm_their_return(room):
    (phone,) = room.seat(scripted(2), "passed", "passed")
    phone.post("remove", person=2)
    assert "can come back to this phone" in phone.page("/players")
