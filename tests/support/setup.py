"""Fills in the set-up form: by tapping in a browser, or as the fields that a test client posts."""

import re
from html.parser import HTMLParser

from playwright.sync_api import expect
from werkzeug.datastructures import MultiDict

from assistant.record import parse_record
from assistant.record.deck import Deck
from tests.support.taps import tap

# Parsing is slow, and most of a page is labels and choices that weren't made.
_WANTED = re.compile(
    r"""</?form\b[^>]*>|<textarea\b.*?</textarea>|<p\ id="status".*?</p>
    |<input\b(?:(?=[^>]*\schecked)|(?![^>]*type="(?:radio|checkbox)"))[^>]*>""",
    re.DOTALL | re.VERBOSE,
)


def settled(page):
    """Wait until the form has been drawn again."""
    expect(page.locator("#form[inert], .htmx-request, .htmx-settling")).to_have_count(0)


def set_up(page, record_json, home="/"):
    """Tap in the set-up of a record on any edition's deck, and land on its notebook. Returns its id."""
    record = parse_record({**record_json, "log": []})
    page.goto(f"{home}notebooks/new")
    _choose(page, f"deck-{Deck.of(record).edition_id}")
    _choose(page, f"count-{len(record.players)}")
    for seat, player in enumerate(record.players):
        if player.name:
            page.fill(f"#name-{seat}", player.name)
    _choose(page, "spectator" if record.me is None else f"me-{record.me}")
    _choose(page, f"answers-{record.rules.answers}")
    _choose(page, f"direction-{record.rules.direction}")
    if record.face_up:
        _choose(page, "leftovers-face_up")
    if record.face_up or not page.is_checked("#leftovers-face_down"):
        _step(page, "set_aside", record.face_down)
    for seat, player in enumerate(record.players):
        _step(page, f"cards-{seat}", player.cards)
    for name, cards in (("hand", record.hand), ("face_up", record.face_up)):
        for card in cards:
            tap(page, f"#{name}-{card}")
    # On a first game that is "Work it out for me", which comes once the set-up is whole.
    settled(page)
    tap(page, "#submit")
    page.wait_for_url(re.compile(r"/notebooks/[0-9a-f]{16}$"))
    return page.url.rpartition("/")[2]


def _choose(page, control):
    if not page.is_checked(f"#{control}"):
        _tap(page, control)


def _step(page, name, wanted):
    if "-" in (ends := page.input_value(f"#{name}")):
        _tap(page, f"{name}-{'more' if wanted > int(ends.partition('-')[0]) else 'fewer'}")
    steps = wanted - int(page.input_value(f"#{name}"))
    for _ in range(abs(steps)):
        _tap(page, f"{name}-{'more' if steps > 0 else 'fewer'}")


def _tap(page, control):
    if not page.is_visible(f"#{control}"):
        tap(page, "#more-options summary")
    tap(page, f"#{control}")
    settled(page)


class Form(HTMLParser):
    """The page's main form as a browser would send it. Arguments replace fields, and None clears one."""

    def __init__(self, client, url):
        super().__init__()
        self.client = client
        self._read(client.get(url))

    def change(self, fields=(), **more):
        """As a tap does: the form is drawn again."""
        self.submit(fields, preview="1", **more)
        return self

    def submit(self, fields=(), **more):
        sent = self.fields.copy()
        for name, value in {**dict(fields), **more}.items():
            sent.setlist(name, [] if value is None else value if isinstance(value, list) else [value])
        reply = self.client.post(self.action, data=sent)
        if 'id="form"' in reply.text:
            self._read(reply)
        return reply

    @property
    def sizes(self):
        rows = self.fields.getlist("row")[: int(self.fields["count"])]
        return [int(size) if (size := self.fields[f"cards-{row}"]).isdigit() else size for row in rows]

    @property
    def status(self):
        return " ".join(self._status.split())

    def _read(self, reply):
        self.html, self.fields, self._status = reply.text, MultiDict(), ""
        self._inside = self._in_status = self._area = None
        self.feed("".join(_WANTED.findall(reply.text)))

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        if attributes.get("id") == "form":
            self._inside, self.action = True, attributes["action"]
        elif attributes.get("id") == "status":
            self._in_status = True
        elif self._inside and tag == "textarea":
            self._area = attributes["name"]
        elif self._inside and tag == "input":
            is_choice = attributes.get("type") in ("radio", "checkbox")
            if "checked" in attributes or not is_choice:
                self.fields.add(attributes["name"], attributes.get("value", "on"))

    def handle_data(self, data):
        if self._area:
            self.fields.add(self._area, data.removeprefix("\n"))
        elif self._in_status:
            self._status += data

    def handle_endtag(self, tag):
        self._area = None
        self._inside = self._inside and tag != "form"
        self._in_status = self._in_status and tag != "p"
