"""A person at a virtual table in a browser, who taps what the page offers."""

import hashlib
import json
import secrets
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from random import Random

from playwright.sync_api import Error, expect

from assistant.store import tables
from assistant.store.database import FILE_NAME
from assistant.web.device import COOKIE
from tests.support.browser import put_down
from tests.support.table_games import seated
from tests.support.tables import offered
from tests.support.taps import let_time_pass, tap

GAME_SECONDS = 400
POLL_MS = 1000
GRACE_MS = 2500
CATEGORIES = ("suspect", "weapon", "room")
# As long as a name that is shown whole, and alike at both ends.
NAMES = ANNA, BO, CLEO, DAN, EVA, FINN = (
    "Annemarie Wommelsdal",
    "Annemette Wommelsdal",
    "Annemarie Wammelsdal",
    "AnnemarieWommelsdahl",
    "Anne-Marie Mommelsen",
    "Anne-Marie Mammelsen",
)
DOCK = "document.getElementById('dock')?.outerHTML ?? ''"
_IS_PASSING = "document.readyState !== 'complete' || document.body.hidden || !document.querySelector('#game')"
_PRESS = """(move) => {
  const button = document.querySelector(`.choice [value=${move}]`);
  button?.click();
  return button?.form.id;
}"""
_FITS = """() => {
  const page = document.documentElement;
  const isInside = (element) => {
    const box = element.getBoundingClientRect();
    return box.left >= 0 && box.top >= 0 && box.right <= innerWidth + 1 && box.bottom <= innerHeight + 1;
  };
  const shown = [...document.querySelectorAll(".mansion, .dock button, .dock label, .foot button")]
    .filter((element) => element.checkVisibility());
  const controls = shown.filter((element) => !element.matches(".mansion"));
  return page.scrollHeight <= innerHeight && page.scrollWidth <= innerWidth && shown.every(isInside)
    && controls.every((element) => element.offsetHeight >= 44 && element.offsetWidth >= 44);
}"""
# The words that stick out of the screen or of a box round them. A line cut off with an ellipsis is meant.
_SPILLING = """() => {
  const found = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, range = document.createRange(), parent = text.parentElement;
    if (!text.data.trim() || parent.closest("svg, .unseen") || !parent.checkVisibility()) continue;
    range.selectNode(text);
    const words = range.getBoundingClientRect();
    for (let box = parent; box; box = box.matches("dialog") ? null : box.parentElement) {
      const style = getComputedStyle(box), edge = box.getBoundingClientRect();
      if (style.textOverflow === "ellipsis" || style.clipPath !== "none") break;
      if (["inline", "contents"].includes(style.display)) continue;
      const isAside = words.left < Math.max(edge.left, 0) - 2 || words.right > edge.right + 2;
      const isBelow = box.matches("button, .bar") && words.bottom > edge.bottom + 2;
      if (isAside || isBelow) found.push(text.data.trim());
    }
  }
  return [...new Set(found)];
}"""


def table_id(page):
    return page.url.partition("/tables/")[2].partition("?")[0]


def _stored(server, page, column):
    with closing(sqlite3.connect(server.data / FILE_NAME)) as db:
        return db.execute(f"SELECT {column} FROM tables WHERE id = ?", (table_id(page),)).fetchone()[0]


def stored_game(server, page):
    """The deal and the moves, from the test's own database."""
    return json.loads(_stored(server, page, "game"))


def stored_table(server, page):
    with server.database.read() as db:
        return tables.load(db, table_id(page)).table


def reopen_with(server, game, *pages):
    """The pages are closed meanwhile, since one that saw the swap would reload by itself."""
    key = table_id(pages[0])
    for page in pages:
        # A lobby reloads itself at the deal, and would cut in.
        expect(polled(page).locator("#lobby")).to_have_count(0)
        put_down(page)
    swap_game(server, key, game)
    for page in pages:
        page.goto(f"/tables/{key}")


def swap_game(server, key, game):
    """For a scripted one with the same suspects, already read up to now."""
    with server.database.write() as db:
        saved = tables.load(db, key)
        table = saved.table.with_people(lambda person: True, seen=game.number, uncovered=False)
        assert table.suspects == game.setup.suspects
        tables.save(
            db, saved, replace(table, game=game, variant=game.setup.variant, earlier_moves=table.number + 1)
        )


def new_device(page, server):
    """Makes the page another device, and gives that as an owner."""
    token = secrets.token_urlsafe(32)
    if page.url != "about:blank":
        put_down(page)
    page.context.add_cookies([{"name": COOKIE, "value": token, "url": server.url}])
    return hashlib.sha256(token.encode()).hexdigest()


def open_table(page, server, table):
    with server.database.write() as db:
        saved = tables.create(db, table)
    page.goto(f"/tables/{saved.id}")


def sit_down(page, server, game):
    """Opens a scripted game as its first player, against casual computers."""
    computers = ["casual"] * (len(game.setup.suspects) - 1)
    open_table(page, server, seated(game, new_device(page, server), *computers))


def sit_together(server, game, *pages):
    """Opens a scripted game with one phone at each seat. A phone that is given twice is passed round."""
    owners = {page: new_device(page, server) for page in dict.fromkeys(pages)}
    table = seated(game, *map(owners.get, pages))
    people = tuple(replace(one, name=name) for one, name in zip(table.people, NAMES, strict=False))
    open_table(pages[0], server, replace(table, people=people))
    for page in list(owners)[1:]:
        page.goto(pages[0].url)


