"""Chromium as a phone with a disk of its own, on which the site is installed."""

from pathlib import Path
from typing import Any

from playwright.sync_api import Frame, Page, Playwright

from tests.support.server import LEAN, UNDRAWN, chromium

PHONE: dict[str, Any] = {
    "viewport": {"width": 360, "height": 640},
    "is_mobile": True,
    "has_touch": True,
    "locale": "en-GB",
    "reduced_motion": "reduce",
}
PATIENCE_MS = 90_000
# With no graphics card, it would add a sixth to each start.
_NO_MOVING_BAR = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("#progress { display: none }")"""
# An iPhone 15's screen and safe area.
INSETS = {
    "upright": ({"width": 393, "height": 852}, {"top": 59, "right": 0, "bottom": 34, "left": 0}),
    "on its side": ({"width": 852, "height": 393}, {"top": 0, "right": 59, "bottom": 21, "left": 59}),
}
# What may befall the storage.
CLEAR = """() => new Promise((resolve) => {
  const opening = indexedDB.open(`casefile games ${location.pathname}`);
  opening.onsuccess = () => {
    const transaction = opening.result.transaction("items", "readwrite");
    transaction.objectStore("items").clear();
    transaction.oncomplete = () => resolve(opening.result.close());
  };
})"""
LOSE = """void (IDBDatabase.prototype.transaction = () => {
  throw new DOMException("Connection to Indexed Database server lost.", "UnknownError");
})"""


def iphone(on_home_screen: bool) -> str:
    """A script that takes the iPhone's paths. `shared` gets each file, after any errors in `refusals`."""
    return """{
      Object.defineProperty(navigator, "standalone", { value: ON_HOME_SCREEN, configurable: true });
      Object.defineProperty(navigator, "maxTouchPoints", { value: 5, configurable: true });
      Object.assign(window, { shared: [], refusals: [] });
      navigator.canShare = () => true;
      navigator.share = async ({ files: [file] }) => {
        if (refusals.length) throw new DOMException("", refusals.shift());
        shared.push([file.name, await file.text()]);
      };
    }""".replace("ON_HOME_SCREEN", str(on_home_screen).lower())


def outside_safe_area(page: Page, selector: str, insets: dict[str, int]) -> list[str]:
    """Of the matches that are in sight, and there must be some."""
    boxes = page.locator(f":is({selector}):visible").evaluate_all(
        """(all, { top, right, bottom, left }) => all.map((one) => [one, one.getBoundingClientRect()])
          .filter(([, box]) => box.width > 1 && box.top < innerHeight)
          .map(([one, box]) => [one.outerHTML.slice(0, 80), box.top < top || box.left < left
            || box.right > innerWidth - right + 1
            || (box.bottom > innerHeight - bottom + 1 && !one.closest(".views"))])""",
        insets,
    )
    assert boxes
    return [name for name, is_outside in boxes if is_outside]


class Handset:
    def __init__(
        self, playwright: Playwright, profile: Path, url: str, draws: bool = False, **options: Any
    ) -> None:
        self.profile, self.url = profile, url
        self.problems: list[str] = []
        self.context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=chromium(),
            args=LEAN if draws else (*LEAN, UNDRAWN),
            **(PHONE | options),
        )
        self.context.clock.install()
        self.context.add_init_script(_NO_MOVING_BAR)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("weberror", lambda error: self.problems.append(str(error.error)))
        self.context.on(
            "console",
            lambda line: self.problems.append(line.text) if "Content Security" in line.text else None,
        )
        self.page = self.context.pages[0]

    def open(self, page: Page | None = None, link: str = "") -> Frame:
        """The app's frame, once Python is ready."""
        page = page or self.page
        page.goto(self.url + link)
        return self.ready(page)

    def ready(self, page: Page | None = None) -> Frame:
        page = page or self.page
        page.wait_for_selector("#splash[hidden]", state="attached")
        page.wait_for_function("() => phone.isReady", polling=50)
        return page.main_frame.child_frames[0]

    def __enter__(self) -> "Handset":
        return self

    def __exit__(self, *error: object) -> None:
        self.context.close()
