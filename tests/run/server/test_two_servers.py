"""Two server processes on one database behave as one."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.remote import remote_client
from tests.support.server import Server


@pytest.fixture(scope="module")
def ports(tmp_path_factory):
    """They start at the same moment, on a folder that has no database yet."""
    data = tmp_path_factory.mktemp("two") / "data"
    servers = [Server(data, "--guess-limit", "3"), Server(data, "--guess-limit", "3", "--proxy", "127.0.0.9")]
    try:
        for server in servers:
            server.launch()
        yield [server.wait().port for server in servers]
    finally:
        for server in servers:
            server.kill()


def at_once(send, things):
    with ThreadPoolExecutor(8) as threads:
        return [reply.status_code for reply in threads.map(send, things)]


def tabs_of(phone, ports):
    """The same device, once at each server."""
    tabs = [remote_client(port) for port in ports]
    for tab in tabs:
        tab.set_cookie("casefile_device", phone.get_cookie("casefile_device").value)
    return tabs


def test_turns_sent_to_both_at_once_each_count_once(ports):
    phone = remote_client(*ports)
    notebook = phone.post("/notebooks/example").location
    before = phone.get(f"{notebook}/export").json

    def send(pair):
        tab, number = pair
        entry = {"type": "cleared", "card": before["hand"][0], "number": number}
        return tab.post(f"{notebook}/changes", json={"id": str(number), "action": "add", "entries": [entry]})

    tabs = tabs_of(phone, ports)
    assert set(at_once(send, [(tab, number) for number in range(10) for tab in tabs])) == {200}
    for tab in tabs:
        added = tab.get(f"{notebook}/export").json["log"][len(before["log"]) :]
        assert sorted(entry["number"] for entry in added) == list(range(10))


def test_a_move_sent_to_both_at_once_is_made_once(ports):
    phones = [remote_client(*ports), remote_client(*ports)]
    table = phones[0].post("/tables", data={"name": "Ada", "suspect": "plum"}).location
    phones[1].post(f"{table}/sit", data={"name": "Bo", "suspect": "green"})
    phones[0].post(f"{table}/start")
    number = re.search(r'name="number" value="(\d+)"', phones[0].get(table).text)[1]

    def roll(tab):
        return tab.post(
            f"{table}/move", data={"move": "roll", "number": number}, headers={"HX-Request": "true"}
        )

    tabs = [tab for phone in phones for tab in tabs_of(phone, ports)]
    assert sorted(at_once(roll, tabs)) == [200, 409, 409, 409]
    first, second = (tab.get(f"{table}/state") for tab in tabs[:2])
    assert (first.status_code, first.text) == (200, second.text)


def test_they_share_a_rate_limit_and_neither_believes_a_strangers_forwarded_headers(ports):
    phone = remote_client(*ports)
    claims = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in range(5)]
    assert [phone.get("/join?code=A", headers=claim).status_code for claim in claims] == [404] * 3 + [429] * 2
    for _ in ports:
        reply = phone.get("/", headers={"X-Forwarded-Host": "other.test", "X-Forwarded-Proto": "https"})
        assert "other.test" not in reply.text and "Secure" not in reply.headers["Set-Cookie"]
