"""Phones with no server, each an app of its own with Flask's test client."""

import html
import re

from tests.support.apps import copied_app
from tests.support.notebooks import Pad

SITE = "https://familien-soerensen.example/spil/casefile"
HTMX = {"HX-Request": "true"}


def alone_app(folder):
    return copied_app(
        folder, game_limit=0, guess_limit=0, address_for_others=lambda _: SITE, site_stamp="v-000000000000"
    )


class CodePhone(Pad):
    """It begins with one notebook, which may be of another game."""

    def invitation(self):
        return self.client.post(f"{self.url}/code", follow_redirects=True)

    def link(self):
        return html.unescape(re.search(r'id="link" readonly value="([^"]+)"', self.invitation().text)[1])

    def open(self, link):
        """As the site's page does with what follows the #."""
        self.path = link.partition("#")[2]
        self.page = self.client.get(self.path)
        return words_of(self.page)

    def join(self, link, record):
        self.open(link)
        return self._arrive(player=record.me, hand=list(record.hand))

    def catch_up(self, link=None, **picks):
        """Taps the button, after these picks."""
        if link:
            self.open(link)
        fields = re.findall(r'name="([^"]+)" value="([^"]+)" checked', self.page.text)
        stamp = re.search(r'name="stamp" value="([^"]+)"', self.page.text)[1]
        return self._arrive(**dict(fields) | picks, stamp=stamp)

    def _arrive(self, **form):
        action = re.search(r'<form[^>]* action="(/code/[^"]+)"', self.page.text)
        reply = self.client.post(html.unescape(action[1]) if action else self.path, data=form)
        if reply.status_code == 303 and reply.location.startswith("/notebooks/"):
            self.url, self.id = reply.location, reply.location.rpartition("/")[2]
        return reply


def words_of(reply):
    body = re.sub(r"<(script|dialog|head)\b.*?</\1>", "", reply.text, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", body)).split())
