"""Whole games from the reference positions, set up and tapped in on a phone."""

from playwright.sync_api import expect

from assistant.sheet.rows import percent_figure
from tests.support.browser import assert_accessible
from tests.support.notebooks import open_notebook
from tests.support.pad import Thumb
from tests.support.records import positions, with_long_names
from tests.support.setup import set_up


def longest_game(name, players, fits):
    games = [
        position
        for position in positions(name)
        if len(position["record"]["players"]) == players
        and all(entry["type"] == "question" for entry in position["record"]["log"])
        and fits(position["record"])
    ]
    return max(games, key=lambda position: len(position["record"]["log"]))


def assert_sheet_shows(thumb, position):
    marks, odds = thumb.marks(), position["expected"]["odds"]
    assert len(marks) == len(odds) * (len(position["record"]["players"]) + 1)
    for (card, place), (state, figure) in marks.items():
        if place not in odds[card]:
            assert state == "lacks", (card, place)
        elif len(odds[card]) == 1:
            assert state == "has", (card, place)
        else:
            near = {percent_figure(odds[card][place] + error) for error in (-1e-9, 1e-9)}
            assert state == "open" and figure in near, (card, place)
    assert thumb.page.evaluate(
        "(area => area.scrollWidth <= area.clientWidth)(document.getElementById('sheet-scroll'))"
    )


def test_a_six_player_game_takes_four_taps_a_turn_and_ends_with_the_expected_sheet(phone):
    position = longest_game("standard", 6, lambda record: len(record["log"]) <= 10)
    record, thumb = with_long_names(position["record"]), Thumb(phone)
    set_up(phone, record)
    assert not phone.evaluate("isSecureContext")
    previous = -1
    for entry in record["log"]:
        thumb.taps = 0
        thumb.question(entry)
        answerers = [shown["by"] for shown in entry["shown"]]
        is_out_of_turn = entry["by"] != (previous + 1) % 6
        i_saw_a_card = entry["by"] == record["me"] and bool(answerers)
        i_had_a_choice = record["me"] in answerers and len(set(entry["cards"]) & set(record["hand"])) > 1
        assert thumb.taps == 4 + is_out_of_turn + i_saw_a_card + i_had_a_choice, entry
        previous = entry["by"]
    assert_sheet_shows(thumb, position)
    phone.reload()
    assert_sheet_shows(thumb, position)


def test_the_last_turn_of_a_ten_player_master_detective_game_is_logged(phone, server):
    position = longest_game("wide", 10, lambda record: record["me"] is not None)
    record, thumb = with_long_names(position["record"]), Thumb(phone)
    *earlier, last = record["log"]
    open_notebook(phone, server, {**record, "rules": {"answers": "everyone"}, "log": earlier})
    expect(phone.locator("#who button")).to_have_count(10)
    thumb.question(last, everyone=True)
    assert_sheet_shows(thumb, position)
    assert_accessible(phone)
    assert phone.locator("#last").evaluate("line => line.scrollHeight <= line.clientHeight + 2")
