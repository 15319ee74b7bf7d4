"""The first game's question, by the screen."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.table_browser import assert_nothing_spills
from tests.support.taps import tap


def test_one_tap_chooses_the_coach_and_neither_play_now_nor_a_notebook_asks_again(phones):
    phone = phones(has_chosen=False)
    phone.goto("/")
    tap(phone.get_by_role("button", name="Play now"))
    expect(phone.locator("#toggle-side")).to_be_hidden()
    assert_accessible(phone)
    assert_nothing_spills(phone)
    tap(phone.get_by_role("button", name="I'll work it out"))
    expect(phone.locator("#opening")).to_contain_text("and you hold")

    phone.goto("/")
    tap(phone.get_by_role("button", name="Play now"))
    expect(phone.locator("#opening")).to_contain_text("and you hold")
    phone.goto("/notebooks/new")
    for control in ("#count-6", "#hand-plum", "#hand-rope", "#hand-study", "#submit"):
        tap(phone, control)
    expect(phone.locator("#sheet")).to_have_attribute("data-help", "coach")
