"""Pasting a deck, and correcting how it was read."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, one_instant
from tests.support.setup import settled
from tests.support.taps import let_time_pass, tap

LONG = "Bartholomæus" * 4
TEXT = f"Wer\n{LONG}\nAnn Bo\n\nWomit\nAxt\n<i>Gift</i>\n\nWo\nBad\nHof\n\nDanke!"


def test_a_reading_is_corrected_by_taps_which_survive_a_double_tap_and_a_reload(phone):
    cards = phone.locator("#result .card")
    phone.goto("/decks/new")
    tap(phone, "#way-paste")
    settled(phone)
    phone.fill("#lists", TEXT)
    expect(phone.locator("#status.unsure")).to_have_text("Check 2 guesses before you save.")
    agree = phone.get_by_role("button", name="That is right")
    agree.scroll_into_view_if_needed()
    box = agree.bounding_box()
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    let_time_pass(phone)
    with one_instant(phone):
        phone.touchscreen.tap(*point)
        expect(phone.locator("#doubt")).to_contain_text("“<i>Gift</i>” doesn't look like a card's name.")
        phone.touchscreen.tap(*point)
    expect(phone.locator("#fixes input")).to_have_count(1)
    tap(phone.get_by_role("button", name="That is right"))
    expect(phone.locator("#status.ready")).to_have_text("The deck has 6 cards.")
    tap(phone.get_by_label("Ann Bo"))
    expect(phone.locator("#corrections")).to_be_visible()
    assert_accessible(phone)
    tap(phone.get_by_role("button", name="Split into “Ann” and “Bo”"))
    expect(cards).to_have_count(7)
    tap(phone.get_by_label("Hof"))
    tap(phone.get_by_role("button", name="Leave it out"))
    expect(phone.locator("#result .out")).to_have_text(["Hof", "Danke!"])
    tap(phone, "#undo-fix")
    expect(cards).to_have_count(7)
    phone.reload()
    expect(cards).to_have_text([LONG, "Ann", "Bo", "Axt", "<i>Gift</i>", "Bad", "Hof"])
    tap(phone, "#submit")
    expect(phone.locator("[name=hand]")).to_have_count(7)
