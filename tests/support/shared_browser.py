"""Phones at one shared notebook, in a browser."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.pad import Thumb, press
from tests.support.table_browser import polled
from tests.support.taps import tap


def invite(page):
    """Returns the path of the invitation, and leaves its panel open."""
    tap(page, '[data-open="menu"]')
    tap(page, '#menu button:has-text("Invit")')
    return urlsplit(page.input_value("#invitation-link")).path


def join(page, link, seat, hand):
    page.goto(link)
    press(page, f'[name="player"][value="{seat}"][type="radio"]')
    press(page, *(f'[name="hand"][value="{card}"]' for card in hand))
    tap(page, "#submit")
    page.wait_for_url(re.compile(r"/notebooks/\w+$"))
    return Thumb(page)


def reply(thumb, prompt, label):
    """Waits for the pad to ask, and answers."""
    expect(polled(thumb.page).locator("#prompt")).to_contain_text(prompt)
    thumb.tap(f'#answers [data-do="prompted"]:has(.name:text-is("{label}"))')
