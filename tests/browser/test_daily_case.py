"""Today's case by the screen, and on the phone alone beside a server."""

from datetime import UTC, date, datetime

from playwright.sync_api import expect

from tests.run.phone.conftest import host, shared_folder, site  # noqa: F401
from tests.support.browser import assert_accessible
from tests.support.handset import Handset
from tests.support.table_browser import Player, assert_nothing_spills, play, stored_table
from tests.support.taps import tap

# It is still the day before in London, and the server's date is whatever it is.
EVENING = datetime(2027, 3, 1, 20, tzinfo=UTC)
ZONE, DAY = "Pacific/Auckland", date(2027, 3, 2).toordinal()
DEAL_AND_EXPORT = """async ([app, dates]) => {
  for (const date of dates)
    await fetch(`${app}/today`, { method: "POST", body: new URLSearchParams({ date }) });
  return (await fetch(`${app}/export`)).json();
}"""


def test_it_is_won_by_the_screen_on_the_phones_own_date_and_its_line_is_copied(phones, server):
    page = phones(timezone_id=ZONE)
    page.clock.set_system_time(EVENING)
    page.goto("/")
    expect(page.locator("#today [data-solved='0']")).to_be_visible()
    tap(page, "#today button")
    par = page.get_attribute("#par", "data-par")
    play([Player(page, server, questions=1)])
    table = stored_table(server, page)
    assert (table.day, table.par, table.game.state.winner) == (DAY, int(par), table.seat_of(table.people[0]))

    page.evaluate("addEventListener('copy', () => (window.copied = `${getSelection()}`))")
    tap(page, "#share-line")
    assert page.evaluate("[navigator.clipboard, copied]") == [None, page.inner_text(".shared-line")]
    assert_nothing_spills(page)
    assert_accessible(page)
    page.goto("/")
    expect(page.locator("#today [data-run='1']:not([data-solved='0'])")).to_be_visible()


def test_the_phone_alone_deals_it_as_a_server_does(playwright, host, tmp_path, client):  # noqa: F811
    """A par comes of a whole game, so the computers have played alike too."""
    dates = [str(date.fromordinal(day)) for day in range(DAY, DAY + 4)]
    with Handset(playwright, tmp_path, host.url) as handset:
        app = handset.open()
        host.is_up = False
        app.wait_for_selector("#today [data-run]")
        alone = cases_in(app.evaluate(DEAL_AND_EXPORT, [f"{host.url}app", dates]))
    for on in dates:
        client.post("/today", data={"date": on})
    assert alone == cases_in(client.get("/export").json)
    assert len(alone) == len(dates)


def cases_in(collection):
    tables = ((one["seating"], one["game"]) for one in collection["games"])
    return {seating["day"]: (seating["par"], seating["computers"], game) for seating, game in tables}
