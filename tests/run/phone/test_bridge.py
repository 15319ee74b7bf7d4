"""The app as the browser's worker calls it, here in native Python."""

import json
import re
import sys
import weakref
from functools import partial
from html import unescape
from urllib.parse import urljoin

import numpy as np
import pytest

from assistant import jobs
from assistant.game.driver import Dealer
from assistant.run.phone import bridge
from assistant.run.phone.bridge import Bridge, _Interruptible

SITE = "https://family.example/my%20games/"
APP = f"{SITE}app/"


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(bridge, "Settings", partial(bridge.Settings, dealer=Dealer(seed=1)))


class Worker:
    def __init__(self, folder):
        self.is_tapped, self.saved = False, []
        self.bridge = Bridge(str(folder), SITE, "v-000000000000", "{}", self.listen, self.save)
        self.file = self.bridge.app.extensions["database"].path

    def save(self):
        self.saved.append(self.file.read_bytes())

    def listen(self, is_on):
        if is_on and self.is_tapped:
            raise KeyboardInterrupt

    def ask(self, url, body=None, **headers):
        """Follows a redirect. Gives the address that it came to, the reply's head and its text."""
        headers["content-type"] = "application/x-www-form-urlencoded"
        request = {"url": url, "method": "GET" if body is None else "POST", "headers": headers}
        reply = self.bridge.answer(json.dumps(request), (body or "").encode())
        if reply is None:
            return None
        head = json.loads(reply[0])
        if location := dict(head["headers"]).get("Location"):
            return self.ask(urljoin(url, location))
        return url, head, reply[1].decode()


@pytest.fixture
def worker(tmp_path):
    yield Worker(tmp_path)
    jobs.elsewhere.set((None, None))


def test_every_link_stays_under_the_sub_path_and_leads_somewhere_that_works_alone(worker):
    starts = [("notebooks/example", ""), ("play", ""), ("tables", "name=Anna&suspect=plum")]
    waiting, seen = [APP, *(worker.ask(APP + path, form)[0] for path, form in starts)], set()
    while waiting:
        url, head, html = worker.ask(waiting.pop(), referer=APP)
        assert head["status"] == 200, url
        assert not re.search(r"No connection|Table code|Recovery|Join a table|shared screen", html), url
        links = re.findall(r'(href|src|action|hx-get|hx-post|data-url|data-panel|data-fetch)="([^"#]+)', html)
        for kind, link in links:
            target = urljoin(url, unescape(link))
            assert target.startswith(APP) or target == f"{SITE}licences.txt", (url, link)
            is_page = kind in ("href", "data-panel", "data-fetch") and not re.search(
                r"/static/|\.txt", target
            )
            if is_page and target not in seen:
                seen.add(target)
                waiting.append(target)
    assert len(seen) > 12


def test_a_change_of_language_comes_back_to_its_page_and_is_handed_over_to_be_kept(worker):
    back = re.search(r'name="back" value="([^"]+)"', worker.ask(f"{APP}rules")[2])[1]
    url, head, html = worker.ask(f"{APP}preferences", f"language=da&back={back.replace('%', '%25')}")
    assert (url, head["cookies"]) == (f"{APP}rules", {"language": "da"})
    assert '<html lang="da"' in html


def test_another_site_cannot_post(worker):
    assert worker.ask(f"{APP}notebooks/example", "", origin="https://other.example")[1]["status"] == 403


def test_a_tap_interrupts_the_work_for_a_page_but_never_a_change(worker):
    notebook = worker.ask(f"{APP}notebooks/example", "")[0]
    worker.ask(f"{notebook}/sheet/help", "help=advice")
    worker.is_tapped = True
    turn = {"id": "a", "action": "add", "entries": [{"type": "cleared", "card": "rope", "ignored": True}]}
    assert "Casefile-Version" in dict(worker.ask(f"{notebook}/changes", json.dumps(turn))[1]["headers"])
    assert worker.ask(f"{notebook}/sheet?patient") is None
    worker.is_tapped = False
    assert "data-pending" not in worker.ask(f"{notebook}/sheet?patient")[2]


@pytest.mark.parametrize("level", ["coach", "advice"])
def test_a_turn_is_whole_in_the_file_that_is_saved_ahead_of_its_reply(worker, level):
    notebook = worker.ask(f"{APP}notebooks/example", "")[0]
    worker.ask(f"{notebook}/sheet/help", f"help={level}")
    before = worker.file.read_bytes()
    turn = {"id": "a", "action": "add", "entries": [{"type": "cleared", "card": "rope"}]}
    worker.ask(f"{notebook}/changes", json.dumps(turn))
    assert worker.saved == [worker.file.read_bytes()] != [before]


def test_work_that_a_tap_cuts_short_lets_go_of_its_memory_at_once(worker):
    kept = []

    @worker.bridge.app.get("/work")
    def work():
        deals = np.zeros(1000)
        kept.append(weakref.ref(deals))
        raise KeyboardInterrupt

    assert worker.ask(f"{APP}work") is None
    assert kept[0]() is None


def test_a_tap_waits_for_a_module_that_a_job_has_begun_to_load(tmp_path, monkeypatch):
    (tmp_path / "late.py").write_text("import sys; was_listening = sys.listening[-1]")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "listening", [], raising=False)
    runner = _Interruptible(sys.listening.append)
    done = runner.run(lambda: (__import__("late").was_listening, sys.listening[-1]), (), None)
    assert done[0] == (False, True) and sys.listening[-1] is False


def test_only_pages_without_another_players_secrets_are_kept_for_the_next_start(worker):
    pages = [worker.ask(APP), worker.ask(f"{APP}notebooks/example", ""), worker.ask(f"{APP}play", "")]
    assert ["Casefile-Keep" in dict(head["headers"]) for _, head, _ in pages] == [True, True, False]


def test_each_export_names_its_file_so_that_the_shell_saves_it_and_never_opens_on_it(worker):
    notebook = worker.ask(f"{APP}notebooks/example", "")[0]
    for url in (f"{notebook}/export", f"{APP}export"):
        assert re.search(r'filename=".+\.json"', dict(worker.ask(url)[1]["headers"])["Content-Disposition"])


def test_a_tap_cuts_into_an_export_which_is_whole_when_it_is_asked_for_again(worker):
    notebook = worker.ask(f"{APP}notebooks/example", "")[0]
    worker.is_tapped = True
    assert worker.ask(f"{APP}export") is None
    worker.is_tapped = False
    assert worker.ask(f"{notebook}/code", "")[1]["status"] == 200
    assert len(json.loads(worker.ask(f"{APP}export")[2])["notebooks"]) == 1
