"""Finds the controls of a screen, and those that they bring up, and double-taps one of each kind."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

from playwright.sync_api import Error

from assistant.store.database import FILE_NAME

# Each tap on these is meant to count.
REPEATING = "[data-step], #redo, .stepping button, [data-repeats]"


class Crawler:
    def __init__(self, page, server):
        self.page, self.file = page, server.data / FILE_NAME
        self.found, self.tried, self.tapped, self.pages = set(), set(), set(), set()
        self.harmed, self.rng = {}, Random(1)
        page.add_init_script(path=Path(__file__).with_name("crawler.js"))
        page.on("filechooser", lambda chooser: None)

    def crawl(self, open_screen, most):
        """`open_screen` shows the screen as new, each time with games of its own. `most` are drawn by lot."""
        now = self._reach(open_screen, [])
        home, waiting = now["held"]["page"], self._new(now, [])
        for _ in range(most):
            if not waiting:
                break
            *way, kind = waiting.pop(self.rng.randrange(len(waiting)))
            self.tried.add(kind)
            # Opening the screen again is the dear part, so it is left out where the control is still there.
            now = now and kind in now["kinds"] and self._double_tap(kind)
            # A difference has to show twice, since a timer of the first tap's may have made it.
            if not now or self.harmed.pop(kind, None):
                self._reach(open_screen, way)
                now = self._double_tap(kind)
            if now:
                self.pages.add(now["held"]["page"])
                if now["held"]["page"] == home:
                    waiting += self._new(now, [*way, kind])

    def _new(self, now, way):
        kinds = [kind for kind in now["kinds"] if kind not in self.found]
        self.found.update(kinds)
        return [[*way, kind] for kind in kinds]

    def _reach(self, open_screen, way):
        open_screen()
        now = self._rest()
        for kind in way:
            if aim := self._aim(kind):
                self.page.mouse.click(*aim["point"])
                now = self._rest()
        return now

    def _double_tap(self, kind):
        """The second tap comes in the same instant, but on whatever the first has brought."""
        if not (aim := self._aim(kind)):
            return None
        self.tapped.add(kind)
        self.page.mouse.click(*aim["point"])
        once = self._rest()
        if aim["repeats"]:
            return once
        with closing(sqlite3.connect(self.file)) as db:
            version = db.execute("PRAGMA data_version").fetchone()
            self.page.mouse.click(*aim["point"])
            twice = self._rest()
            changed = [part for part, held in twice["held"].items() if held != once["held"][part]]
            if db.execute("PRAGMA data_version").fetchone() != version:
                changed.append("database")
        if changed:
            self.harmed[kind] = changed
        return twice

    def _aim(self, kind):
        return self.page.evaluate("given => crawler.aim(...given)", [kind, REPEATING])

    def _rest(self):
        while True:
            try:
                return self.page.evaluate("crawler.rest()")
            except Error as error:
                if "context was destroyed" not in error.message:
                    raise
