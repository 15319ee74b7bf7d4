"""The rules page on a phone, and the artwork's motion, tried on that page's board and dice."""

import pytest
from playwright.sync_api import expect

from assistant.engine import DEFAULT_VARIANT
from assistant.web.art.plan import plan_of
from tests.support.browser import assert_accessible
from tests.support.taps import tap

BOARD = DEFAULT_VARIANT.board

# Runs a call with the art's modules at hand, and gives the keyframes of each animation that it began.
RUN = """async () => {
  const load = (name) => import(`/static/js/art/${name}.js`);
  const modules = await Promise.all(["tokens", "motion"].map(load));
  const { walk, jump, roll, turnOver } = Object.assign({}, ...modules);
  const [board, dice] = [".mansion", ".dice"].map((part) => document.querySelector(part));
  const [begun, animate] = [[], Element.prototype.animate];
  Element.prototype.animate = function (frames, timing) {
    begun.push(frames);
    return animate.call(this, frames, timing);
  };
  CALLS;
  Element.prototype.animate = animate;
  return begun;
}"""
# The cell of a room or square that the middle of a token is drawn over.
CELL_UNDER = """(token) => {
  const { e, f } = new DOMMatrix(getComputedStyle(token).transform);
  return [e, f].map((length) => Math.floor(length / token.ownerSVGElement.dataset.cell));
}"""


def run(page, calls):
    return page.evaluate(RUN.replace("CALLS", calls))


def cell_under(page, card):
    return tuple(page.locator(f"#mansion-{card}").evaluate(CELL_UNDER))


def faces(page):
    return page.locator(".die").evaluate_all("(dice) => dice.map((die) => die.dataset.value)")


def test_the_way_back_stays_under_the_thumb_through_a_change_of_language(phones, server):
    phone = phones(color_scheme="dark")
    phone.goto("/rules", referer=f"{server.url}/tables/abc")
    tap(phone.get_by_role("button", name="Menu"), touch=True)
    tap(phone.get_by_role("button", name="Dansk"), touch=True)
    back = phone.get_by_role("link", name="Tilbage til spillet")
    expect(back).to_be_in_viewport()
    expect(back).to_have_attribute("href", "/tables/abc")
    assert_accessible(phone)


def test_a_tap_on_a_lit_place_reaches_it_through_names_stars_and_tokens(phone):
    phone.goto("/rules")
    for spot in ("kitchen", "centre", "m6"):
        phone.locator(f'[data-spot="{spot}"]').tap(trial=True, timeout=5000)
    assert (
        phone.locator("#mansion-green").evaluate("(token) => getComputedStyle(token).pointerEvents") == "none"
    )


@pytest.mark.usefixtures("moving")
def test_tokens_walk_square_by_square_and_jump_and_dice_roll(phone):
    phone.goto("/rules")
    rolled = faces(phone)
    path = BOARD.path("garage", "courtyard")
    [frames] = run(phone, f"await walk(board, 'green', {list(path)}, 10)")
    stops = [frame["transform"].partition(" scale")[0] for frame in frames[::2]]
    middles = [plan_of(BOARD).square(spot).middle for spot in path[1:-1]]
    assert stops[2:-2] == [f"translate({x:g}px, {y:g}px)" for x, y in middles]
    assert cell_under(phone, "green") in BOARD.areas["courtyard"]

    assert len(run(phone, "await jump(board, 'rope', 'courtyard', 10); await roll(dice, 10)")) > 2
    assert cell_under(phone, "rope") in BOARD.areas["courtyard"]
    assert cell_under(phone, "rope") != cell_under(phone, "green")
    assert faces(phone) == rolled


def test_with_reduced_motion_everything_arrives_without_moving(phone):
    phone.goto("/rules")
    rolled = faces(phone)
    calls = """const card = document.querySelector(".rules-cards");
        await Promise.all([walk(board, "plum", ["l7", "m7", "m6"]), roll(dice), turnOver(card)])"""
    assert run(phone, calls) == []
    assert cell_under(phone, "plum") == BOARD.squares["m6"]
    assert faces(phone) == rolled
    expect(phone.locator(".turned")).to_have_count(1)
