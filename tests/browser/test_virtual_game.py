"""One person against computers, on a small phone."""

import json
from dataclasses import replace
from itertools import cycle

import pytest
from playwright.sync_api import expect

from assistant.engine import Deal, Setup, replay
from assistant.language import LANGUAGES
from tests.support.browser import assert_accessible, choose_language, one_instant
from tests.support.deck import CARDS
from tests.support.going import begun
from tests.support.pad import press
from tests.support.table_browser import (
    Player,
    assert_fits,
    assert_nothing_spills,
    new_device,
    open_table,
    play,
    sit_down,
    stored_game,
)
from tests.support.table_games import asking, scripted, seated, then
from tests.support.taps import tap, tick

HOLD_GUARDS = """() => {
  document.body.animate = (...given) => Element.prototype.animate.apply(document.body, given).pause();
}"""
# Closed panels and folded trays are measured too. The sheet has its own test.
TINY = """() => {
  const found = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: one } = texts.currentNode, isOnBoard = one.closest(".mansion");
    if (!data.trim() || one.closest(".unseen, script") || (isOnBoard && !one.checkVisibility())) continue;
    const size = parseFloat(getComputedStyle(one).fontSize) * (isOnBoard ? one.getScreenCTM().d : 1);
    if (size < (isOnBoard ? 12 : 14)) found.push(`${size.toFixed(1)} px: ${data.trim().slice(0, 30)}`);
  }
  return found;
}"""
# The same screen in the language of the cookie, for a fraction of what loading its scripts again costs.
REDRAW = """async () => {
  const page = new DOMParser().parseFromString(await (await fetch(location)).text(), "text/html");
  document.querySelectorAll("dialog[open]").forEach((panel) => panel.close());
  Idiomorph.morph(document.body, [...page.body.childNodes], { morphStyle: "innerHTML", callbacks: {
    beforeAttributeUpdated: () => true, beforeNodeMorphed: () => true } });
  htmx.process(document.body);
  return (document.documentElement.lang = page.documentElement.lang);
}"""
CUT_SHORT = "names => names.filter(name => name.scrollWidth > name.clientWidth).map(name => name.textContent)"


def start_two_player_game(phone, look_at_the_form=lambda: None):
    phone.goto("/play?suspect=scarlett&level1=casual&level2=&level3=")
    look_at_the_form()
    tap(phone, ".launch .primary")
    expect(phone.locator("#opening")).to_be_visible()


def double_tap(phone, selector, until):
    """The second tap comes once `until` is in place. The guard is held up, since the machine may be slow."""
    tap(phone, selector, trial=True)
    box = phone.locator(selector).bounding_box()
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    phone.evaluate(HOLD_GUARDS)
    with one_instant(phone):
        phone.touchscreen.tap(*point)
        expect(phone.locator(until)).to_be_visible()
        phone.touchscreen.tap(*point)
    phone.evaluate("delete document.body.animate; document.body.getAnimations().forEach(a => a.finish())")


@pytest.mark.usefixtures("moving")
def test_a_whole_game_of_four_with_bonus_cards_and_then_its_replay_and_another(phone, server):
    phone.goto("/")
    tap(phone.get_by_role("button", name="Play now"))
    expect(phone.locator("#opening .playing-card")).to_have_count(4)
    assert_accessible(phone)
    tap(phone.get_by_role("button", name="Roll for first turn"))
    expect(phone.locator(".feed .rolled_for_first .dice").first).to_be_attached()

    play([player := Player(phone, server, questions=1, wants={"roll", "walk", "draw", "continue"})])
    assert player.has_played_enough
    game = stored_game(server, phone)
    assert (len(game["suspects"]), game["bonus_cards"]) == (4, True)
    assert game["moves"][-1] == " ".join(["accuse", *game["case_file"]])
    expect(phone.locator(".case-file .flip-card.turned")).to_have_count(3)
    expect(phone.locator(".closing .playing-card:not(.face-down)")).to_have_count(21)
    assert_accessible(phone)
    tap(phone.get_by_role("button", name="Looking back"))
    expect(phone.locator("#sheet-panel")).to_contain_text("When could you know?")
    phone.keyboard.press("Escape")

    tap(phone.get_by_role("link", name="Replay"))
    tap(phone.get_by_label("One step on"))
    expect(phone.locator("#position")).to_contain_text("1 /")
    tap(phone.get_by_label("As Detective saw it"))
    expect(phone.get_by_label("As Detective saw it")).to_have_attribute("aria-pressed", "true")
    phone.get_by_label("Position in the game").press("End")
    expect(phone.locator(".feed .accused").last).to_contain_text("right!")
    assert_fits(phone)
    assert_accessible(phone)

    tap(phone.get_by_role("link", name="Back"))
    tap(phone.get_by_role("button", name="Play again"))
    expect(phone.locator("#opening")).to_be_visible()


