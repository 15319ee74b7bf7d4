"""The event loop, with clients that are slow, many, or gone."""

import re
import select
import socket
import threading
import time

import psutil
import pytest

from assistant.hosting.server import bind, listen
from tests.support.remote import remote_client
from tests.support.server import ROOT, Server
from tests.support.waiting import eventually

HEALTH = b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("connections") / "data") as server:
        yield server


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def receive(connection, is_whole):
    received = b""
    while not is_whole(received):
        part = connection.recv(65536)
        assert part, received[-200:]
        received += part
    return received


def is_healthy(connection):
    connection.sendall(HEALTH)
    return receive(connection, lambda received: received.endswith(b"ok\n")).startswith(b"HTTP/1.1 200")


def test_a_request_that_trickles_in_holds_up_nobody(server):
    with connect(server) as slow, connect(server) as other:
        slow.sendall(HEALTH[:10])
        assert is_healthy(other)
        slow.sendall(HEALTH[10:])
        assert receive(slow, lambda received: received.endswith(b"ok\n"))


def test_a_slow_reader_gets_all_of_many_large_replies(server):
    name = "vendor/htmx/dist/htmx.js"
    content = (ROOT / "static" / name).read_bytes()
    with connect(server) as slow, connect(server) as other:
        slow.sendall(f"GET /static/{name} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * 40 + HEALTH)
        time.sleep(0.3)
        assert is_healthy(other)
        assert receive(slow, lambda received: received.endswith(b"\r\n\r\nok\n")).count(content) == 40


def test_connections_that_come_and_go_are_served_and_let_go(server):
    # On Windows, the process that was started only launches the real one.
    launched = psutil.Process(server.process.pid)
    processes = [launched, *launched.children()]
    for _ in range(3):
        connections = [connect(server) for _ in range(60)]
        assert all(map(is_healthy, connections))
        for number, connection in enumerate(connections):
            connection.sendall(HEALTH[: number % len(HEALTH)] if number % 2 else HEALTH)
            connection.close()
    eventually(
        lambda: [held.status for one in processes for held in one.net_connections()] == [psutil.CONN_LISTEN]
    )


def test_a_photo_picked_by_mistake_gets_the_apps_own_message(server, tmp_path):
    (tmp_path / "photo.jpg").write_bytes(bytes(12_000_000))
    reply = remote_client(server.port).post("/notebooks/import", data={"file": (tmp_path / "photo.jpg", "a")})
    assert reply.status_code == 413 and "1 MB at most" in reply.text


def test_an_endless_body_is_refused_before_it_is_sent(server):
    with connect(server) as connection:
        connection.sendall(b"POST /play HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n")
        assert re.match(rb"HTTP/1.\d 413", connection.recv(100))


@pytest.mark.parametrize(("size", "is_written"), [(2**20, False), (2**25, True)])
def test_the_loop_leaves_a_reply_to_its_thread_unless_that_thread_waits_for_it(monkeypatch, size, is_written):
    has_written, may_end, listener = threading.Event(), threading.Event(), bind("127.0.0.1", 0)

    def app(environ, start_response):
        start_response("200 OK", [("Content-Length", str(size))])(bytes(size))
        has_written.set()
        may_end.wait(60)
        return []

    def step_by_step(sockets, until=None):
        """In the loop's place, with a client that reads nothing."""
        if until:
            return
        with socket.create_connection(listener.getsockname()) as client:
            [door] = [one for one in sockets.values() if one.accepting]
            [channel] = eventually(lambda: door.handle_accept() or list(door.active_channels.values()))
            try:
                channel.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
                assert not channel.writable()
                client.sendall(HEALTH)
                select.select([channel.socket], [], [], 60)
                channel.handle_read()
                assert has_written.wait(60)
                assert channel.writable() is is_written
                may_end.set()
                eventually(channel.writable)
            finally:
                may_end.set()
                channel.handle_close()
                door.task_dispatcher.shutdown()
                door.close()

    monkeypatch.setattr("assistant.hosting.loop.run", step_by_step)
    listen(app, listener, None)()
    assert has_written.is_set()
