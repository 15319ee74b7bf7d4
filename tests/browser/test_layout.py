"""The notebook's screen on a small phone: all in view, nothing tiny, nothing that moves."""

import re

import pytest
from playwright.sync_api import expect

from assistant.record import Question, Shown, parse_record
from assistant.record.editions import editions
from tests.support.browser import assert_accessible
from tests.support.notebooks import open_notebook
from tests.support.pad import Thumb

NAMES = ["Christoffer", "Anne-Marie", "Anne-Mette", "Wilhelmina", "Bo", "Frederik", "Ida", "Li", "Tom", "Eva"]
TARGETS = "#grid [data-pick], #who button, #other"
BOXES = "all => all.map(one => one.getBoundingClientRect().toJSON())"
# What a thumb on each one's middle would not hit.
COVERED = """all => all.filter(one => {
  const { x, y, width, height, bottom } = one.getBoundingClientRect();
  const hits = at => one.contains(document.elementFromPoint(x + width / 2, at));
  return width && ![y + height / 2, bottom - 2].every(hits);
}).map(one => one.outerHTML)"""
TINY = """all => all.filter(one => one.checkVisibility()).filter(one => {
  const hasText = [...one.childNodes].some(node => node.nodeType === 3 && node.data.trim());
  const after = getComputedStyle(one, "::after");
  const styles = [hasText && getComputedStyle(one), /^".+"$/.test(after.content) && after];
  return styles.some(style => parseFloat(style.fontSize) < 12);
}).map(one => one.outerHTML)"""
CUT = """all => all
  .filter(one => one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 2)
  .map(one => one.textContent)"""


def game(players, edition="2012"):
    deck = {category: list(cards) for category, cards in editions()[edition].deck.items()}
    dealt = [card for cards in deck.values() for card in cards[1:]]
    size = len(dealt) // players
    setup = {
        "format": "casefile/1",
        "edition": edition,
        "deck": deck,
        "me": 0,
        "hand": dealt[:size],
        "log": [],
    }
    seats = [{"name": name, "cards": size} for name in NAMES[:players]]
    return parse_record({**setup, "players": seats, "face_up": dealt[size * players :], "face_down": 0})


def note(page, path, **form):
    send = (
        "([path, form]) => fetch(location.pathname + path, {method: 'POST', body: new URLSearchParams(form)})"
    )
    assert page.evaluate(f"all => ({send})(all).then(reply => reply.ok)", [path, form])


@pytest.mark.parametrize(
    ("players", "edition", "least_height"), [(6, "2012", 33), (10, "master_detective", 21)]
)
def test_a_whole_game_is_in_view_with_the_pad_and_no_text_is_under_12_px(
    phones, server, players, edition, least_height
):
    page, record = phones(locale="da-DK"), game(players, edition)
    asked = tuple(cards[-2] for cards in record.deck.values())
    open_notebook(page, server, record.with_log([Question(1, asked, (), (Shown(2),))]))
    note(page, f"/sheet/mark?card={asked[1]}", place="2", mark="maybe")
    note(page, "/sheet/help", help="advice" if players < 10 else "deduce")
    page.reload()
    thumb = Thumb(page)
    thumb.settle()
    thumb.cards(asked)
    cards = page.eval_on_selector_all("#grid [data-pick]", BOXES)
    assert len(cards) == len(record.cards)
    assert min(box["height"] for box in cards) >= least_height
    assert min(box["width"] for box in cards) >= 60
    assert (
        page.eval_on_selector_all("#sheet button:not(.legend *), #pad button:not([hidden], [inert])", COVERED)
        == []
    )
    assert page.eval_on_selector_all("body *", TINY) == []
    assert page.eval_on_selector_all("#grid thead td", CUT) == []
    if players < 10:
        assert page.eval_on_selector_all("#grid [data-pick] > span", CUT) == []
        alike = page.locator("#answers .name").filter(has_text=re.compile(r"A\.M|Anne-M"))
        assert alike.count() == 1
        assert alike.evaluate_all(CUT) == []
    thumb.tap("#cancel")
    thumb.tap("#fold")
    assert page.eval_on_selector_all("body *", TINY) == []


def test_the_askers_cover_no_card_on_a_shorter_phone(phones, server):
    page = phones(viewport={"width": 375, "height": 553})
    open_notebook(page, server, game(6))
    assert page.eval_on_selector_all(TARGETS, COVERED) == []


def test_no_target_moves_while_turns_wait_solve_the_case_and_clash(phone, server):
    open_notebook(phone, server, game(6))
    thumb, start = Thumb(phone), phone.eval_on_selector_all(TARGETS, BOXES)

    def assert_still():
        assert phone.eval_on_selector_all(TARGETS, BOXES) == start
        assert phone.eval_on_selector_all(TARGETS, COVERED) == []

    phone.context.set_offline(True)
    thumb.turn("scarlett candlestick courtyard")
    thumb.cards("scarlett")
    expect(phone.locator("#outbox li")).to_have_count(1)
    assert_still()
    phone.context.set_offline(False)
    expect(phone.locator("#check-line")).to_be_visible()
    expect(phone.locator('[data-pick][aria-pressed="true"]')).to_have_text(["Scarlett"])
    assert_still()
    thumb.turn("candlestick courtyard", 2)
    expect(phone.locator("#clash")).to_be_visible()
    assert_still()


def test_a_figure_a_letter_and_a_pencil_mark_keep_apart_and_the_key_is_one_tap_away(phone, server):
    open_notebook(phone, server, game(4).with_log([Question(1, ("plum", "rope", "study"), (), (Shown(2),))]))
    note(phone, "/sheet/mark?card=rope", place="2", mark="maybe")
    phone.reload()
    cell = phone.locator('[data-card="rope"] [data-mark]')
    figure, letter = cell.locator("b, i").evaluate_all(BOXES)
    assert figure["bottom"] <= letter["top"] or figure["right"] + 2 <= letter["left"]
    assert cell.evaluate("cell => getComputedStyle(cell, '::after').position") == "static"
    assert cell.evaluate_all(CUT) == []
    Thumb(phone).tap("#key")
    expect(phone.locator("#key-letter")).to_be_visible()
    assert phone.eval_on_selector_all("body *", TINY) == []
    assert_accessible(phone)
