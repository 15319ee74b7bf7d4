"""Seats, the host's role and finished games change hands, and nobody is left guessing."""

import re

import pytest

from assistant.game.absence import HOST_GRACE
from assistant.rosters import CLAIM_GRACE
from assistant.store import invitations
from tests.support.table_games import scripted

WON = ("accuse plum rope study",)


def answer(room, phone, word):
    return phone.post("settle", claim=room.saved.table.claims[-1].id, answer=word)


def move_seat(room, person, to, confirmed_by):
    to.post("claim", person=person)
    answer(room, confirmed_by, "yes")
    room.wait(CLAIM_GRACE)
    to.poll()


def sheets(phone):
    return [
        seat for seat in range(3) if phone.client.get(f"{phone.url}/seats/{seat}/sheet").status_code == 200
    ]


def test_a_seat_leaves_a_shared_phone_which_stays_covered_for_whoever_is_holding_it(room):
    old, _ = room.seat(scripted(3), "passed", "passed", "cleo")
    new = room.phone()
    old.post("cover", person=2)
    move_seat(room, 2, new, old)
    assert (sheets(old), sheets(new)) == ([], [1])
    assert "I am Bo" not in old.page()
    assert old.post("cover", person=2).status_code == 409
    old.post("cover", person=1)
    assert sheets(old) == [0]


def test_a_shared_phone_that_shuts_a_false_one_out_has_the_seat_again(room):
    old, cleo = room.seat(scripted(3), "passed", "passed", "cleo")
    new = room.phone()
    move_seat(room, 2, new, cleo)
    assert "Shut it out" in old.page()
    old.post("remove", person=room.saved.table.people[-1].id)
    old.post("cover", person=2)
    assert sheets(old) == [1]
    assert [phone.poll().status_code for phone in (new, room.phone(), cleo)] == [404, 404, 200]


def test_a_shared_phone_drops_a_player_and_can_take_them_back(room):
    phone, cleo = room.seat(scripted(3), "passed", "passed", "cleo")
    assert "Take Bo off this phone" in phone.page("/players")
    assert [cleo.post("remove", person=person).status_code for person in (2, 3)] == [409, 409]
    phone.post("cover", person=2)
    phone.post("remove", person=2)
    assert (sheets(phone), list(room.saved.table.computers)) == ([], ["mustard"])
    phone.post("claim", person=2)
    phone.post("cover", person=2)
    assert sheets(phone) == [1]


def test_one_phone_replaces_a_dead_shared_one_with_a_confirmation_for_each_seat(room):
    _, cleo = room.seat(scripted(3), "passed", "passed", "cleo")
    new = room.phone()
    move_seat(room, 1, new, cleo)
    assert "I am Bo" in new.page("/players")
    assert "Asking for the seat of Bo" in new.post("claim", person=2).text
    assert answer(room, new, "yes").status_code == 409
    assert "The phone of Anna also asks" in cleo.page()
    answer(room, cleo, "yes")
    room.wait(CLAIM_GRACE)
    assert all(words in new.poll().text for words in ("Pass the phone to Anna", "I am Bo"))
    assert room.saved.table.is_host(new.owner)


def test_each_phone_is_shown_how_far_a_request_has_come(room):
    anna, bo, cleo = room.seat(scripted(3), "anna", "bo", "cleo")
    new = room.phone()
    assert 'data-standing="needs two"' in new.post("claim", person=2).text
    answer(room, anna, "yes")
    room.wait(CLAIM_GRACE)
    assert ('data-standing="needs another"' in new.poll().text, sheets(new)) == (True, [])
    assert ['value="yes"' in phone.page() for phone in (anna, bo, cleo)] == [False, True, True]
    answer(room, cleo, "yes")
    new.poll()
    assert sheets(new) == [1]


def test_a_claim_that_nobody_can_confirm_points_to_the_recovery_code(room):
    room.seat(scripted(2), "passed", "passed")
    assert "recovery code" in room.phone().post("claim", person=1).text


def test_a_refused_phone_is_told_until_it_puts_that_away(room):
    anna, _ = room.seat(scripted(2), "anna", "bo")
    new = room.phone()
    new.post("claim", person=2)
    assert "Is it really" not in answer(room, anna, "no").text
    assert answer(room, anna, "yes").status_code == 409
    assert "The table refused" in new.page()
    assert "The table refused" not in answer(room, new, "").text


def test_a_seat_moves_to_a_new_phone_in_the_lobby_and_one_cross_removes_it_from_both(room):
    anna, bo = room.seat(scripted(2, *WON), "anna", "bo")
    anna.post("rematch")
    new = room.phone()
    assert 'name="person" value="2"' in new.post("sit", name="Bo", suspect="plum").text
    move_seat(room, 2, new, bo)
    assert 'id="lobby"' in new.page()
    assert anna.page().count("Remove Bo") == 1
    room.phone().post("claim", person=2)
    assert anna.post("remove", person=2).status_code == 200
    assert room.saved.table.owners == {anna.owner}


def link_on(phone):
    return re.search(r'class="link" readonly value="http://[^/]+([^"]+)"', phone.page())[1]


