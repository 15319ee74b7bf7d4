"""Bad Wi-Fi: turns wait on the phone, and arrive in order and exactly once."""

import pytest
from playwright.sync_api import expect

from assistant.record import Names, Question
from tests.support.browser import assert_accessible, one_instant
from tests.support.notebooks import open_notebook
from tests.support.pad import QuickThumb
from tests.support.records import awkward, table
from tests.support.taps import let_time_pass, tap
from tests.support.waiting import eventually

RETRY_MS, CHECK_MS = 2000, 5000
# I have asked, so the next question is another player's.
SIX = awkward(
    table([3] * 6, "scarlett rope garage", Question(0, ("scarlett", "rope", "garage"), (1, 2, 3, 4, 5)))
)
P2, P3, P4 = map(Names(SIX).brief, (1, 2, 3))


def askers(stored):
    return [entry.by for entry in stored().log[1:]]


def test_turns_wait_in_view_survive_a_reload_and_arrive_in_order(phone, server):
    stored, thumb = open_notebook(phone, server, SIX), QuickThumb(phone)
    phone.context.set_offline(True)
    thumb.turn("plum dagger study", 3)
    thumb.turn("green pistol kitchen", 3)
    thumb.turn("white wrench bedroom", 5)
    thumb.tap("#undo")
    thumb.turn("white wrench kitchen", 4)
    thumb.tap("#correct")
    thumb.turn("bathroom", 4)
    thumb.tap("#outbox summary")
    expect(phone.locator("#outbox")).to_contain_text("The sheet is behind")
    expect(phone.locator("#outbox li").last).to_have_text(f"{P2}: Plum, Dagger, Study → {P4}")
    assert_accessible(phone)
    url = phone.url
    phone.goto("about:blank")
    phone.context.set_offline(False)
    assert askers(stored) == []
    phone.goto(url)
    thumb.settle()
    assert [(entry.by, entry.cards[2]) for entry in stored().log[1:]] == [
        (1, "study"),
        (2, "kitchen"),
        (3, "bathroom"),
    ]
    expect(phone.locator("#outbox")).to_be_hidden()


@pytest.mark.parametrize("fault", ["the reply is lost", "a sign-in page answers", "the server is busy"])
def test_a_turn_arrives_exactly_once(phone, server, fault):
    stored, thumb = open_notebook(phone, server, SIX), QuickThumb(phone)

    def spoil(route):
        if fault == "the reply is lost":
            # The test's own client can't look up the phone's name for the server.
            host = {"host": server.url.removeprefix("http://"), **route.request.all_headers()}
            assert route.fetch(url=route.request.url.replace("lan.test", "127.0.0.1"), headers=host).ok
            route.abort()
        else:
            route.fulfill(status=200 if "sign-in" in fault else 503, body="<p>Not now</p>")

    phone.route("**/changes", spoil, times=1)
    thumb.turn("plum dagger study", 3)
    expect(phone.locator("#outbox")).to_contain_text("No connection")
    let_time_pass(phone, RETRY_MS)
    thumb.settle()
    assert askers(stored) == [1]


def test_two_tabs_never_overwrite_each_other(phone, server):
    stored, other = open_notebook(phone, server, SIX), phone.context.new_page()
    other.goto(phone.url)
    phone.context.set_offline(True)
    QuickThumb(phone).turn("plum dagger study", 3)
    expect(other.locator("#outbox li")).to_have_count(1)
    QuickThumb(other).turn("green pistol kitchen", 3)
    phone.context.set_offline(False)
    for tab in (phone, other):
        expect(tab.locator("#said")).to_have_text(f"{P3} asked, {P4} showed a card")
    assert askers(stored) == [1, 2]


def test_a_turn_that_the_server_refuses_stays_in_view(phone, server):
    open_notebook(phone, server, SIX.with_log(SIX.log * 2000))
    QuickThumb(phone).turn("plum dagger study", 3)
    expect(phone.locator("#outbox")).to_contain_text(f"Not saved: {P2}: Plum, Dagger, Study")
    phone.reload()
    tap(phone, '#outbox [data-do="dismiss"]', touch=True)
    expect(phone.locator("#outbox")).to_be_hidden()


