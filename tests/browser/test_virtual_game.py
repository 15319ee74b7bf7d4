"""One person against computers, on a small phone."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.table_browser import Player, assert_fits, play, put_game, stored_game
from tests.support.table_games import asking, scripted


def start_two_player_game(phone):
    phone.goto("/play")
    for opponent in ("level2", "level3"):
        phone.check(f'[name={opponent}][value=""]')
    phone.click(".launch .primary")
    expect(phone.locator("#opening")).to_be_visible()


def scripted_solo(phone, server, game):
    """The computers' suspects are drawn by lot, so only a full table has the same ones every time."""
    phone.goto("/play")
    for opponent in ("level4", "level5"):
        phone.check(f"[name={opponent}][value=casual]")
    phone.click(".launch .primary")
    phone.wait_for_url("**/tables/*")
    put_game(server, phone, game)
    phone.reload()


def test_a_whole_game_of_four_with_bonus_cards_and_then_its_replay_and_another(phone, server):
    phone.goto("/")
    phone.get_by_role("button", name="Play now").click()
    expect(phone.locator("#opening .playing-card")).to_have_count(4)
    assert_accessible(phone)
    phone.get_by_role("button", name="Roll for first turn").click()
    expect(phone.locator(".feed .rolled_for_first .dice").first).to_be_attached()

    play([Player(phone, server)])
    game = stored_game(server, phone)
    assert (len(game["suspects"]), game["bonus_cards"]) == (4, True)
    assert game["moves"][-1] == " ".join(["accuse", *game["case_file"]])
    expect(phone.locator(".case-file .flip-card.turned")).to_have_count(3)
    expect(phone.locator(".closing .playing-card:not(.face-down)")).to_have_count(21)
    assert_accessible(phone)

    phone.get_by_role("link", name="Replay").click()
    phone.get_by_label("One step on").click()
    expect(phone.locator("#position")).to_contain_text("1 /")
    phone.get_by_label("As Scarlett saw it").click()
    expect(phone.get_by_label("As Scarlett saw it")).to_have_attribute("aria-pressed", "true")
    phone.get_by_label("Position in the game").press("End")
    expect(phone.locator(".feed .accused").last).to_contain_text("right!")
    assert_fits(phone)
    assert_accessible(phone)

    phone.get_by_role("link", name="Back").click()
    phone.get_by_role("button", name="Play again").click()
    expect(phone.locator("#opening")).to_be_visible()


def test_a_whole_game_of_two_in_danish_in_the_dark_with_reduced_motion(phones, server):
    phone = phones(locale="da-DK", color_scheme="dark", reduced_motion="reduce")
    start_two_player_game(phone)
    expect(phone.locator("#opening .playing-card")).to_have_count(7)
    play([Player(phone, server)])
    expect(phone.locator(".verdict h2")).to_contain_text("opklarede sagen")
    assert len(stored_game(server, phone)["face_down"]) == 4
    assert_accessible(phone)


def test_g2_g3_an_accusation_that_is_unfinished_or_cancelled_costs_nothing(phone, server):
    scripted_solo(phone, server, scripted(6))
    moves = stored_game(server, phone)["moves"]
    phone.click("[data-tray=accusation]")
    phone.check(".accusation [value=plum]")
    assert_fits(phone)
    assert_accessible(phone)
    phone.click("[data-confirm]")
    expect(phone.locator("#sure")).to_be_hidden()
    for card in ("rope", "garage"):
        phone.check(f".accusation [value={card}]")
    phone.click("[data-confirm]")
    expect(phone.locator("#sure")).to_contain_text("Plum · Rope · Garage")
    phone.get_by_role("button", name="Not yet").click()
    phone.get_by_role("button", name="Cancel").click()
    assert stored_game(server, phone)["moves"] == moves
    phone.get_by_role("button", name="Roll").click()
    expect(phone.locator("#status")).to_have_text("Where to?")


def test_a_square_is_chosen_on_the_board_and_the_token_walks_there(phone, server):
    scripted_solo(phone, server, scripted(6, "roll", "dice 6 6", bonus_cards=True))
    assert_fits(phone)
    assert_accessible(phone)
    phone.tap("[data-spot=i14]")
    expect(phone.locator(".picked")).to_have_attribute("data-spot", "i14")
    phone.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.walks = [];
      Element.prototype.animate = function (frames, timing) {
        if (this.dataset.token) walks.push([this.dataset.token, frames.length > 4]);
        return animate.call(this, frames, timing);
      };
    }""")
    phone.get_by_role("button", name="Stop here").click()
    expect(phone.locator("[data-token=scarlett]")).to_have_attribute("data-at", "i14")
    assert phone.evaluate("walks") == [["scarlett", True]]


def test_a_question_survives_a_look_at_the_sheet_and_the_card_shown_turns_over(phone, server):
    scripted_solo(phone, server, scripted(6, "roll", "dice 6 6"))
    phone.tap("[data-spot=study]")
    phone.check(".tray [value=mustard]")
    phone.click("#toggle-side")
    expect(phone.locator("#sheet tr[data-card=mustard]")).to_be_visible()
    assert_accessible(phone)
    phone.click("#toggle-side")
    expect(phone.locator(".tray [value=mustard]")).to_be_checked()
    phone.check(".tray [value=rope]")
    assert_accessible(phone)
    phone.click("[value=ask]")
    expect(phone.locator(".spotlight .flip-card.turned")).to_contain_text("Mustard")
    assert_accessible(phone)
    phone.click("#toggle-side")
    expect(phone.locator("#sheet tr[data-card=mustard]")).to_have_class("cleared")


def test_g8_a_tab_that_is_out_of_date_is_told_so_and_catches_up(phone, server):
    scripted_solo(phone, server, scripted(6, *asking("plum", "rope", "study")[:2]))
    phone.route("**/state*", lambda route: route.fulfill(status=204))
    other = phone.context.new_page()
    other.goto(phone.url)
    other.click("[data-goes-to=garage]")
    expect(other.locator("#status")).to_have_text("Ask a question")
    phone.click("[data-goes-to=kitchen]")
    expect(phone.locator("#toast")).to_contain_text("The game has moved on")
    expect(phone.locator(".chip.fixed")).to_contain_text("Garage")
