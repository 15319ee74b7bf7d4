"""The server, with clients that are slow, many, or gone."""

import http.client
import select
import socket
from contextlib import closing

import psutil
import pytest

from assistant.run.server.serving import THREADS
from assistant.store.database import FILE_NAME
from assistant.web.device import COOKIE
from tests.support.disks import run_sql
from tests.support.remote import remote_client
from tests.support.server import ROOT, Server
from tests.support.waiting import eventually

HEALTH = b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("connections") / "data"
    with Server(data, "--proxy", "127.0.0.1", "--guess-limit", "1") as server:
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


def test_a_connection_that_falls_silent_before_its_headers_end_is_closed(tmp_path):
    server = Server(tmp_path / "data")
    hasty = "from assistant.run.server import serving as s; s._IDLE_SECONDS = 1; s.warm_up = id"
    server.program[1] = hasty + server.program[1]
    with server, connect(server) as mute, connect(server) as halting, connect(server) as later:
        halting.sendall(HEALTH[:30])
        assert is_healthy(later)
        later.sendall(HEALTH[:30])
        assert [one.recv(1) for one in (mute, halting, later)] == [b""] * 3


def test_bodies_that_trickle_in_hold_no_thread_and_half_a_body_is_never_acted_on(server):
    phone = remote_client(server.port)
    phone.get("/")
    [(before,)] = run_sql(server.data / FILE_NAME, count := "SELECT count(*) FROM tables")
    head = (
        f"POST /tables HTTP/1.1\r\nHost: localhost\r\nCookie: {COOKIE}={phone.get_cookie(COOKIE).value}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 25\r\n\r\nsuspect=plum&name=Ada"
    )
    with connect(server) as other:
        slow = [connect(server) for _ in range(THREADS + 1)]
        for connection in slow:
            connection.sendall(head.encode())
        assert is_healthy(other)
        for connection in slow[1:]:
            connection.close()
    with slow[0] as last:
        last.sendall(b"lind")
        assert last.recv(100).startswith(b"HTTP/1.1 303")
    assert run_sql(server.data / FILE_NAME, count) == [(before + 1,)]


def test_a_body_in_chunks_arrives_whole(server):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST", "/preferences", iter([b"theme=", b"dark"]), form)
        assert "theme=dark" in connection.getresponse().headers["Set-Cookie"]


def test_a_connection_is_kept_after_a_reply_with_no_body(server):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:

        def get(**headers):
            connection.request("GET", "/static/css/base.css", headers=headers)
            reply = connection.getresponse()
            reply.read()
            return reply

        unchanged = {"If-None-Match": get().headers["ETag"]}
        replies = [get(**unchanged), get(**unchanged), get(**unchanged, Connection="close")]
    assert [(reply.status, reply.will_close) for reply in replies] == [(304, False)] * 2 + [(304, True)]


def test_a_slow_reader_gets_all_of_many_large_replies(server):
    name = "vendor/htmx/dist/htmx.js"
    content = (ROOT / "static" / name).read_bytes()
    with connect(server) as slow, connect(server) as other:
        slow.sendall(f"GET /static/{name} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * 40 + HEALTH)
        select.select([slow], [], [], 30)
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


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        (b"Content-Length: 999999999\r\n\r\n", b"413"),
        (b"Long: " + b"a" * 66_000 + b"\r\n\r\n", b"431"),
        (b"Endless: " + b"a" * 66_000, b"400"),
    ],
    ids=["body", "headers", "unfinished headers"],
)
def test_what_is_too_large_is_refused_at_once(server, rest, status):
    with connect(server) as connection:
        connection.sendall(b"POST /play HTTP/1.1\r\nHost: localhost\r\n" + rest)
        assert connection.recv(100).startswith(b"HTTP/1.1 " + status)


def test_only_the_proxys_own_header_names_the_client(server):
    def guess(**headers):
        with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
            connection.request(
                "GET", "/join?code=AAAAAA", headers={"X-Forwarded-For": "192.0.2.1", **headers}
            )
            return connection.getresponse().status

    assert [guess(), guess(X_Forwarded_For="192.0.2.2")] == [404, 429]


def test_a_repeated_poll_sees_each_change_at_once_and_is_answered_only_to_its_own_device(server):
    phone, stranger = remote_client(server.port), remote_client(server.port)
    notebook = phone.post("/notebooks/example").location
    version = phone.get(f"{notebook}/live").headers["Casefile-Version"]
    polls = [f"{notebook}/{path}?unless={version}" for path in ("live", "table/pulse")]

    def ask(client):
        return [client.get(poll).status_code for poll in polls]

    assert [ask(phone), ask(phone), ask(stranger)] == [[204, 204], [204, 204], [404, 404]]
    # As another server would.
    run_sql(server.data / FILE_NAME, "UPDATE notebooks SET version = version + 1")
    assert ask(phone) == [200, 205]


def test_new_devices_that_send_the_same_poll_share_no_cookie_and_see_the_table_change(server):
    host = remote_client(server.port)
    table = host.post("/tables", data={"name": "Ada", "suspect": "plum"}).location
    poll = f"{table}/state?version={host.get(f'{table}/state').headers['Table-Version']}"
    first, second = (remote_client(server.port).get(poll) for _ in range(2))
    assert (first.status_code, second.status_code) == (204, 204)
    assert "Set-Cookie" in first.headers and "Set-Cookie" not in second.headers
    remote_client(server.port).post(f"{table}/sit", data={"name": "Bo", "suspect": "green"})
    assert remote_client(server.port).get(poll).status_code == 200
