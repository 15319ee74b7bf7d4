"""Chromium as a phone with a disk of its own, on which the site is installed."""

from pathlib import Path
from typing import Any

from playwright.sync_api import Frame, Page, Playwright

from tests.support.server import chromium

PHONE: dict[str, Any] = {
    "viewport": {"width": 360, "height": 640},
    "is_mobile": True,
    "has_touch": True,
    "locale": "en-GB",
    "reduced_motion": "reduce",
}
PATIENCE_MS = 90_000


class Handset:
    def __init__(self, playwright: Playwright, profile: Path, url: str, **options: Any) -> None:
        self.profile, self.url = profile, url
        self.problems: list[str] = []
        self.context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=chromium(),
            args=["--no-proxy-server"],
            **(PHONE | options),
        )
        self.context.clock.install()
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
        page.wait_for_function("() => phone.isReady")
        return page.main_frame.child_frames[0]

    def __enter__(self) -> "Handset":
        return self

    def __exit__(self, *error: object) -> None:
        self.context.close()
