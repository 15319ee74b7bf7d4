"""The board as the control."""

import pytest
from playwright.sync_api import expect

from assistant.engine import Phase, apply, legal_moves
from tests.support.browser import assert_accessible
from tests.support.going import begun
from tests.support.table_browser import GRACE_MS, assert_fits, sit_down, stored_game
from tests.support.table_games import scripted
from tests.support.taps import let_time_pass, tap

COUNT_FRAMES = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, timing) {
    if (this.dataset.token === "scarlett") window.frames_walked = frames.length;
    return animate.call(this, frames, timing);
  };
}"""


def scarlett(phone):
    return phone.locator("[data-token=scarlett]")


@pytest.mark.usefixtures("moving")
def test_classic_turns_are_played_by_tapping_rooms_and_by_keyboard(phone, server):
    def rolled(dice):
        sit_down(phone, server, begun("classic", "roll", f"dice {dice}", seats=6))

    rolled("4 4")
    expect(phone.locator(".lit")).to_have_attribute("data-spot", "lounge")
    expect(phone.locator(".tag[data-room=hall] .left")).to_have_text("+4")
    assert_fits(phone)

    # A slip of the thumb is cancelled, and a square waits however long it takes.
    moves = stored_game(server, phone)["moves"]
    # However slow the machine is, the time to cancel must not run out by itself.
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 60)
    tap(phone, "[data-spot=kitchen]", touch=True)
    expect(phone.locator(".stop")).to_contain_text("Towards the kitchen. Steps left: 15.")
    tap(phone, "#cancel-stop", touch=True)
    let_time_pass(phone, GRACE_MS)
    tap(phone, "[data-spot=h17]", touch=True)
    let_time_pass(phone, GRACE_MS)
    phone.clock.resume()
    expect(phone.locator(".route")).to_be_visible()
    assert_accessible(phone)
    assert stored_game(server, phone)["moves"] == moves

    phone.evaluate(COUNT_FRAMES)
    tap(phone, "[data-spot=hall]", touch=True)
    let_time_pass(phone, GRACE_MS)
    expect(scarlett(phone)).to_have_attribute("data-at", "i18")
    # The start, and then the top and the end of a hop for each step.
    assert phone.evaluate("frames_walked") == 1 + 2 * 8

    rolled("4 4")
    tap(phone, "[data-spot=lounge]", touch=True)
    expect(phone.locator("#here")).to_contain_text("Lounge")

    rolled("3 4")
    for key in ("ArrowUp", "Escape", "Enter", "Tab"):
        phone.keyboard.press(key)
    expect(phone.locator(".way:focus")).to_contain_text("Lounge 1 step short")
    assert_fits(phone)
    assert_accessible(phone)
    phone.keyboard.press("Enter")
    expect(scarlett(phone)).to_have_attribute("data-at", "g19")

    rolled("1 1")
    for key in ("ArrowUp", "ArrowRight", "Enter"):
        phone.keyboard.press(key)
    expect(scarlett(phone)).to_have_attribute("data-at", "i24")


def test_a_passage_to_a_room_with_a_long_name_fits_and_is_taken_by_a_tap_on_that_room(phone, server):
    game = begun("classic", "roll", "dice 4 4", "walk lounge", seats=6, names=(("conservatory", "W" * 20),))
    while (game.state.turn.seat, game.state.phase) != (0, Phase.START):
        game = apply(game, legal_moves(game)[0])
    sit_down(phone, server, game)
    assert_fits(phone)
    tap(phone, "[data-spot=conservatory]", touch=True)
    expect(scarlett(phone)).to_have_attribute("data-at", "conservatory")


def test_a_roll_with_no_alternative_and_the_draw_on_a_chosen_star_need_no_tap(phone, server):
    everyone_steps_out = ("roll", "dice 1 1", "walk k6") * 6
    sit_down(phone, server, scripted(6, *everyone_steps_out, bonus_cards=True))
    expect(phone.locator("#status")).to_have_text("Where to?")
    tap(phone, "[data-spot=m6]", touch=True)
    let_time_pass(phone, GRACE_MS)
    expect(phone.locator(".feed .drew").first).to_be_attached()
