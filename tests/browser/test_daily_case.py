"""Today's case by the screen."""

from datetime import UTC, date, datetime

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.table_browser import Player, assert_nothing_spills, play, stored_table
from tests.support.taps import tap

# It is still the day before in London, and the server's date is whatever it is.
EVENING = datetime(2027, 3, 1, 20, tzinfo=UTC)
ZONE, DAY = "Pacific/Auckland", date(2027, 3, 2).toordinal()


def test_it_is_won_by_the_screen_on_the_phones_own_date_and_its_line_is_copied(phones, server):
    page = phones(timezone_id=ZONE)
    page.clock.set_system_time(EVENING)
    page.goto("/")
    expect(page.locator("#today [data-solved='0']")).to_be_visible()
    tap(page, "#today button")
    par = page.get_attribute("#par", "data-par")
    play([Player(page, server, questions=0)])
    table = stored_table(server, page)
    assert (table.day, table.par, table.game.state.winner) == (DAY, int(par), table.seat_of(table.people[0]))

    page.evaluate("addEventListener('copy', () => (window.copied = `${getSelection()}`))")
    tap(page, "#share-line")
    assert page.evaluate("[navigator.clipboard, copied]") == [None, page.inner_text(".shared-line")]
    assert_nothing_spills(page)
    assert_accessible(page)
    page.goto("/")
    expect(page.locator("#today [data-run='1']:not([data-solved='0'])")).to_be_visible()
