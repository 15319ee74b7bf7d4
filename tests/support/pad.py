"""Taps turns into the notebook's page, as a player does."""

from playwright.sync_api import expect

from tests.support.taps import END_GUARDS, tap

WAITING = 'body.behind, #sheet[data-pending], #grid:is([data-pending], [aria-busy="true"]):visible'


# As a thumb would, it refuses what is switched off or covered.
_PRESS = """async (one) => {
  while (one.closest(".htmx-added, .htmx-settling, .sending")) await new Promise(requestAnimationFrame);
  one.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = one.getBoundingClientRect();
  const hit = document.elementFromPoint(x + width / 2, y + height / 2);
  if (one.disabled || !one.contains(hit)) throw Error(`Out of reach: ${one.outerHTML}`);
  hit.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
}"""
# One message to the browser, where a locator takes several. False unless the control is there and in reach.
_PRESS_AT_ONCE = """async (selector) => {
  if (document.readyState !== "complete" || !CSS.supports(`selector(${selector})`)) return false;
  const isShown = (one) => one.checkVisibility({ visibilityProperty: true }) && one.getClientRects().length;
  const one = [...document.querySelectorAll(selector)].find(isShown);
  if (!one || one.closest(".htmx-added, .htmx-settling, .sending")) return false;
  return (PRESS)(one).then(() => true, () => false);
}""".replace("PRESS", _PRESS)


def press(page, *selectors):
    """Quick taps on the way to a screen that is to be measured. A page that one opens isn't waited for."""
    for selector in selectors:
        page.evaluate(f"({END_GUARDS})(), reportOverflow()")
        if not page.evaluate(_PRESS_AT_ONCE, selector.removesuffix(":visible")):
            tap(page, selector)


class Thumb:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, selector):
        self.taps += 1
        tap(self.page, selector, touch=True)

    def cards(self, cards):
        for card in cards.split() if isinstance(cards, str) else cards:
            self.tap(f'[data-pick="{card}"]:visible')

    def seat(self, seat):
        self.tap(f'#who [data-seat="{seat}"]')

    def choose(self, action, value=None):
        chosen = "" if value is None else f"[data-value='{value}']"
        self.tap(f'#pad [data-do="{action}"]{chosen}')

    def other(self, label):
        self.tap('#pad [data-open="more"]')
        self.tap(f'#more button:has-text("{label}")')

    def turn(self, cards, answerer=None):
        self.cards(cards)
        self.choose("close") if answerer is None else self.choose("answer", answerer)

    def question(self, entry, everyone=False):
        """A question of a record, with only the taps that the pad asks for."""
        if self.asker != entry["by"]:
            self.seat(entry["by"])
        self.cards(entry["cards"])
        for shown in entry["shown"]:
            self.choose("answer", shown["by"])
        if everyone or not entry["shown"]:
            self.choose("close")
        for shown in entry["shown"]:
            if shown["card"] and self.page.locator('#answers [data-do="seen"]').count():
                self.choose("seen", f'"{shown["card"]}"')

    @property
    def asker(self):
        asker = 'body:not(.sending) #who :is(.asker, [data-do="seat"][aria-pressed="true"])'
        return int(self.page.get_attribute(asker, "data-seat"))

    def settle(self):
        """Waits until the server has confirmed everything, and the sheet is complete."""
        expect(self.page.locator(WAITING)).to_have_count(0)

    def edit(self, action, turn="[data-turn]"):
        """Of a turn in the Log."""
        for control in ("#open-log", turn, f'[data-edit="{action}"]'):
            self.tap(control)

    def grid(self):
        """Turns to the grid, and waits until it is up to date."""
        self.tap('[data-view="grid"]')
        expect(self.page.locator('#grid[aria-busy="false"]')).to_be_visible()

    def marks(self):
        self.grid()
        self.settle()
        return self.cells()

    def cells(self):
        """As the grid has them just now."""
        read = "[c.closest('tr').dataset.card, c.dataset.place, c.classList[0], c.firstChild?.textContent]"
        cells = self.page.eval_on_selector_all("#grid [data-place]", f"cells => cells.map(c => {read})")
        return {(card, place): (state, figure) for card, place, state, figure in cells}


class QuickThumb(Thumb):
    """For tests of what taps do, at a fraction of a real touch's cost. No time passes between them."""

    def tap(self, selector):
        self.taps += 1
        if not self.page.evaluate(_PRESS_AT_ONCE, selector.removesuffix(":visible")):
            self.page.locator(selector).locator("visible=true").first.evaluate(_PRESS)
