"""A double tap counts once, on every screen, and no other way of tapping is held up.

One guard serves every control, so one of each screen is tried. For all, set TAPS_PER_SCREEN to 999.
"""

import hashlib
import os
import secrets
from functools import partial

import pytest
from playwright.sync_api import expect

from assistant.game import lobby
from assistant.game.model import Table
from assistant.record import Question, Shown
from assistant.record.deck import Deck
from assistant.store import decks, notebooks, tables
from assistant.web.device import COOKIE
from tests.support.browser import one_instant
from tests.support.crawler import Crawler
from tests.support.records import table
from tests.support.setup import settled
from tests.support.table_games import scripted, seated
from tests.support.taps import from_my_games, let_time_pass, tap

RECORD = table(
    [6] * 3,
    "scarlett green dagger wrench dining_room kitchen",
    Question(0, ("plum", "rope", "study"), (1, 2)),
    Question(1, ("white", "pistol", "garage"), (), (Shown(2, None),)),
)
TAPS_PER_SCREEN = int(os.environ.get("TAPS_PER_SCREEN", "1"))
ENDED = ("accuse plum rope study",)


def notebook(db, owner):
    return notebooks.create(db, owner, RECORD)


def deck(db, owner):
    return decks.create(db, owner, decks.KeptDeck("Ours", Deck.of(RECORD)))


def playing(*moves, friend=False):
    def plant(db, owner):
        sat = seated(scripted(3, *moves), owner, owner if friend else "casual", "casual")
        return tables.create(db, sat).id

    return plant


def waiting(db, owner):
    sat = lobby.join(Table(shared=True), owner, "Anna", "scarlett")
    return tables.create(db, lobby.join(sat, "a friend", "Bo", "plum")).id


def invited(db, owner):
    return waiting(db, "the host")


SCREENS = {
    "home": ("/", notebook),
    "set-up": ("/notebooks/new", None),
    "correcting the set-up": ("/notebooks/*/setup", notebook),
    "notebook": ("/notebooks/*", notebook),
    "new deck": ("/decks/new", None),
    "kept deck": ("/decks/*", deck),
    "blank sheet": ("/print", None),
    "opponents": ("/play", None),
    "new table": ("/tables/new", None),
    "table code": ("/join", None),
    "game code": ("/code", None),
    "my turn": ("/tables/*", playing()),
    "walking": ("/tables/*", playing("roll", "dice 6 6")),
    "asking": ("/tables/*", playing("roll", "dice 6 6", "walk study")),
    "passed phone": ("/tables/*", playing(friend=True)),
    "ending": ("/tables/*", playing(*ENDED)),
    "invitation": ("/tables/*", invited),
    "lobby": ("/tables/*", waiting),
    "replay": ("/tables/*/replay", playing(*ENDED)),
    "rules": ("/rules", None),
}


@pytest.fixture
def show(phone, server):
    """Opens a screen as a new device with one game or deck."""
    database = server.database

    def show(screen):
        (path, plant), token = SCREENS[screen], secrets.token_urlsafe(32)
        if plant:
            with database.write() as db:
                path = path.replace("*", plant(db, hashlib.sha256(token.encode()).hexdigest()))
        phone.context.clear_cookies()
        phone.context.add_cookies([{"name": COOKIE, "value": token, "url": server.url}])
        phone.goto(path)

    return show


def test_a_double_tap_on_any_screen_leaves_what_one_tap_leaves(phone, server, show):
    crawler = Crawler(phone, server)
    for screen in SCREENS:
        crawler.crawl(partial(show, screen), TAPS_PER_SCREEN)
    assert crawler.harmed == {}
    # A few are covered by another.
    assert len(crawler.tapped) > 0.8 * len(crawler.tried) > len(SCREENS) / 2, crawler.tried - crawler.tapped
    assert crawler.pages <= {path for path, _ in SCREENS.values()}, "a new screen belongs in SCREENS"


def middle(phone, selector):
    box = phone.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(phone, *points):
    """All in one instant."""
    let_time_pass(phone)
    with one_instant(phone):
        for point in points:
            phone.touchscreen.tap(*point)


def test_a_second_touch_before_the_reply_sends_nothing_even_if_the_thumb_has_slipped(phone, show):
    show("opponents")
    phone.evaluate("sent = 0; addEventListener('submit', (event) => { event.preventDefault(); sent++; })")
    x, y = middle(phone, ".launch .primary")
    touch(phone, (x, y), (x + 12, y - 8), (x, y))
    assert phone.evaluate("sent") == 1
    touch(phone, (x, y))
    phone.wait_for_function("() => sent === 2")


def test_quick_touches_on_neighbouring_cards_all_count(phone, show):
    show("notebook")
    cards = ["white", "plum", "lead_pipe"]
    touch(phone, *(middle(phone, f'.tile[data-pick="{card}"]') for card in cards))
    for card in cards[1:]:
        expect(phone.locator(f'.tile[data-pick="{card}"]')).to_have_attribute("aria-pressed", "true")


def test_every_touch_on_a_stepper_counts(phone, show):
    show("set-up")
    more, shown = phone.locator('[data-step="1"]').first, phone.locator(".stepper output").first
    more.scroll_into_view_if_needed()
    before = int(shown.inner_text())
    touch(phone, *[middle(phone, '[data-step="1"]')] * 3)
    expect(shown).to_have_text(str(before + 3))


def test_a_double_tap_on_save_stops_at_the_review_of_the_passes(phone, show):
    show("correcting the set-up")
    tap(phone, "[data-move]")
    settled(phone)
    point = middle(phone, "#submit")
    let_time_pass(phone)
    with one_instant(phone):
        phone.touchscreen.tap(*point)
        expect(phone.locator("#review")).to_be_visible()
        phone.evaluate("sent = 0; addEventListener('submit', () => sent++, true)")
        phone.touchscreen.tap(*point)
    tap(phone, "#back", touch=True)
    expect(phone.locator("#review")).to_be_hidden()
    assert phone.evaluate("sent") == 0


def test_keys_work_straight_after_a_double_tap(phone, show):
    show("home")
    point = middle(phone, "[data-open=menu]")
    with one_instant(phone):
        for _ in range(2):
            phone.touchscreen.tap(*point)
        expect(phone.locator("#menu")).to_be_visible()
        for is_open in (False, True, False):
            phone.keyboard.press("Enter")
            expect(phone.locator("#menu")).to_be_visible(visible=is_open)


def test_the_recovery_code_is_replaced_only_after_a_warning(phone, show):
    show("home")
    from_my_games(phone, "[data-open=recovery]")
    tap(phone, "#show-code")
    code = phone.inner_text("#code .code")
    expect(phone.locator("#replace-code")).to_be_hidden()
    tap(phone, "#new-code summary")
    expect(phone.locator("#new-code .notice")).to_contain_text("can't be undone")
    tap(phone, "#replace-code")
    expect(phone.locator("#code .code")).not_to_have_text(code)
