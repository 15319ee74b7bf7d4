"""Playing at a virtual table as a phone does, from nothing but the HTML that it is sent.

With any HTTP client that keeps cookies, and the header `HX-Request: true` on all but the first step:

    POST /tables                 name, suspect      303 to the table's address, TABLE
    POST TABLE/sit               name, suspect      for each friend
    POST TABLE/computer          suspect, level     for each computer, by the host
    POST TABLE/start                                by the host
    GET  TABLE/state?version=N                      204, or 200 with the HTML and a `Table-Version` header
    POST TABLE/move              `some_move(html)`  200 with the HTML, or 409 with the HTML and the reason
"""

from collections import defaultdict
from html.parser import HTMLParser
from random import Random

LIVE = {"HX-Request": "true"}


class _MoveForm(HTMLParser):
    """The fields of the first form that sends a move, each with the values on offer."""

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, list[str]] = defaultdict(list)
        self.is_inside = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "form":
            self.is_inside = not self.fields and given.get("action", "").endswith("/move")
        elif self.is_inside and "name" in given and "disabled" not in given:
            self.fields[given["name"]].append(given["value"])

    def handle_endtag(self, tag: str) -> None:
        self.is_inside = self.is_inside and tag != "form"


def offered(html: str) -> dict[str, list[str]]:
    """Empty if this phone has nothing to do. The move `continue` only puts away what it was shown."""
    start = html.find('id="dock"')
    form = _MoveForm()
    form.feed(html[start:] if start >= 0 else "")
    return dict(form.fields)


def some_move(html: str, rng: Random) -> dict[str, str] | None:
    """The form data of a legal move, never an accusation."""
    return {name: rng.choice(values) for name, values in offered(html).items()} or None
