"""The coach, with one thumb."""

from playwright.sync_api import expect

from assistant.engine import Setup, replay, stored_move
from assistant.engine.variant import Variant
from assistant.record import Accusation, Question, Shown
from assistant.store import notes
from tests.support import taps
from tests.support.browser import assert_accessible, one_instant
from tests.support.deck import SUSPECTS
from tests.support.notebooks import open_notebook
from tests.support.pad import QuickThumb
from tests.support.records import awkward, table
from tests.support.table_browser import sit_down, stored_table
from tests.support.table_games import scripted
from tests.support.taps import let_time_pass

# Seat 2 showed Plum, since I hold the other two.
ANSWER = Question(1, ("plum", "rope", "garage"), (), (Shown(2),))
NOTEBOOK = awkward(table([3] * 6, "scarlett rope garage", ANSWER))


def tap(phone, selector):
    QuickThumb(phone).tap(selector)


def cell(phone, card, place):
    return phone.locator(f'#grid [data-card="{card}"] [data-place="{place}"]')


def choose_coach(phone):
    for control in ('[data-open="menu"]', '#menu :text("Level of help")', '[name="help"][value="coach"]'):
        taps.tap(phone, control)
    expect(phone.locator("#sheet-panel")).to_be_hidden()


def stored_marks(server, phone):
    with server.database.read() as db:
        return notes.load(db, phone.url.rpartition("/")[2]).marks


def test_quick_taps_cycle_a_mark_and_wait_out_bad_wifi_through_a_reload(phone, server):
    open_notebook(phone, server, NOTEBOOK)
    choose_coach(phone)
    expect(phone.locator("#hint[data-sign]")).to_be_visible()
    phone.route("**/sheet/marks", lambda route: route.abort())
    QuickThumb(phone).grid()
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
    tap(phone, "#hint")
    expect(phone.locator("#coach-card")).to_contain_text("Hint 1 of 4")
    tap(phone, '#coach-card [data-coach="close"]')
    taps.tap(cell(phone, "rope", 2))
    expect(phone.locator("#sheet-panel")).to_contain_text("You hold the rope")
    tap(phone, "#sheet-panel [data-close]")
    taps.tap(cell(phone, "plum", 2))
    tap(phone, "#check-marks")
    expect(phone.locator("#coach-card")).to_contain_text("1 mark is wrong")
    expect(phone.locator("#grid [data-lit]")).to_have_count(0)
    tap(phone, "#which-marks")
    expect(cell(phone, "plum", 2)).to_have_attribute("data-lit", "wrong")
    tap(phone, '#coach-card [data-coach="close"]')
    for rung, button in enumerate(("#hint", "#more-help"), 1):
        tap(phone, button)
        expect(phone.locator("#coach-card")).to_contain_text(f"Hint {rung} of 4")
    expect(phone.locator("#coach-card .log [aria-current]")).to_have_count(1)
    assert_accessible(phone)
    taps.tap(cell(phone, "plum", 2))
    expect(phone.locator("#praise")).to_be_visible()
    expect(phone.locator("#news .own")).to_contain_text("has Plum")
    # There is no room for the coach's buttons beside the ending's.
    open_notebook(phone, server, NOTEBOOK.with_log([Accusation(1, ("green", "wrench", "study"), True)]))
    choose_coach(phone)
    expect(phone.locator("#hint")).to_be_attached()
    expect(phone.locator(".lines > :visible")).to_have_text(["The ending", "Next game"])


def test_a_pupil_wins_a_virtual_game_by_hints_and_the_screen_alone(phone, server):
    setup = Setup(SUSPECTS[:3], False, Variant(dice=0))
    # Nobody answers my question, and both computers accuse wrongly.
    moves = "shortcut study", "ask plum rope study", "accuse green rope garage", "accuse plum pistol study"
    sit_down(
        phone, server, replay(setup, scripted(3).deal, [stored_move(one, setup.variant) for one in moves])
    )
    choose_coach(phone)
    card, hints = phone.locator("#coach-card"), 0
    tap(phone, "#toggle-side")
    while True:
        tap(phone, "#more-help" if hints else "#hint")
        expect(card.locator('[data-rung="1"], #answer-proved').first).to_be_visible()
        if card.locator("#answer-proved").count():
            break
        for rung in (2, 3, 4):
            tap(phone, "#more-help")
            expect(card).to_contain_text(f"Hint {rung} of 4")
        tap(phone, "#mark-it")
        expect(card.locator("#praise")).to_be_visible()
        hints += 1
    tap(phone, '#coach-card [data-coach="close"]')
    tap(phone, "#toggle-side")
    # The choices follow the marks a moment later.
    expect(phone.locator("#dock .nudge")).to_have_count(1)
    taps.tap(phone, "[data-spot=centre]")
    taps.tap(phone, "[data-tray=accusation]")
    for category in ("suspect", "weapon", "room"):
        taps.tap(phone, f".accusation .tile.answer [name={category}]")
    taps.tap(phone, "[data-confirm]")
    taps.tap(phone, "#sure [value=accuse]")
    expect(phone.locator("#ending")).to_be_attached()
    assert (stored_table(server, phone).game.state.winner, hints) == (0, 3)
