"""The one way that tests tap: never so soon after the last tap that the page takes it for a double tap."""

from contextlib import suppress

from playwright.sync_api import Error, expect

# Longer than any of the page's pauses after a tap.
BETWEEN_TAPS_MS = 700
END_GUARDS = """() => {
  document.querySelector("#unveiling[open]")?.close();
  const veil = document.querySelector(".uncovering")?.getAnimations({ subtree: true }) ?? [];
  [...document.body.getAnimations(), ...veil].forEach((guard) => guard.finish());
}"""


def let_time_pass(page, milliseconds=BETWEEN_TAPS_MS):
    """Puts the phone's clock forward, in place of waiting for a pause, a poll or a retry."""
    page.clock.fast_forward(milliseconds)
    # Animations keep their own time. A page that is just being replaced has none to end.
    with suppress(Error):
        page.evaluate(END_GUARDS)


def tap(target, selector=None, touch=False, **options):
    """Taps a locator, or a page's first match. Only without `touch` is a page that it opens waited for."""
    control = target.locator(selector).first if selector else target
    let_time_pass(control.page)
    (control.tap if touch else control.click)(**options)


def tick(page, selector):
    """Makes sure that a radio button or a box is chosen."""
    control = page.locator(selector).first
    if not control.is_checked():
        tap(control)
    expect(control).to_be_checked()


def from_menu(page, selector):
    """Taps something in the home page's menu."""
    tap(page, "#more")
    tap(page, f"#menu {selector}")


def from_my_games(page, selector):
    if not page.is_visible("#notebooks"):
        from_menu(page, "[data-open=notebooks]")
    tap(page, f"#notebooks {selector}")
