"""The case file's opening, the sounds, and what a solo game does without a tap."""

import pytest
from playwright.sync_api import expect

from tests.support.table_browser import sit_down
from tests.support.table_games import asking, scripted
from tests.support.taps import tap, tick

# The pitch of each tone or rustle that is made.
LISTEN = """
  window.heard = [];
  for (const name of ["OscillatorNode", "BiquadFilterNode"]) {
    window[name] = new Proxy(window[name], {
      construct: (Made, [audio, options]) => (heard.push(options.frequency), new Made(audio, options)),
    });
  }
"""
TURNED = "#unveiling .flip-card.turned"


@pytest.fixture(autouse=True)
def listening(phone):
    phone.add_init_script(LISTEN)


def accuse(phone, *cards):
    """The phone's clock then stands still, but for the test's turning it."""
    tap(phone, "[data-tray=accusation]")
    for card in cards:
        tick(phone, f".accusation [value={card}]")
    tap(phone, "[data-confirm]")
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 60)
    tap(phone, "#sure [value=accuse]")
    expect(phone.locator("#unveiling[open]")).to_be_visible()


def test_a_wrong_accusation_opens_card_by_card_and_sounds_alike_however_many_were_right(phone, server):
    heard = []
    for cards in (("plum", "rope", "garage"), ("green", "dagger", "garage")):
        sit_down(phone, server, scripted(6))
        accuse(phone, *cards)
        heard.append([])
        for count in (0, 1, 2, 3):
            expect(phone.locator(TURNED)).to_have_count(count)
            expect(phone.locator("#unveiling .stamp")).to_be_hidden()
            phone.clock.run_for(1000)
            heard[-1].append(phone.evaluate("heard.splice(0)"))
        expect(phone.locator("#unveiling .stamp")).to_have_text("Wrong")
        phone.clock.resume()
    assert heard[0] == heard[1] and all(heard[0])


@pytest.mark.usefixtures("moving")
def test_a_tap_skips_the_opening_of_the_case_file_and_a_reload_does_not_play_it_again(phone, server):
    sit_down(phone, server, scripted(6))
    accuse(phone, "plum", "rope", "study")
    expect(phone.locator(TURNED)).to_have_count(0)
    expect(phone).to_have_title("You accuse · Casefile")
    phone.clock.run_for(600)
    phone.locator("#unveiling button").click()
    expect(phone.locator("#unveiling")).to_be_hidden()
    phone.reload()
    expect(phone.locator("#unveiling")).to_have_class("unveiling done")
    expect(phone.locator(".verdict")).to_contain_text("Solved in 1 turn.")


def test_muted_stays_muted_and_a_card_puts_itself_away_with_its_question_still_to_be_read(phone, server):
    sit_down(phone, server, scripted(6, *asking("mustard", "rope", "study")[:3]))
    tap(phone, "#open-menu")
    tap(phone, "#sound")
    phone.reload()
    expect(phone.locator("#sound")).to_have_attribute("aria-checked", "false")
    for card in ("mustard", "rope"):
        tick(phone, f".question [value={card}]")
    tap(phone, "[value=ask]")
    expect(phone.locator(".spotlight")).to_contain_text("Hugo shows you Mustard.")
    phone.clock.run_for(2700)
    expect(phone.locator(".spotlight")).to_have_count(0)
    expect(phone.locator(".exchange").first).to_contain_text("Mustard · Rope · Study Hugo shows you Mustard.")
    assert phone.evaluate("heard") == []
