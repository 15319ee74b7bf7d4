"""What a server still does after SIGTERM."""

import http.client
import os
import signal
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import Flask

from assistant.hosting import server
from tests.support.waiting import eventually

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows ends a process at once on SIGTERM")
LONG = b"x" * 8_000_000


@pytest.fixture
def stopped(monkeypatch):
    """Serves in this thread until `client`, in another, has sent the signal and the server has ended."""
    monkeypatch.setattr(server, "THREADS", 1)
    made, create = [], server.create_server
    monkeypatch.setattr(server, "create_server", lambda *a, **k: made.append(create(*a, **k)) or made[0])
    app, release = Flask(__name__), threading.Event()
    app.add_url_rule("/", "held", lambda: release.wait(60) and LONG)
    listener = server.bind("127.0.0.1", 0)
    address, serve = listener.getsockname(), server.listen(app, listener, None)

    def is_refusing():
        with socket.socket() as probe:
            return probe.connect_ex(address) != 0

    def client(count, then):
        connections = [http.client.HTTPConnection(*address, timeout=60) for _ in range(count)]
        try:
            for connection in connections:
                connection.request("GET", "/")
            eventually(
                lambda: sum(bool(one.requests) for one in [*made[0].active_channels.values()]) == count
            )
        finally:
            os.kill(os.getpid(), signal.SIGTERM)
        eventually(is_refusing, seconds=20)
        return then(connections, release)

    def run(count, then):
        with ThreadPoolExecutor(1) as thread:
            result = thread.submit(client, count, then)
            serve()
            return result.result()

    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    yield run
    signal.signal(signal.SIGTERM, before)
    release.set()


def test_requests_that_are_running_or_queued_get_their_whole_replies_and_no_more_are_let_in(
    stopped, monkeypatch
):
    def read(connections, release):
        release.set()
        return [len(connection.getresponse().read()) for connection in connections]

    monkeypatch.setattr(server, "STOP_SECONDS", 60)
    assert stopped(3, read) == [len(LONG)] * 3


def test_a_request_that_never_ends_does_not_keep_the_server_from_stopping(stopped, monkeypatch):
    monkeypatch.setattr(server, "STOP_SECONDS", 0.1)
    assert not stopped(1, lambda connections, release: release).is_set()
