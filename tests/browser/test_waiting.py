"""Turns that wait on the phone are sent from any page, and are never lost or left out without a word."""

import json

import pytest
from playwright.sync_api import expect

from assistant.record import Names, Question, Shown
from tests.support.browser import assert_accessible
from tests.support.notebooks import open_notebook, reseat
from tests.support.pad import QuickThumb
from tests.support.records import awkward, table
from tests.support.taps import from_my_games, let_time_pass, tap
from tests.support.waiting import eventually

SIX = awkward(table([3] * 6, "scarlett rope garage"))
ASKED = ("plum", "dagger", "study")
MINE = Question(0, ASKED, (1,), (Shown(2, "dagger"),))
RETRY_MS = 5000
# As the first release left it in localStorage.
RELEASED_KEY = "casefile:outbox:%s:0001766655000000:5f0c1d2e3a4b6978"
RELEASED = (
    '{"change":{"id":"5f0c1d2e3a4b6978","seating":"f452067ccf47","action":"add","entries":[{"type":"question",'
    '"by":0,"cards":["plum","dagger","study"],"shown":[{"by":2,"card":"dagger"}],"excused":[]}]},'
    '"label":"Me: Plum, Dagger, Study → Player 3","draft":{"kind":"question","target":null,"by":0,'
    '"cards":["plum","dagger","study"],"missed":false,"answerers":[2],"seen":{"2":"dagger"},"excused":[],'
    '"step":"cards","due":[]}}'
)


@pytest.fixture
def stored(phone, server):
    """A notebook whose one turn waits, since no change gets through until the test unroutes it."""
    stored, thumb = open_notebook(phone, server, SIX), QuickThumb(phone)
    phone.route("**/changes", lambda route: route.abort())
    thumb.turn(ASKED, 2)
    thumb.choose("seen", '"dagger"')
    expect(phone.locator("#outbox li")).to_have_text(
        f"Me: Plum, Dagger, Study → {Names(SIX).brief(2)} (shown: Dagger)"
    )
    return stored


def swap_seats(phone, server):
    database, notebook_id = server.database, phone.url.rpartition("/")[2]
    owner = database.look_up("SELECT owner FROM notebooks WHERE id = ?", notebook_id)["owner"]
    reseat(database, owner, notebook_id, 0, 2, 1, 3, 4, 5)


def export(phone):
    tap(phone, '[data-open="menu"]')
    tap(phone, "#menu [data-export]")


def log_and_undo(phone):
    thumb = QuickThumb(phone)
    thumb.turn("white pistol kitchen")
    thumb.tap("#undo")


def test_home_counts_a_waiting_turn_but_no_undone_one_and_sends_it(phone, stored):
    log_and_undo(phone)
    phone.goto("/")
    expect(phone.locator(".unsaved:visible")).to_contain_text("More changes wait on this phone: 1")
    assert_accessible(phone)
    phone.unroute("**/changes")
    let_time_pass(phone, RETRY_MS)
    expect(phone.locator(".shelf a").first).to_contain_text("1 turn logged")
    expect(phone.locator("[data-unsaved]:visible")).to_have_count(0)
    assert stored().log == (MINE,)


def test_an_export_takes_the_waiting_turns_along_or_says_why_there_is_none(phone, stored):
    export(phone)
    expect(phone.locator("#toast")).to_contain_text("Nothing was exported")
    # The pad's own tries still fail, so only the export can send the turn.
    phone.evaluate("document.addEventListener('click', () => (window.isExporting = true), true)")
    phone.route(
        "**/changes",
        lambda route: route.continue_() if phone.evaluate("window.isExporting") else route.abort(),
    )
    with phone.expect_download() as download:
        tap(phone, "#menu [data-export]")
    assert json.loads(download.value.path().read_text("utf-8"))["log"][0]["shown"] == [
        {"by": 2, "card": "dagger"}
    ]


def test_every_export_on_the_home_page_minds_the_waiting_turns(phone, stored):
    phone.goto("/")
    links = phone.locator("a[download]").all()
    assert len(links) > 1
    for link in links:
        link.dispatch_event("click")
        expect(phone.locator("#toast")).to_contain_text("Nothing was exported")
        phone.locator("#toast").dispatch_event("click")


@pytest.mark.parametrize("status", [422, 503])
def test_a_turn_that_the_server_will_not_store_is_shown_and_the_export_owns_up(phone, stored, status):
    phone.route(
        "**/changes", lambda route: route.fulfill(status=status, body='<p class="toast">No room.</p>')
    )
    let_time_pass(phone, RETRY_MS)
    expect(phone.locator("#outbox")).to_contain_text("No room.")
    expect(phone.locator("#outbox")).to_contain_text("(shown: Dagger)")
    expect(phone.locator("#outbox")).not_to_contain_text("No connection")
    with phone.expect_download():
        export(phone)
    expect(phone.locator("#toast")).to_contain_text("Left out: 1")


def test_an_export_does_not_miss_a_turn_that_was_undone_while_it_waited(phone, stored):
    log_and_undo(phone)
    phone.route("**/changes", lambda route: route.fulfill(status=503, body='<p class="toast">No room.</p>'))
    with phone.expect_download():
        export(phone)
    expect(phone.locator("#toast")).to_contain_text("Left out: 1")


def test_a_waiting_turn_survives_a_seat_swap_with_its_card(phone, server, stored):
    swap_seats(phone, server)
    phone.unroute("**/changes")
    let_time_pass(phone, RETRY_MS)
    expect(phone.locator("#said")).to_have_text(f"You asked, {Names(SIX).brief(2)} showed the dagger")
    assert stored().log == (Question(0, ASKED, (), (Shown(1, "dagger"),)),)


@pytest.mark.parametrize("is_swapped", [False, True])
def test_a_turn_left_by_the_first_release_arrives_from_any_page(phone, server, is_swapped):
    stored, notebook_id = open_notebook(phone, server, SIX), phone.url.rpartition("/")[2]
    if is_swapped:
        swap_seats(phone, server)
    phone.goto("/")
    phone.evaluate("([key, item]) => localStorage.setItem(key, item)", [RELEASED_KEY % notebook_id, RELEASED])
    phone.goto("/rules")
    eventually(lambda: stored().log)
    assert stored().log == (Question(0, ASKED, (), (Shown(1, "dagger"),)) if is_swapped else MINE,)


def test_a_phone_that_is_shut_out_is_told_so_and_its_turn_arrives_with_the_new_code(phone, phones, stored):
    other = phones()
    other.goto("/")
    post = """([url, form]) =>
        fetch(url, {method: "POST", body: new URLSearchParams(form)}).then((reply) => reply.text())"""
    read = "(html) => new DOMParser().parseFromString(html, 'text/html').querySelector('.code').textContent"
    other.evaluate(
        post, ["/recovery", {"code": phone.evaluate(read, phone.evaluate(post, ["/recovery/code", {}]))}]
    )
    code = other.evaluate(read, other.evaluate(post, ["/recovery/code", {"replace": "1"}]))
    phone.unroute("**/changes")
    let_time_pass(phone, RETRY_MS)
    expect(phone.locator("#outbox")).to_contain_text("can no longer open the notebook")
    expect(phone.locator("#outbox")).not_to_contain_text("No connection")
    phone.goto("/")
    expect(phone.locator("#lost-changes")).to_be_visible()
    assert_accessible(phone)
    from_my_games(phone, "[data-open=recovery]")
    phone.fill("#typed-code", code)
    phone.keyboard.press("Enter")
    expect(phone.locator(".shelf a").first).to_contain_text("1 turn logged")
    expect(phone.locator("#lost-changes")).to_be_hidden()