def test_an_opening_six_seats_and_an_ending_fit_in_danish_in_the_dark(phones, server):
    phone = phones(language="da", color_scheme="dark")
    start_two_player_game(phone)
    expect(phone.locator("#opening .playing-card")).to_have_count(7)
    assert phone.locator(".held-card > span").evaluate_all(CUT_SHORT) == []
    expect(phone.locator(".mansion .star")).to_have_count(0)
    assert len(stored_game(server, phone)["face_down"]) == 4
    sit_down(phone, server, scripted(6))
    expect(phone.locator(".seats .name")).to_have_count(6)
    assert phone.locator(".seats .name, .held-card > span").evaluate_all(CUT_SHORT) == []
    long_name = "Wilhelmina " * 4
    phone.locator(".held-card > span").first.evaluate("(name, text) => name.textContent = text", long_name)
    assert phone.locator(".held-card > span").evaluate_all(CUT_SHORT) == [long_name]
    sit_down(phone, server, scripted(2, "accuse plum rope study"))
    expect(phone.locator(".verdict h2")).to_contain_text("opklarede sagen")
    assert_accessible(phone)


def test_an_accusation_that_is_unfinished_or_cancelled_costs_nothing(phone, server):
    sit_down(phone, server, scripted(6))
    moves = stored_game(server, phone)["moves"]
    tap(phone, "[data-tray=accusation]")
    tick(phone, ".accusation [value=plum]")
    assert_fits(phone)
    assert_accessible(phone)
    tap(phone, "[data-confirm]")
    expect(phone.locator("#sure")).to_be_hidden()
    for card in ("rope", "garage"):
        tick(phone, f".accusation [value={card}]")
    tap(phone, "[data-confirm]")
    expect(phone.locator("#sure")).to_contain_text("Plum · Rope · Garage")
    tap(phone.get_by_role("button", name="Not yet"))
    phone.press(".accusation [value=rope]", "Enter")
    tap(phone.get_by_role("button", name="Not yet"))
    phone.press(".accusation [value=rope]", "Escape")
    expect(phone.locator(".accusation")).to_be_hidden()
    tap(phone, "[data-tray=accusation]")
    tap(phone.get_by_role("button", name="Cancel"))
    assert stored_game(server, phone)["moves"] == moves
    tap(phone.get_by_role("button", name="Roll"))
    expect(phone.locator("#status")).to_have_text("Where to?")


@pytest.mark.usefixtures("moving")
def test_a_question_survives_a_look_at_the_sheet_and_the_card_shown_turns_over(phone, server):
    sit_down(phone, server, scripted(6, "roll", "dice 6 6"))
    tap(phone, "[data-spot=study]", touch=True)
    for tile in phone.locator(".question .tile").first, phone.locator("#here .tile"):
        expect(tile).to_be_in_viewport(ratio=1)
    tap(phone, "[data-peek]")
    expect(phone.locator(".question .tile:visible")).to_have_count(1)
    tap(phone, "[data-peek]")
    tick(phone, ".tray [value=mustard]")
    tap(phone, "#toggle-side")
    expect(phone.locator("#sheet .tile[data-about=mustard]")).to_be_visible()
    assert_accessible(phone)
    tap(phone, "#toggle-side")
    expect(phone.locator(".tray [value=mustard]")).to_be_checked()
    tick(phone, ".tray [value=rope]")
    tap(phone, "[value=ask]")
    expect(phone.locator(".spotlight .flip-card.turned")).to_contain_text("Mustard")
    assert_accessible(phone)
    tap(phone, "#toggle-side")
    expect(phone.locator("#sheet .tile[data-about=mustard]")).to_contain_class("placed")


@pytest.mark.usefixtures("moving")
def test_a_double_tap_never_lands_on_the_button_that_takes_the_first_ones_place(phone, server):
    sit_down(phone, server, scripted(6))
    tap(phone, "[data-tray=accusation]")
    double_tap(phone, ".accusation [data-tray]", until="[value=roll]")
    expect(phone.locator(".accusation")).to_be_hidden()
    double_tap(phone, "[value=roll]", until=".going")
    expect(phone.locator(".going")).to_be_visible()
    assert stored_game(server, phone)["moves"][-2] == "roll"


