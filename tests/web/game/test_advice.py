"""The advice at a virtual table knows where the token stands."""

import html
from dataclasses import replace

import pytest

from assistant.game import driver
from assistant.game.play import computer_seats
from assistant.web import sheet as views
from tests.support.classic import classic
from tests.support.games import then as after
from tests.support.table_games import asking, scripted, then


def advice(room, game):
    anna, _, _ = room.seat(game, "anna", "bo", "cleo")
    anna.post("seats/0/sheet/help", help="advice")
    return [
        html.unescape(anna.page(f"/seats/0/sheet{path}")) for path in ("?patient", "/advice")
    ], anna.page()


@pytest.mark.parametrize("has_arrived", [False, True])
def test_only_a_player_outside_the_centre_is_told_to_set_off(room, has_arrived):
    game = scripted(3, *asking("plum", "rope", "study"))
    if has_arrived:
        others = [move for seat in ("mustard", "white") for move in asking(seat, "rope", "study")]
        game = then(game, *others, "roll", "dice 6 6", "walk centre")
    texts, page = advice(room, game)
    for text in texts:
        assert ("Set off for the centre, and accuse." in text) != has_arrived
        assert ("You are in the centre. Accuse on your turn." in text) == has_arrived
    assert ("data-in-centre" in page) == has_arrived


def classic_advice(room, game):
    anna, _, _ = room.seat(game, "anna", "bo", "cleo", help_levels={"Anna": "advice"})
    return [html.unescape(anna.page(f"/seats/0/sheet{path}")) for path in ("?patient", "/advice")]


@pytest.mark.parametrize(("more", "words"), [("", "Accuse now."), (", end", "Accuse when it is your turn.")])
def test_in_the_classic_game_the_advice_knows_whose_turn_it_is_and_needs_no_walk(room, more, words):
    game = after(classic(scarlett="q17"), f"roll, dice 1 1, walk library, ask plum wrench library{more}")
    for text in classic_advice(room, game):
        assert words in text and "centre" not in text


@pytest.mark.parametrize(
    ("moves", "first", "rooms"),
    [
        ("roll, dice 1 1", "Kitchen", "the kitchen."),
        ("roll, dice 1 1, walk g8, end", "Ballroom", "the kitchen and the ballroom."),
    ],
)
def test_in_the_classic_game_the_rooms_in_reach_are_advised_first(room, moves, first, rooms):
    sheet, panel = classic_advice(room, after(classic(scarlett="e8"), moves))
    assert f" first: {rooms}" in panel
    assert first in sheet.partition('id="advice-line"')[2].partition("</button>")[0]


def test_with_no_room_in_reach_the_nearest_is_advised_and_not_one_across_the_house(room):
    sheet, panel = classic_advice(room, after(classic(), "roll, dice 2 3"))
    assert "comes first: the lounge." in panel
    assert "Lounge" in sheet.partition('id="advice-line"')[2].partition("</button>")[0]


def test_at_any_level_but_the_coachs_the_advice_opens_on_the_room_that_i_stand_in(room):
    [anna] = room.seat(scripted(3, "roll", "dice 6 6", "walk bathroom"), "anna", "casual", "casual")
    assert f'id="tips" data-panel="{anna.url}/seats/0/sheet/advice"' in anna.page()
    panel = anna.page("/seats/0/sheet/advice")
    assert 'value="bathroom" checked' in panel and panel.count('name="advised"') == 1
    anna.post("seats/0/sheet/help", help="coach")
    assert "sheet/advice" not in anna.page()


def test_while_i_choose_a_card_to_show_the_advice_opens_on_the_one_that_was_seen(room):
    first = (*asking("plum", "rope", "study"), *asking("green", "rope", "garage"), "show green")
    again = (*asking("plum", "rope", "study"), "roll", "dice 6 6", "walk centre", "end")
    game = scripted(3, *first, *again, "shortcut kitchen", "ask green dagger kitchen")
    [anna] = room.seat(game, "anna", "casual", "casual")
    assert (
        "Green</span>" in anna.page("/seats/0/sheet/advice").partition('id="to-show"')[2].partition("<p")[0]
    )


def test_a_stored_table_marks_its_computers_for_the_advice_and_for_master(room, monkeypatch):
    records = []

    def noting(module, name, find):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: records.append(find(*given)) or real(*given))

    noting(views, "advise", lambda record: record)
    noting(driver, "choose_move", lambda level, seen, rng: seen.record)
    [anna] = room.seat(scripted(3), "anna", "master", "sharp", help_levels={"Anna": "advice"})
    anna.page("/seats/0/sheet/advice")
    [anna] = room.seat(scripted(3, *asking("plum", "rope", "study")), "anna", "master", "sharp")
    room.wait(600)
    anna.poll()
    assert {record.me for record in records} == {0, 1}
    assert {tuple(player.computer for player in record.players) for record in records} == {
        (False, True, True)
    }


def test_a_seat_with_a_stand_in_is_still_read_as_a_persons(room):
    room.seat(scripted(3), "anna", "bo", "sharp")
    table = room.saved.table
    assert computer_seats(replace(table, computers={**table.computers, table.suspects[1]: "sharp"})) == [2]
