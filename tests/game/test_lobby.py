from dataclasses import replace
from random import Random

import pytest

from assistant.game import absence, lobby
from assistant.game.model import Table
from assistant.rosters import BEFORE_OPENING, Refused
from tests.support.deck import SUSPECTS
from tests.support.table_games import NAMES, scripted, seated


def gathered(count):
    table = Table(shared=True)
    for name, suspect in zip(NAMES[:count], SUSPECTS, strict=False):
        table = lobby.join(table, name.lower(), name, suspect)
    return table


def test_the_first_to_join_is_the_host():
    assert [person.host for person in gathered(3).people] == [True, False, False]


def test_seats_go_clockwise_in_the_order_of_the_suspects():
    table = lobby.join(lobby.join(Table(True), "a", "Anna", "plum"), "b", "Bo", "white")
    assert lobby.seat_computer(table, "a", "scarlett", "sharp").suspects == ("scarlett", "white", "plum")


@pytest.mark.parametrize(
    ("name", "suspect", "reason"),
    [
        ("Cleo", "scarlett", "taken"),
        ("ANNA", "plum", "already here"),
        ("An\u200bna\u200d", "plum", "already here"),
        ("\u200b\u200d\u2060\ufe0f", "plum", "Give a name"),
        ("\u3164\u2800", "plum", "Give a name"),
        (" \n\0", "plum", "Give a name"),
        ("x" * 61, "plum", "Give a name"),
        ("Cleo", "rope", "Choose a suspect"),
    ],
)
def test_a_join_is_refused_with_its_cause(name, suspect, reason):
    with pytest.raises(Refused, match=reason):
        lobby.join(gathered(2), "cleo", name, suspect)


def test_a_join_sent_twice_counts_once():
    table = gathered(2)
    assert lobby.join(table, "bo", "Bo", "mustard") == table


def test_a_person_takes_a_seat_from_a_computer():
    table = lobby.seat_computer(gathered(1), "anna", "plum", "casual")
    assert lobby.join(table, "bo", "Bo", "plum").computers == {}


@pytest.mark.parametrize(
    "act",
    [
        lambda table: lobby.seat_computer(table, "bo", "plum", "casual"),
        lambda table: lobby.set_bonus_cards(table, "bo", False),
        lambda table: lobby.set_teams(table, "bo", True),
        lambda table: lobby.send_away(table, "bo", 1),
        lambda table: lobby.change_seat(table, "bo", 1, "plum"),
        lambda table: lobby.start(table, "bo", Random(0), 0),
    ],
)
def test_only_the_host_arranges_the_table(act):
    with pytest.raises(Refused, match="Only the host"):
        act(gathered(2))


def test_nobody_joins_once_the_cards_are_dealt():
    with pytest.raises(Refused, match="dealt"):
        lobby.join(lobby.start(gathered(2), "anna", Random(0), 0), "cleo", "Cleo", "plum")


def test_teams_share_two_seats_and_play_the_two_player_game():
    table = lobby.start(lobby.set_teams(gathered(5), "anna", True), "anna", Random(0), 0)
    assert [table.names_at(suspect) for suspect in table.suspects] == [["Anna", "Cleo", "Eva"], ["Bo", "Dan"]]
    assert (table.game.setup.face_down, table.game.setup.bonus_cards) == (4, False)


def test_there_is_no_third_team():
    table = lobby.set_teams(gathered(2), "anna", True)
    with pytest.raises(Refused, match="two teams already"):
        lobby.join(table, "cleo", "Cleo", "plum")
    with pytest.raises(Refused, match="two teams already"):
        lobby.seat_computer(table, "anna", "plum", "casual")


def test_without_teams_everyone_has_a_seat_again():
    table = lobby.set_teams(lobby.set_teams(gathered(5), "anna", True), "anna", False)
    assert len(table.suspects) == 5


def test_teams_on_and_off_again_gives_back_every_suspect_and_computer():
    table = lobby.seat_computer(lobby.join(gathered(2), "cleo", "Cleo", "plum"), "anna", "green", "master")
    teams = lobby.set_teams(table, "anna", True)
    assert lobby.set_teams(teams, "anna", False) == table
    apart = lobby.set_teams(lobby.join(teams, "dan", "Dan", "scarlett"), "anna", False)
    assert [person.suspect for person in apart.people] == ["scarlett", "mustard", "plum", "white"]
    assert apart.computers == table.computers


def test_the_score_follows_the_person_to_another_suspect():
    table = lobby.rematch(seated(scripted(2, "accuse plum rope study"), "anna", "bo"), "bo", Random(0), 0)
    table = lobby.change_seat(lobby.change_seat(table, "anna", 1, "plum"), "bo", 2, "scarlett")
    assert [lobby.wins_at(table, suspect) for suspect in table.suspects] == [{"Bo": 0}, {"Anna": 1}]


def test_a_person_does_not_inherit_a_computers_wins():
    over = seated(scripted(3, "accuse plum rope study"), "sharp", "bo", "cleo")
    table = lobby.rematch(over, "bo", Random(0), 0)
    assert lobby.wins_at(table, "scarlett") == {"": 1}
    assert lobby.wins_at(lobby.change_seat(table, "bo", 2, "scarlett"), "scarlett") == {"Bo": 0}


def test_seven_people_can_only_play_in_teams():
    table = lobby.join(lobby.set_teams(gathered(6), "anna", True), "gro", "Gro", "scarlett")
    with pytest.raises(Refused, match="only play in teams"):
        lobby.set_teams(table, "anna", False)


def test_a_rematch_keeps_the_seats_and_the_score_and_never_reuses_a_number():
    over = seated(scripted(3, "accuse plum rope study"), "anna", "bo", "sharp")
    again = lobby.start(lobby.rematch(over, "bo", Random(0), 0), "anna", Random(0), 0)
    assert again.people == tuple(replace(person, seen=BEFORE_OPENING) for person in over.people)
    assert (again.computers, again.winners) == ({"white": "sharp"}, ("Anna",))
    assert again.earlier_moves > over.number


def test_in_a_rematch_a_computer_keeps_the_seat_of_whoever_left():
    over = absence.leave(seated(scripted(3, "accuse plum rope study"), "anna", "bo", "cleo"), "bo")
    again = lobby.rematch(over, "anna", Random(0), 0)
    assert ([person.name for person in again.people], list(again.computers)) == (
        ["Anna", "Cleo"],
        ["mustard"],
    )


def test_a_rematch_cannot_end_a_game_under_way():
    with pytest.raises(Refused, match="isn't over"):
        lobby.rematch(seated(scripted(2), "anna", "bo"), "anna", Random(0), 0)
