"""The blank sheet as Chromium prints it."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.notebooks import open_notebook
from tests.support.simulated import SIXTY_CARDS, game
from tests.support.taps import from_menu, tap


def pages(phone):
    pdfs = [phone.pdf(format=paper) for paper in ("A4", "Letter")]
    return [len(re.findall(rb"/Type /Page\b", pdf)) for pdf in pdfs]


def test_the_usual_sheet_and_the_largest_each_print_on_one_page(phone, server):
    phone.goto("/")
    from_menu(phone, "#print-blank")
    assert_accessible(phone)
    phone.evaluate(
        "() => { window.print = () => (document.title = document.querySelector('#blanks th').textContent) }"
    )
    phone.fill("#name-0", "Ann")
    tap(phone, "#print")
    expect(phone).to_have_title("Ann")
    assert pages(phone) == [1, 1]

    open_notebook(phone, server, game(SIXTY_CARDS, 12, 0, 0))
    tap(phone, "[data-open=menu]")
    tap(phone.get_by_role("link", name="Print a blank sheet"))
    expect(phone.locator("#blanks th[scope=row]")).to_have_count(60)
    assert pages(phone) == [1, 1]