def test_each_removal_changes_the_link_and_the_code_and_those_at_the_table_play_on(room):
    anna, bo, cleo, dan = room.seat(scripted(4, *WON), "anna", "bo", "cleo", "dan")
    anna.post("rematch")
    for person, removed in ((2, bo), (3, cleo)):
        link, code, spare = link_on(anna), room.saved.code, room.phone()
        assert [phone.client.get(link).status_code for phone in (removed, spare)] == [200, 200]
        spare.post("claim", person=4)
        shown = anna.post("remove", person=person).text
        assert (room.saved.code in shown, code in shown, room.saved.table.claims) == (True, False, ())
        for phone in (removed, spare, room.phone()):
            gets = (
                link,
                *(anna.url + path for path in ("?screen", "/state", "/replay")),
            )
            replies = [*map(phone.client.get, gets), phone.post("sit", name="Eve", suspect="plum")]
            assert [reply.status_code for reply in (*replies, phone.post("claim", person=1))] == [404] * 6
        with room.database.read() as db:
            assert invitations.find(db, code) is None
        assert "Ask the host for the new one" in removed.client.get(link).text
        assert link_on(dan) == link_on(anna) != link
    for name, suspect, way in (
        ("Eve", "plum", link_on(anna)),
        ("Fay", "peacock", f"/join?code={room.saved.code}"),
    ):
        guest = room.phone()
        assert guest.client.get(way, follow_redirects=True).status_code == 200
        assert guest.poll().status_code == 200
        assert 'id="lobby"' in guest.post("sit", name=name, suspect=suspect).text


def test_taking_a_name_off_my_own_phone_keeps_the_invitation(room):
    phone, _ = room.seat(scripted(3, *WON), "passed", "passed", "cleo")
    phone.post("rematch")
    before = link_on(phone), room.saved.code
    phone.post("remove", person=2)
    assert (len(room.saved.table.people), link_on(phone), room.saved.code) == (2, *before)


def test_a_late_joiner_hears_of_the_next_game(room):
    room.seat(scripted(2), "anna", "bo")
    assert "its next game" in room.phone().page()


def test_the_new_host_and_a_deposed_one_are_told(room):
    anna, bo, cleo = room.seat(scripted(3), "anna", "bo", "cleo")
    anna.post("leave")
    assert ["Bo is now the host." in phone.page() for phone in (bo, cleo)] == [True, False]
    assert "is now the host" not in bo.post("notice").text
    room.wait(HOST_GRACE)
    cleo.post("host")
    assert "Cleo is now the host." in bo.page()


def test_the_seat_row_marks_a_stand_in_but_not_a_computers_own_seat(room):
    anna, _ = room.seat(scripted(3), "anna", "bo", "sharp")
    assert anna.post("computer", suspect="mustard", level="sharp").text.count("plays this seat") == 1


def test_after_a_long_wait_the_host_is_offered_the_handover_and_others_only_an_absent_hosts_role(room):
    anna, bo, cleo = room.seat(scripted(3, "roll", "dice 1 1", "walk k7"), "anna", "bo", "cleo")
    assert f'data-stuck-in="{HOST_GRACE}" hidden' in anna.page()
    room.wait(HOST_GRACE)
    assert re.search('data-stuck-in="0">.*waiting for Bo.*Let the computer play', anna.page(), re.DOTALL)
    assert not any("Still waiting" in phone.page() for phone in (bo, cleo))
    _, bo = room.seat(scripted(2), "anna", "bo")
    assert "Take over as host" in bo.page()


@pytest.mark.parametrize("players", [("anna", "bo"), ("anna", "sharp")])
def test_a_replay_goes_on_through_a_rematch_and_shows_nothing_of_the_new_game(room, players):
    anna, *_ = room.seat(scripted(2, *WON), *players)
    step = "/replay?game=0&step=1"
    before = anna.page(step)
    anna.post("rematch")
    assert "Replay the last game" in anna.page()
    anna.post("start")
    assert room.saved.table.under_way
    assert "Replay the last game" in anna.page()
    assert anna.page(step) == before
    assert "you are right" in anna.page("/replay?step=99&seat=0")
    assert anna.client.get(f"{anna.url}/replay?game={room.saved.table.earlier_moves}").status_code == 302


def test_a_shared_screen_stays_one_through_a_replay_and_a_player_can_return_to_their_seat(room):
    anna, _ = room.seat(scripted(2, *WON), "anna", "bo")
    assert "/replay?game=0&amp;screen=1" in anna.page("?screen")
    replay = anna.page("/replay?screen=1")
    assert f'href="{anna.url}?screen=1"' in replay
    assert replay.count('name="screen"') == 2
    assert ["My seat" in phone.page("?screen") for phone in (anna, room.phone())] == [True, False]


def test_the_table_is_told_when_a_player_leaves(room):
    anna, bo, cleo = room.seat(scripted(3), "anna", "bo", "cleo")
    bo.post("leave")
    assert all("Bo has left the table, and the computer plays on" in phone.page() for phone in (anna, cleo))
    anna.post("notice")
    assert ['id="departures"' in phone.page() for phone in (anna, cleo)] == [False, True]
