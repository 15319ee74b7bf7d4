from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.pad import Thumb
from tests.support.taps import tap

RINGED = "all => all.filter(one => getComputedStyle(one).animationName === 'beckon')"


def test_the_example_walks_through_a_turn_by_what_is_ringed(phone):
    phone.goto("/")
    tap(phone, "#example")
    thumb, step = Thumb(phone), phone.locator("#tour p:visible")

    def tap_the_ringed():
        buttons = phone.locator("button")
        first = buttons.evaluate_all(f"all => all.indexOf(({RINGED})(all)[0])")
        assert first >= 0
        tap(buttons.nth(first), touch=True)

    expect(step).to_contain_text("1/4 Try a turn. You ask about Plum, the lead pipe and the bathroom.")
    assert_accessible(phone)
    thumb.tap('[data-open="menu"]')
    phone.keyboard.press("Escape")
    thumb.cards("white")
    for _ in range(3):
        tap_the_ringed()
    expect(step).to_contain_text("2/4")
    tap_the_ringed()
    expect(step).to_contain_text("3/4 No one asked about Green")
    expect(phone.locator("#solved")).to_contain_text("Green, Lead pipe, Bathroom")
    tap_the_ringed()
    expect(phone.locator("#sheet-panel .reasons")).to_contain_text("Ida")
    thumb.tap("#sheet-panel [data-close]")
    phone.reload()
    expect(step).to_contain_text("4/4")
    thumb.tap("#undo")
    expect(phone.locator("#solved")).to_have_count(0)
    expect(phone.locator("#tour")).to_be_hidden()
