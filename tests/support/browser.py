"""Chromium as a small phone."""

import os
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import Error

from assistant.language import LANGUAGES
from assistant.sheet.notes import FOR_ME, UsualHelp
from tests.support.server import LAN_NAME, LEAN, chromium

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True, "locale": "en-GB"}
_FAULTS = ("Content Security Policy", "Overflow at ")
_IN_FULL = "EVERY_LANGUAGE" in os.environ
_IDLE = "/static/js/storage.js"
_VIOLATIONS = """async () => {
  // Colours are judged where they come to rest. The end of one animation may begin the next.
  const isEnding = (one) => one.playState === "running" && one.effect.getTiming().iterations < 99;
  for (let ending; (ending = document.getAnimations().filter(isEnding)).length; ) {
    ending.forEach((one) => one.finish());
    await new Promise(requestAnimationFrame);
  }
  // Left to itself, axe fetches style sheets in a way that the page's policy refuses.
  const { violations } = await axe.run({ reporter: "no-passes", preload: false, selectors: false });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html, any }) => [id, html, any[0]?.message]));
}"""


def launch(playwright, *flags):
    rules = f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1"
    args = [rules, *LEAN, *flags]
    return playwright.chromium.launch(executable_path=chromium(), args=args)


def new_phone(browser, problems, has_chosen=True, **options):
    """A page with cookies of its own. Script errors, policy violations and overflow go into `problems`."""
    page = browser.new_context(**{**PHONE, **options}).new_page()
    if has_chosen:
        _choose_help(page)
    # The clock runs as usual, but can be put forward.
    page.clock.install()
    page.context.add_init_script(path=Path(__file__).with_name("overflow.js"))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on(
        "console", lambda line: any(fault in line.text for fault in _FAULTS) and problems.append(line.text)
    )
    return page


def _choose_help(page):
    chosen = UsualHelp().with_level(FOR_ME).to_text()
    page.context.add_cookies([{"name": "help", "value": chosen, "domain": LAN_NAME, "path": "/"}])


def choose_language(page, code):
    """As the menu does, since a phone with another locale is dear to make."""
    page.context.add_cookies([{"name": "language", "value": code, "domain": LAN_NAME, "path": "/"}])


def share_of(language, cases):
    """German has the longest words, and gets every case. Each of the other languages gets half."""
    return cases if language == "de" or _IN_FULL else cases[LANGUAGES.index(language) % 2 :: 2]


def put_down(page):
    """Leaves the page for one with no scripts. Unlike about:blank, that keeps the browser's process."""
    if not page.url.endswith(_IDLE):
        try:
            page.goto(_IDLE)
        except Error:
            # It was just reloading by itself, as a lobby does once the cards are dealt.
            page.goto(_IDLE)


class Drawer:
    """Phones that are wiped and lent again, since a new one loads its first page three times as slowly."""

    def __init__(self, browser, url):
        self.browser, self.url, self.problems = browser, url, []
        self._spare, self._loans = defaultdict(list), {}

    def take(
        self, has_chosen=True, language=None, color_scheme="light", viewport=PHONE["viewport"], **built_in
    ):
        spare = self._spare[repr(built_in)]
        page = spare.pop() if spare else self._new(spare, built_in)
        page.emulate_media(reduced_motion="reduce", color_scheme=color_scheme)
        if page.viewport_size != viewport:
            page.set_viewport_size(viewport)
        if has_chosen:
            _choose_help(page)
        if language:
            choose_language(page, language)
        return page

    def _new(self, spare, options):
        """What a test adds to it is undone afterwards, or else it isn't lent again."""
        page = new_phone(self.browser, self.problems, False, **{"base_url": self.url, **options})
        loan = self._loans[page] = SimpleNamespace(spare=spare, undo=ExitStack())
        add, listen, attach = page.add_init_script, page.on, page.context.new_cdp_session

        def on(event, handler):
            listen(event, handler)
            loan.undo.callback(page.remove_listener, event, handler)

        def new_cdp_session(target):
            device = attach(target)
            loan.undo.callback(device.send, "Page.setFontSizes", {"fontSizes": {"standard": 16}})
            loan.undo.callback(device.send, "Emulation.setSafeAreaInsetsOverride", {"insets": {}})
            return device

        page.add_init_script = lambda *given, **named: loan.undo.enter_context(add(*given, **named))
        page.on, page.context.new_cdp_session = on, new_cdp_session
        return page

    def put_back(self, page):
        context, loan = page.context, self._loans[page]
        for tab in set(context.pages) - {page}:
            tab.close()
        is_plain = not page.is_closed() and page.url.startswith(self.url) and not context.service_workers
        if is_plain:
            # A page that is just leaving by itself may refuse, and is then thrown away.
            with suppress(Error):
                loan.undo.close()
                self._wipe(page)
                loan.spare.append(page)
                return
        context.close()

    def _wipe(self, page):
        page.context.set_offline(False)
        page.unroute_all(behavior="ignoreErrors")
        put_down(page)
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        page.context.clear_cookies()
        page.clock.resume()
        page.clock.set_system_time(time.time())


def look_for_overflow(page):
    """As each tap does. A page that is closed, or is being replaced, has none."""
    for frame in page.frames:
        with suppress(Error):
            frame.evaluate("window.reportOverflow?.()")


@contextmanager
def one_instant(page):
    """Taps in this block have one time stamp, however slow the machine is. Timers go on."""
    now = page.evaluate("Date.now()") / 1000
    page.clock.set_fixed_time(now)
    yield
    page.clock.set_system_time(now)


def assert_accessible(page):
    """No axe violation, and no sideways scrolling."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    assert not (violations := page.evaluate(_VIOLATIONS)), violations
    look_for_overflow(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