def test_in_a_secure_context_the_last_sheet_opens_with_no_connection_and_stays_awake(phone, server):
    # Browsers treat localhost as they do HTTPS.
    url = f"http://localhost:{server.port}"
    phone.add_init_script("navigator.wakeLock.request = async (kind) => { window.lockedAwake = kind; }")
    stored, thumb = open_notebook(phone, server, SIX, url), QuickThumb(phone)
    thumb.turn("plum dagger study", 3)
    thumb.settle()
    tiles = phone.inner_text("#tiles")
    is_kept = "async () => Boolean(await caches.match(location.pathname, {ignoreVary: true}))"
    eventually(lambda: phone.evaluate(is_kept))
    server.kill()
    try:
        phone.goto(f"{url}/rules")
        expect(phone.locator("main")).to_contain_text("No connection to the server")
        assert_accessible(phone)
        phone.goto(url)
        expect(phone.locator("#tiles")).to_have_text(tiles, use_inner_text=True)
        assert phone.evaluate("window.lockedAwake") == "screen"
        thumb.turn("green pistol kitchen", 3)
    finally:
        server.start()
    thumb.settle()
    assert askers(stored) == [1, 2]


def test_after_an_undo_that_the_server_has_not_seen_no_asker_is_guessed(phone, server):
    stored, thumb = open_notebook(phone, server, SIX), QuickThumb(phone)
    thumb.turn("plum dagger study", 3)
    thumb.settle()
    phone.context.set_offline(True)
    thumb.turn("green pistol kitchen", 3)
    thumb.tap("#undo")
    assert thumb.asker == 2
    thumb.tap("#undo")
    expect(phone.locator('#who [aria-pressed="true"]')).to_have_count(0)
    expect(phone.locator("#undo")).to_be_disabled()
    phone.context.set_offline(False)
    thumb.settle()
    assert (askers(stored), thumb.asker) == ([], 1)


def test_a_second_device_catches_up_by_itself(phones, server):
    first, second = phones(), phones()
    open_notebook(first, server, SIX)
    second.context.add_cookies(first.context.cookies())
    second.goto(first.url, wait_until="networkidle")
    QuickThumb(first).turn("plum dagger study", 2)
    QuickThumb(first).settle()
    let_time_pass(second, CHECK_MS)
    expect(second.locator("#said")).to_have_text(f"{P2} asked, {P3} showed a card")


def test_an_unopened_grid_is_there_and_only_turns_that_stand_are_counted(phone, server):
    stored, thumb = open_notebook(phone, server, SIX), QuickThumb(phone)
    thumb.turn("plum dagger study", 3)
    thumb.settle()
    let_time_pass(phone, CHECK_MS)
    expect(phone.locator('#grid[aria-busy="false"] table')).to_be_attached()
    phone.context.set_offline(True)
    thumb.turn("green pistol kitchen", 3)
    thumb.turn("white wrench bedroom", 5)
    for step, count in (("#undo", 1), ("#undo", 0), ("#undo", 1), ("#redo", 0), ("#redo", 1)):
        thumb.tap(step)
        expect(phone.locator("#outbox li")).to_have_count(count)
    phone.context.set_offline(False)
    thumb.settle()
    assert askers(stored) == [1, 2]


def test_a_double_tap_undoes_one_turn_and_the_next_turn_clears_its_notice(phone, server):
    stored, thumb = open_notebook(phone, server, SIX), QuickThumb(phone)
    thumb.turn("plum dagger study", 3)
    thumb.turn("green pistol kitchen", 3)
    thumb.settle()
    with one_instant(phone):
        phone.dblclick("#undo")
    thumb.settle()
    assert askers(stored) == [1]
    expect(phone.locator("#toast")).to_be_visible()
    phone.click('.tile[data-pick="kitchen"]')
    assert not phone.is_visible("#toast")
