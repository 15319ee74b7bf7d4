"""Taps turns into the notebook's page, as a player does."""

from playwright.sync_api import expect

from tests.support.taps import tap


class Thumb:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, selector):
        self.taps += 1
        tap(self.page, selector, touch=True)

    def cards(self, cards):
        for card in cards.split() if isinstance(cards, str) else cards:
            self.tap(f'#grid [data-pick="{card}"]')

    def seat(self, seat):
        self.tap(f'#who [data-seat="{seat}"]')

    def choose(self, action, value=None):
        chosen = "" if value is None else f"[data-value='{value}']"
        self.tap(f'#answers [data-do="{action}"]{chosen}')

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
        return int(self.page.get_attribute('#who [aria-pressed="true"]', "data-seat"))

    def settle(self):
        """Waits until the server has confirmed everything, and the sheet is complete."""
        expect(self.page.locator("body.behind, #sheet[data-pending]")).to_have_count(0)

    def marks(self):
        self.settle()
        read = "[c.closest('tr').dataset.card, c.dataset.place, c.classList[0], c.firstChild?.textContent]"
        cells = self.page.eval_on_selector_all("#grid [data-place]", f"cells => cells.map(c => {read})")
        return {(card, place): (state, figure) for card, place, state, figure in cells}