def test_advice_marks_the_way_and_fills_in_the_question_which_survives_a_reload(phone, server):
    sit_down(phone, server, scripted(6, "roll", "dice 6 6"))
    tap(phone, "#tips")
    tap(phone.locator("#what-to-ask label").nth(1))
    advice = phone.locator("[data-ask]:visible").first
    suspect, weapon, room = json.loads(advice.get_attribute("data-ask"))
    assert room == phone.get_attribute("[name=advised]:checked", "value")
    tap(advice)
    expect(phone.locator(f".mansion [data-room={room}] .bulb")).to_be_visible()
    tap(phone, "#list-ways")
    expect(phone.locator(".way.advised")).to_have_attribute("data-room", room)
    tap(phone, ".way.advised")
    expect(phone.locator(f".question [value={suspect}]")).to_be_checked()
    expect(phone.locator(f".question [value={weapon}]")).to_be_checked()
    other = "wrench" if weapon == "rope" else "rope"
    tick(phone, f".question [value={other}]")
    phone.reload()
    tap(phone, "[value=ask]")
    expect(phone.locator(".spotlight")).to_be_visible()
    assert f"ask {suspect} {other} {room}" in stored_game(server, phone)["moves"]
    assert phone.evaluate("Object.keys(sessionStorage).filter(key => key.includes('question'))") == []


@pytest.mark.parametrize(
    "hand",
    [
        "mustard peacock courtyard study living_room bedroom bathroom",
        "scarlett peacock study dining_room living_room bedroom bathroom",
    ],
)
def test_the_longest_danish_names_fit_in_a_hand_of_seven(phones, server, hand):
    phone, mine = phones(language="da"), tuple(hand.split())
    setup, guilty = Setup(("scarlett", "mustard"), False), ("plum", "rope", "garage")
    rest = tuple(card for card in CARDS if card not in mine + guilty)
    game = replay(setup, Deal(guilty, (mine, rest[:7]), (), rest[7:]), ())
    sit_down(phone, server, then(game, "dice 6 6", "dice 1 1"))
    expect(phone.locator("#open-hand")).to_contain_text("Arbejdsværelse")
    assert phone.locator(".held-card > span").evaluate_all(CUT_SHORT) == []
    assert_fits(phone)


def test_no_text_is_under_14_px_nor_under_12_on_the_board(phone, server):
    owner, tiny = new_device(phone, server), set()
    others = cycle(code for code in LANGUAGES if code != "de")

    def look(*taps, check=assert_nothing_spills):
        # German has the longest words, and the other languages take turns.
        for language in ("de", next(others)):
            choose_language(phone, language)
            assert phone.evaluate(REDRAW) == language
            press(phone, *taps)
            tiny.update(phone.evaluate(TINY))
            check(phone)

    def sit(game):
        open_table(phone, server, seated(game, owner, *["casual"] * (len(game.setup.suspects) - 1)))

    assert phone.goto("/tables/new").ok
    look()
    open_table(phone, server, replace(seated(scripted(4), owner, "bo", "casual", "master"), game=None))
    look()
    start_two_player_game(phone, look)
    look()
    sit(begun("classic", "roll", "dice 6 6", seats=6))
    look("#list-ways", check=assert_fits)
    sit(scripted(2))
    look("[data-tray=accusation]", check=assert_fits)
    rounds = (*asking("peacock", "rope", "study"), "show peacock", *asking("green", "dagger", "study"))
    sit(game := scripted(3, *rounds))
    look()
    sit(then(game, "show green", *asking("plum", "rope", "study"), "roll", "dice 6 6", "walk bedroom"))
    expect(phone.locator("#round")).to_be_visible()
    look(check=assert_fits)
    look("#tips", "#hunches summary")
    sit(scripted(6, "accuse plum rope study"))
    look()
    # The last redraw may begin the unveiling again, at any moment.
    phone.goto(phone.get_attribute("#launch a", "href"))
    look()
    assert not tiny


def test_a_tab_that_is_out_of_date_is_told_so_and_catches_up(phone, server):
    sit_down(phone, server, scripted(6, *asking("plum", "rope", "study")[:2]))
    phone.route("**/state*", lambda route: route.fulfill(status=204))
    other = phone.context.new_page()
    other.goto(phone.url)
    tap(other, "[data-spot=garage]")
    expect(other.locator("#status")).to_have_text("Ask a question")
    tap(phone, "[data-spot=kitchen]")
    expect(phone.locator("#toast")).to_contain_text("The game has moved on")
    expect(phone.locator("#here")).to_contain_text("Garage")