def polled(page):
    """The page, with no wait for its next poll."""
    let_time_pass(page, POLL_MS)
    return page


def choose_level(page, opponent, level):
    """On the page of a new game, for the opponent of that number. No level leaves them out."""
    tap(page, f"#opponent-{opponent} .opponent")
    tap(page, f'[name=level{opponent}][value="{level}"]')


def deal_cards(page):
    """In a lobby, which asks first if someone could still join."""
    tap(page, "#launch .primary")
    if page.locator("#everyone[open]").count():
        tap(page, "#everyone .primary")


def assert_nothing_spills(page):
    spilling = page.evaluate(_SPILLING)
    assert not spilling, spilling
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def assert_fits(page):
    """The board and every choice are on the screen, large enough for a thumb, with no page scrolling."""
    assert page.evaluate(_FITS)
    assert_nothing_spills(page)


def go_towards(page, spot):
    """Taps a room or a star on the board, and lets the time pass in which that could be cancelled."""
    is_lit = page.locator(f".lit[data-spot={spot}]").count()
    tap(page, f"[data-spot={spot}]", timeout=5000)
    if not is_lit:
        let_time_pass(page, GRACE_MS)


def listed_rooms(page):
    """Those that the list offers, nearest first."""
    return page.locator(".way[data-room]").evaluate_all("ways => ways.map(way => way.dataset.room)")


class Player:
    """Asks so many questions and makes the moves that it `wants`, then learns the solution and accuses."""

    def __init__(self, page, server, questions=2, wants=()):
        self.page, self.server, self.questions, self.wants = page, server, questions, set(wants)
        self.rng, self.made = Random(0), []

    @property
    def is_done(self):
        return self.page.locator("#ending").count() == 1

    @property
    def has_played_enough(self):
        return self.made.count("ask") >= self.questions and self.wants <= set(self.made)

    def act(self):
        """At most one move. A page that changes under the thumb is simply looked at again next time."""
        with suppress(Error):
            self._act()

    def _act(self):
        page = self.page
        if page.locator("#covered .primary").count():
            return self._tap("#covered .primary", "uncover")
        fields = offered(page.evaluate(DOCK))
        if not fields:
            if page.locator("#skip[aria-pressed=false]").count():
                self._tap("#skip")
            elif self._is_behind():
                let_time_pass(page, POLL_MS)
            return None
        # Another player's move may be replacing the page just now.
        assert page.evaluate(f"{_IS_PASSING} || ({_FITS})()")
        spilling = page.evaluate(f"{_IS_PASSING} ? [] : ({_SPILLING})()")
        assert not spilling, spilling
        moves, knows = fields["move"], self.has_played_enough
        if knows and page.locator("[data-tray=accusation]").count():
            return self._accuse()
        if moves == ["ask"]:
            return self._ask(fields)
        if page.locator(".going").count():
            return self._walk(knows)
        if (onward := page.get_attribute("#table", "data-onward")) in moves:
            return self._forestall(onward)
        return self._tap(f'.choice button[value="{moves[-1]}"]', moves[-1].split()[0])

    def _is_behind(self):
        shown = self.page.evaluate("document.getElementById('table').dataset.version")
        return shown != str(_stored(self.server, self.page, "version"))

    def _ask(self, fields):
        # Nobody can show what is in the case file, and a question with no answer earns a look.
        is_fishing = "look" in self.wants - set(self.made)
        for category, guilty in zip(
            CATEGORIES, stored_game(self.server, self.page)["case_file"], strict=True
        ):
            if len(fields[category]) > 1:
                card = guilty if is_fishing else self.rng.choice(fields[category])
                self._tap(f".tray [name={category}][value={card}]")
        self._tap(".tray [value=ask]", "ask")

    def _walk(self, knows):
        page, rooms = self.page, listed_rooms(self.page)
        if not knows and "draw" not in self.made and page.locator(".way[data-draws]").count():
            star = page.get_attribute(".way[data-draws]", "value").split()[1]
            self._making("walk", lambda: go_towards(page, star))
            return self._forestall("draw")
        spot = "centre" if knows and "centre" in rooms else next(room for room in rooms if room != "centre")
        return self._making("walk", lambda: go_towards(page, spot))

    def _forestall(self, move):
        """A button that would press itself, and may have done so already. Whoever is first, it is made."""
        self.made.append(move)
        if form := self.page.evaluate(_PRESS, move):
            self.page.wait_for_selector(f"#{form}", state="detached", timeout=10000)

    def _accuse(self):
        self._tap("[data-tray=accusation]")
        for category, card in zip(CATEGORIES, stored_game(self.server, self.page)["case_file"], strict=True):
            self._tap(f".accusation [name={category}][value={card}]")
        self._tap("[data-confirm]")
        self._tap("#sure [value=accuse]", "accuse")

    def _tap(self, selector, making=None):
        tapping = partial(tap, self.page, selector, timeout=5000)
        return self._making(making, tapping) if making else tapping()

    def _making(self, move, action):
        version = self.page.evaluate("document.getElementById('table').dataset.version")
        action()
        self.made.append(move)
        self.page.wait_for_selector(
            f'#table:not([data-version="{version}"])', state="attached", timeout=10000
        )


def play(players, until=None):
    """By default, until every page shows the ending."""
    until = until or (lambda: all(player.is_done for player in players))
    deadline = time.monotonic() + GAME_SECONDS
    while not until():
        assert time.monotonic() < deadline, [player.page.inner_text("body") for player in players]
        for player in players:
            player.act()
        players[0].page.wait_for_timeout(100)
