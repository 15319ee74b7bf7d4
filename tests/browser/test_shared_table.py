"""Friends at one table: on their own phones, on one that is passed round, and in teams."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, put_down
from tests.support.table_browser import (
    ANNA,
    BO,
    CLEO,
    Player,
    deal_cards,
    play,
    polled,
    reopen_with,
    sit_together,
    stored_game,
)
from tests.support.table_games import asking, scripted
from tests.support.taps import tap, tick

# Whether a tap would miss the cover's main button, at each of these milliseconds after it appears.
VEILED_AT = """(times) => {
  document.body.getAnimations().forEach((guard) => guard.finish());
  const form = document.querySelector(".uncovering");
  const parent = form.parentNode;
  form.remove();
  parent.append(form);
  const [veil] = form.getAnimations({ subtree: true });
  const { x, y, width, height } = form.querySelector(".primary").getBoundingClientRect();
  return times.map((time) => {
    veil.currentTime = time;
    return !document.elementFromPoint(x + width / 2, y + height / 2).closest("button");
  });
}"""
# Leave reaches the server, but the home page is slow to come, so that a poll gets there first.
SLOW_LEAVING = """() => addEventListener("submit", async (event) => {
  event.preventDefault();
  event.target.closest("dialog").close();
  await fetch(event.target.action, { method: "POST" });
  document.getElementById("link").addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    window.polled ||= xhr.status !== 204;
  });
})"""


def open_table(phone, name):
    phone.goto("/tables/new")
    phone.fill("[name=name]", name)
    tap(phone.get_by_role("button", name="Open a table"))
    return phone.inner_text("#code")


def enter_code(phone, code):
    phone.goto("/join")
    phone.fill("[name=code]", code.lower())
    tap(phone.get_by_role("button", name="Join"))


def join(phone, code, name, suspect):
    enter_code(phone, code)
    phone.fill("[name=name]", name)
    tick(phone, f"[value={suspect}]")
    tap(phone.get_by_role("button", name="Join"))
    expect(phone.locator("#lobby")).to_contain_text(name)


def deal(host, *names):
    for name in names:
        expect(polled(host).locator(".seat-list")).to_contain_text(name)
    deal_cards(host)
    expect(host.locator("#lobby")).to_have_count(0)


def hand(phone):
    return phone.locator("#open-hand").inner_text()


def test_three_phones_and_a_computer_play_through_a_restart_and_a_rejoin_to_the_end(phones, server):
    anna, bo, cleo, new = (phones() for _ in range(4))
    code = open_table(anna, ANNA)
    join(bo, code, BO, "mustard")
    join(cleo, code, CLEO, "green")
    tap(anna.get_by_label("Add a computer as White"))
    expect(anna.locator("#computer-white")).to_contain_text("Casual")
    assert_accessible(anna)
    screen = phones(viewport={"width": 1280, "height": 720}, is_mobile=False)
    enter_code(screen, code)
    tap(screen.get_by_role("link", name="shared screen"))
    deal(anna, BO, CLEO)
    expect(polled(screen).locator(".mansion")).to_be_visible()
    expect(screen.locator(".held, .spotlight, #side")).to_have_count(0)
    assert_accessible(screen)

    # Anna has asked, and it is Bo's turn.
    reopen_with(server, scripted(4, *asking("scarlett", "rope", "study")), anna, bo, cleo)
    for phone, card in ((anna, "Scarlett"), (bo, "Mustard"), (cleo, "Green")):
        expect(phone.locator("#open-hand")).to_contain_text(card)
    hands, moves = list(map(hand, (anna, bo, cleo))), stored_game(server, anna)["moves"]
    server.kill()
    expect(polled(bo).locator("#link")).to_contain_text("No connection")
    server.start()
    expect(polled(bo).locator("#link")).to_be_empty()
    assert stored_game(server, anna)["moves"] == moves

    enter_code(new, code)
    tap(new.get_by_role("button", name=f"I am {CLEO}"))
    expect(polled(bo).locator("#alerts")).to_contain_text(f"Is it really {CLEO}?")
    tap(cleo.get_by_role("button", name="Let it in"))
    expect(polled(new).locator("#game")).to_be_attached()
    put_down(cleo)
    for phone in (anna, bo):
        tap(phone.get_by_role("button", name="That's fine"))
    assert list(map(hand, (anna, bo, new))) == hands

    play([Player(phone, server, questions=0) for phone in (anna, bo, new)])
    expect(polled(screen).locator(".case-file")).to_be_visible()
    assert len({page.text_content(".case-file") for page in (anna, bo, new, screen)}) == 1

    tap(bo.get_by_role("button", name="Play again"))
    expect(polled(anna).locator(".seat-list")).to_contain_text(CLEO)
    expect(anna.locator("#computer-white")).to_contain_text("Casual")


def test_a_passed_phone_is_covered_between_players_whatever_the_back_button_does(phones, server):
    phone = phones()
    sit_together(server, scripted(2, "roll", "dice 6 6", "walk garage"), phone, phone)
    address = phone.url

    def assert_covered_for(name):
        expect(phone.locator("#covered h2")).to_have_text(f"Pass the phone to {name}")
        expect(phone.locator(".held, .spotlight, #side, #hand")).to_have_count(0)

    assert_covered_for(ANNA)
    assert_accessible(phone)
    assert phone.evaluate(VEILED_AT, [0, 900, 1000]) == [True, True, False]
    tap(phone.get_by_role("button", name=f"I am {ANNA}"))
    expect(phone.locator("#open-hand")).to_contain_text("Scarlett")

    phone.context.set_offline(True)
    tap(phone, "#cover-up")
    assert phone.locator("#curtain").is_visible()
    assert "Scarlett" not in phone.inner_text("body")
    phone.context.set_offline(False)
    assert_covered_for(ANNA)
    tap(phone.get_by_role("button", name=f"I am {ANNA}"))
    expect(phone.locator("#open-hand")).to_be_visible()
    # A second entry in the history, so that there is an uncovered page to go back to.
    phone.goto(f"{address}?again")
    tick(phone, ".tray [value=mustard]")
    tick(phone, ".tray [value=rope]")
    tap(phone, "[value=ask]")
    assert_covered_for(BO)
    for leave in (phone.go_back, phone.go_forward, phone.reload):
        leave()
        assert_covered_for(BO)
    # A page that the browser kept alive comes back blank, and is then loaded anew.
    assert phone.evaluate("dispatchEvent(new Event('pagehide')), document.body.hidden")
    phone.evaluate("setTimeout(() => dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true})))")
    expect(phone.locator("#covered")).to_be_visible()
    assert phone.evaluate("url => fetch(url).then(reply => reply.status)", f"{address}/seats/0/sheet") == 404

    tap(phone.get_by_role("button", name=f"I am {BO}"))
    expect(phone.locator("#open-hand")).not_to_contain_text("Scarlett")
    tap(phone, '[value="show mustard"]')
    assert_covered_for(ANNA)
    tap(phone.get_by_role("button", name=f"I am {ANNA}"))
    expect(phone.locator(".spotlight")).to_contain_text(f"{BO} shows you Mustard.")


def test_two_teams_share_a_hand_each_and_either_teammate_moves(phones, server):
    anna, bo, cleo = (phones() for _ in range(3))
    code = open_table(anna, ANNA)
    enter_code(bo, code)
    tick(bo, "[value=white]")
    tap(anna, "#place-white .quiet")
    expect(polled(bo).locator(".just-taken")).to_be_visible()
    tick(bo, "[value=mustard]")
    expect(bo.locator(".just-taken")).to_be_hidden()
    tap(anna, "#place-scarlett .quiet")
    expect(anna.locator("#place-scarlett")).to_contain_text(ANNA)
    bo.fill("[name=name]", BO)
    tap(anna, "[name=teams][value=on]")
    # The update leaves Bo's half-filled form as it was.
    expect(polled(bo).locator("#sit")).to_contain_text("two teams")
    expect(bo.locator("[name=name]")).to_be_focused()
    bo.keyboard.press("Enter")
    expect(bo.locator("#place-mustard")).to_contain_text(BO)
    join(cleo, code, CLEO, "scarlett")
    expect(anna.locator("[name=bonus][value=off]")).to_have_attribute("aria-pressed", "true")
    deal(anna, CLEO, BO)
    reopen_with(server, scripted(2, "roll", "dice 6 6"), anna, bo, cleo)
    tap(cleo, "[data-spot=study]")
    expect(polled(anna).locator("#status")).to_have_text("Ask a question")
    assert hand(anna) == hand(cleo) != hand(bo)

    for card in ("plum", "rope"):
        tick(anna, f".tray [value={card}]")
    tap(anna, "[value=ask]")
    tap(cleo, '[value="look 1"]')
    expect(polled(anna).locator(".spotlight")).to_contain_text("Face-down card 2 is the kitchen.")
    expect(polled(bo).locator(".feed")).to_contain_text("Team 1 looks at face-down card 2.")


def test_an_awaited_phone_signals_and_neither_an_update_nor_lost_wifi_disturbs_it(phones, server):
    anna, bo = phones(), phones()
    bo.add_init_script("window.buzzes = 0; navigator.vibrate = () => window.buzzes++")
    sit_together(server, scripted(2, *asking("mustard", "rope", "garage")[:3]), anna, bo)
    expect(anna.locator(".tray")).to_be_visible()
    expect(bo.locator("#opening")).to_have_count(0)
    expect(bo.locator("#status")).to_have_text(f"{ANNA} to play")

    tick(anna, ".tray [value=mustard]")
    tap(anna, "#toggle-side")
    tap(anna, "[data-view=grid]")
    expect(anna.locator("#grid[aria-busy=false] tr[data-card=rope]")).to_be_visible()
    anna.evaluate("document.getElementById('sheet-scroll').scrollTo({top: 30, behavior: 'instant'})")
    anna.locator(".tray [value=rope]").focus()
    version = anna.get_attribute("#table", "data-version")
    tap(bo, "#open-players")
    tap(bo.get_by_role("button", name="Let the computer play"))
    tap(bo.get_by_role("button", name="Hand back"))
    assert_accessible(bo)
    bo.keyboard.press("Escape")
    expect(polled(anna).locator("#table")).to_have_attribute("data-version", str(int(version) + 2))
    expect(anna.locator(".tray [value=mustard]")).to_be_checked()
    expect(anna.locator(".tray [value=rope]")).to_be_focused()
    assert anna.evaluate("document.getElementById('sheet-scroll').scrollTop") == 30

    bo.context.set_offline(True)
    tap(anna, "#toggle-side")
    tick(anna, ".tray [value=rope]")
    tap(anna, "[value=ask]")
    expect(anna.locator("#status")).to_have_text(f"{BO} to show a card")
    expect(polled(bo).locator("#link")).to_contain_text("No connection")
    bo.context.set_offline(False)
    expect(bo).to_have_title("● Show a card · Casefile")
    assert bo.evaluate("buzzes") == 1
    bo.reload()
    expect(bo.locator(".card-button:enabled")).to_have_count(2)
    assert_accessible(bo)


def test_a_request_for_a_seat_is_not_left_behind_an_open_panel_and_no_poll_cancels_leaving(phones, server):
    anna, bo, new = (phones() for _ in range(3))
    sit_together(server, scripted(2), anna, bo)
    tap(bo, "#open-players")
    expect(bo.locator("#players #code")).to_be_visible()
    new.goto(bo.url)
    tap(new.get_by_role("button", name=f"I am {BO}"))
    tap(bo.get_by_role("button", name="Let it in"))
    expect(polled(new).locator("#game")).to_be_visible()

    # One poll finds its phone a stranger, and the other finds the table gone.
    for phone in (new, anna):
        if phone is anna:
            # This news would close her menu.
            expect(polled(anna).locator("#departures")).to_be_visible()
        phone.evaluate(SLOW_LEAVING)
        tap(phone, "#open-menu")
        tap(phone, "#menu [data-open=leave]")
        expect(phone.locator("#leave")).to_contain_text("others play on" if phone is new else "Nobody else")
        tap(phone, "#leave .primary")
        polled(phone).wait_for_function("() => window.polled")
        assert phone.evaluate("document.body.hidden") is False


def test_play_again_waits_for_whoever_is_looking_back_and_the_ending_can_be_opened_again(phones, server):
    anna, bo = phones(), phones()
    sit_together(server, scripted(2, "accuse plum rope study"), anna, bo)
    tap(bo.get_by_role("button", name="Looking back"))
    expect(bo.locator("#story-answer")).to_be_visible()
    tap(anna, "#toggle-side")
    tap(anna.get_by_role("button", name="Play again"))
    expect(anna.locator("#lobby")).to_be_visible()
    expect(polled(bo).locator("#toast")).to_contain_text("moved on to the next game")
    expect(bo.locator("#story-answer")).to_be_visible()
    tap(bo, "#sheet-panel [data-close]")
    tap(bo.locator("#lobby").get_by_role("link", name="Look back at the last game"))
    tap(bo, "#toggle-side")
    expect(bo.locator("#sheet .tile[data-about=rope]")).to_be_visible()
    tap(bo.get_by_role("link", name="To the table"))
    expect(bo.locator("#lobby")).to_be_visible()
