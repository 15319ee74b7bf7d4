"""From the answer on the screen to the next game."""

from playwright.sync_api import expect

from assistant.record import Accusation
from tests.support.advice import asks, four
from tests.support.browser import assert_accessible
from tests.support.notebooks import open_notebook
from tests.support.pad import Thumb
from tests.support.taps import let_time_pass

ANSWER = ("plum", "rope", "kitchen")
SOLVED = four(asks(0, " ".join(ANSWER), passed=[1, 2, 3]))
ASKING = '#who :is(.asker, [aria-pressed="true"], :enabled)'


def test_two_taps_end_the_game_also_with_no_connection_and_a_slow_double_tap_does_not(phone, server):
    stored, thumb = open_notebook(phone, server, SOLVED), Thumb(phone)
    box = phone.locator("#accuse").bounding_box()
    for _ in range(2):
        let_time_pass(phone)
        phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 3)
    expect(phone.locator("#check")).to_be_visible()
    phone.keyboard.press("Escape")
    assert stored() == SOLVED

    phone.context.set_offline(True)
    thumb.tap("#accuse")
    thumb.tap('#accusing [data-value="true"]')
    expect(phone.locator(f"{ASKING}, #accuse:visible")).to_have_count(0)
    phone.context.set_offline(False)
    expect(phone.locator("#unveiling[open] .flip-card")).to_have_count(3)
    let_time_pass(phone)
    expect(phone.locator("#ending .figures dd")).to_have_text(["1", "1"])
    assert_accessible(phone)
    assert stored().log[1:] == (Accusation(0, ANSWER, True),)

    thumb.tap("#sheet-panel [data-close]")
    expect(phone.locator(ASKING)).to_have_count(0)
    thumb.tap("#next-game")
    phone.wait_for_url("**again=*")
