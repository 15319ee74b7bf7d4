"""Choosing computers to play against, and the lobby's taps that can't be taken back."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.table_browser import choose_level, stored_table
from tests.support.taps import tap, tick


def test_the_faces_that_i_see_are_the_opponents_that_i_get(phone, server):
    phone.goto("/play")
    tick(phone, "[name=suspect][value=white]")
    for opponent in (1, 2):
        choose_level(phone, opponent, "")
    tap(phone, "#opponent-3 .opponent")
    expect(phone.locator('[name=level3][value=""]')).to_be_disabled()
    assert_accessible(phone)
    phone.keyboard.press("Escape")
    choose_level(phone, 5, "casual")
    tap(phone, "[data-for-all=master]")
    seen = [" ".join(row.split()[:2]) for row in phone.locator(".opponent").all_inner_texts()]
    assert seen == ["Ada Not", "Hugo Not", "Otto Master", "Vera Not", "Theo Master"]
    tap(phone, ".launch .primary")
    phone.wait_for_url("**/tables/*")
    assert stored_table(server, phone).computers == {"green": "master", "plum": "master"}


def test_one_stray_tap_in_the_lobby_neither_deals_nor_removes_anyone(phone, server):
    phone.goto("/tables/new")
    phone.fill("[name=name]", "Anna")
    tap(phone, "main .primary")
    tap(phone, "#add-plum button")
    tap(phone, "#computer-plum")
    tap(phone, "#level-plum [value=sharp]")
    expect(phone.locator("#computer-plum")).to_contain_text("misses no deduction")
    tap(phone, "#open-another")
    phone.fill("#another [name=name]", "Bo")
    tick(phone, "#another [value=green]")
    tap(phone, "#another .primary")
    for stray, way_out in (("Remove Bo", "Cancel"), ("Deal the cards", "Not yet")):
        tap(phone.get_by_role("button", name=stray))
        tap(phone.get_by_role("button", name=way_out))
    table = stored_table(server, phone)
    assert (table.game, len(table.people), table.computers) == (None, 2, {"plum": "sharp"})
