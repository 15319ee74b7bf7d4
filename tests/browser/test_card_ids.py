"""An imported record may call its cards anything, and HTML alters some characters."""

from urllib.parse import quote

from playwright.sync_api import expect

from assistant.record import Player, Question, Record, Shown
from tests.support.notebooks import open_notebook
from tests.support.pad import QuickThumb

# A parser turns the first of each pair into the second.
DECK = {
    "who\r": ("a\rb", "a\nb", "50%"),
    "what\0": ("c\0", "c\ufffd", "\"'<&\x1b"),
    "where": ("d\r\n", "d\n", ""),
}
RECORD = Record(DECK, (Player("Ann", 3), Player("Bo", 3)), 0, ("a\nb", "c\ufffd", "d\n"))
ASKED = ("a\rb", "c\0", "d\r\n")


def test_cards_with_control_characters_in_their_ids_are_logged_and_marked(phone, server):
    stored, thumb = open_notebook(phone, server, RECORD), QuickThumb(phone)
    thumb.cards([quote(card) for card in ASKED])
    expect(phone.locator('.tile[aria-pressed="true"]')).to_have_count(3)
    thumb.choose("answer", 1)
    thumb.tap('#answers [data-do="seen"] >> nth=1')
    thumb.settle()
    assert stored().log == (Question(0, ASKED, (), (Shown(1, "c\0"),)),)
    thumb.grid()
    for card in ("a\rb", "d\r\n", "50%", ""):
        cell = f'#grid [data-card="{quote(card)}"] [data-place="1"]'
        thumb.tap(cell)
        thumb.tap('button[name="mark"][value="maybe"]')
        expect(phone.locator(cell)).to_have_attribute("data-mark", "maybe")
