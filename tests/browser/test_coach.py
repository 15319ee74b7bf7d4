"""The coach, with one thumb."""

from playwright.sync_api import expect

from assistant.record import Question, Shown
from assistant.store import notes
from assistant.store.database import Database
from tests.support.browser import assert_accessible, one_instant
from tests.support.notebooks import open_notebook
from tests.support.records import awkward, table
from tests.support.taps import let_time_pass, tap

# Seat 2 showed Plum, since I hold the other two.
ANSWER = Question(1, ("plum", "rope", "garage"), (), (Shown(2),))
NOTEBOOK = awkward(table([3] * 6, "scarlett rope garage", ANSWER))


def cell(phone, card, place):
    return phone.locator(f'#grid [data-card="{card}"] [data-place="{place}"]')


def choose_coach(phone):
    for control in ('[data-open="menu"]', '#menu :text("Level of help")', '[name="help"][value="coach"]'):
        tap(phone, control)
    expect(phone.locator("#sheet-panel")).to_be_hidden()


def stored_marks(server, phone):
    with Database(server.data).read() as db:
        return notes.load(db, phone.url.rpartition("/")[2]).marks


def test_quick_taps_cycle_a_mark_and_wait_out_bad_wifi_through_a_reload(phone, server):
    open_notebook(phone, server, NOTEBOOK)
    choose_coach(phone)
    expect(phone.locator("#hint[data-sign]")).to_be_visible()
    phone.route("**/sheet/marks", lambda route: route.abort())
    let_time_pass(phone)
    with one_instant(phone):
        for place in (2, 2, 2, 3):
            cell(phone, "plum", place).tap()
    expect(cell(phone, "plum", 2)).to_have_attribute("data-mark", "maybe")
    expect(cell(phone, "plum", 3)).to_have_attribute("data-mark", "no")
    expect(phone.locator("#sheet-panel")).to_be_hidden()
    phone.reload()
    for _ in range(2):
        tap(phone, "#undo-mark")
    expect(cell(phone, "plum", 2)).to_have_attribute("data-mark", "yes")
    assert stored_marks(server, phone) == {}
    phone.unroute("**/sheet/marks")
    let_time_pass(phone, 2500)
    expect(cell(phone, "plum", 3)).to_have_attribute("data-mark", "implied")
    expect(phone.locator("#hint[data-sign]")).to_have_count(0)
    assert stored_marks(server, phone) == {"plum": {"2": "yes"}}
    phone.reload()
    expect(cell(phone, "plum", 2)).to_have_attribute("data-mark", "yes")


def test_my_own_card_is_not_marked_in_silence_and_a_wrong_mark_is_found_and_put_right(phone, server):
    open_notebook(phone, server, NOTEBOOK)
    choose_coach(phone)
    tap(cell(phone, "rope", 2))
    expect(phone.locator("#sheet-panel")).to_contain_text("You hold the rope")
    tap(phone, "#sheet-panel [data-close]")
    tap(cell(phone, "plum", 2))
    tap(phone, "#check-marks")
    expect(phone.locator("#coach-card")).to_contain_text("1 mark is wrong")
    expect(phone.locator("#grid [data-lit]")).to_have_count(0)
    tap(phone, "#which-marks")
    expect(cell(phone, "plum", 2)).to_have_attribute("data-lit", "wrong")
    for rung in (1, 2):
        tap(phone, "#hint")
        expect(phone.locator("#coach-card")).to_contain_text(f"Hint {rung} of 4")
    expect(phone.locator("#coach-card .log [aria-current]")).to_have_count(1)
    assert_accessible(phone)
    tap(cell(phone, "plum", 2))
    expect(phone.locator("#praise")).to_be_visible()
