"""`casefile serve`: what it prints, what it refuses, and how it stops."""

import http.client
import os
import re
import socket
from functools import partial

import ifaddr
import psutil
import pytest
import segno
from click.testing import CliRunner

from assistant.cli import main
from assistant.hosting import network, server
from assistant.store.database import FILE_NAME, Database
from assistant.web import create_app
from assistant.web.links import shareable
from assistant.web.settings import Settings
from tests.support.disks import run_sql
from tests.support.server import Server
from tests.support.waiting import eventually, has_ended

LAPTOP = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.3.4", "wlp2s0": "192.168.1.23"}


@pytest.fixture
def interfaces(monkeypatch):
    def pretend(addresses):
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return pretend


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Runs the command in this process, up to the point where it would let requests in."""
    monkeypatch.setattr(server, "set_up_logging", lambda: None)
    monkeypatch.setattr(server, "warm_up", lambda app: None)
    monkeypatch.setattr(server, "listen", lambda app, listener, proxy: listener.close)
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*flags, charset="utf-8"):
        runner = CliRunner(charset=charset, env={"LC_ALL": "C"})
        return runner.invoke(main, ["--port", "0", "--data", str(tmp_path), *flags], catch_exceptions=False)

    return run


def modules_of(drawing):
    """The dark and light squares of a code drawn in half blocks, where a block is light."""
    rows = []
    for line in drawing:
        rows += [[char not in "█▀" for char in line], [char not in "█▄" for char in line]]
    return rows


def test_it_prints_the_address_for_phones_and_its_qr_code(serve, interfaces):
    interfaces(LAPTOP)
    output = serve().output
    address = re.search(r"scan the code or open (http://192\.168\.1\.23:\d+)\n", output)[1]
    expected = [list(map(bool, row)) for row in segno.make_qr(address).matrix_iter(border=2)]
    assert modules_of(line for line in output.splitlines() if "█" in line or "▀" in line)[:-1] == expected
    assert "try http://172.17.0.1:" in output and "169.254" not in output


def test_a_console_without_block_characters_gets_the_address_alone(serve, interfaces):
    interfaces(LAPTOP)
    output = serve(charset="cp1252").output
    assert "http://192.168.1.23:" in output and "\\u" not in output


def test_it_promises_phones_nothing_that_they_cannot_reach(serve, interfaces):
    interfaces(LAPTOP)
    assert "On a phone" not in serve("--host", "127.0.0.1").output
    interfaces({"lo": "127.0.0.1"})
    assert "on no network" in serve().output


def test_the_wifi_comes_before_cables_and_virtual_networks(interfaces):
    interfaces(
        {
            "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
            "Realtek PCIe GbE Family Controller": "10.0.0.2",
            "Intel(R) Wi-Fi 6 AX201": "192.168.0.9",
        }
    )
    assert network.addresses("0.0.0.0") == ["192.168.0.9", "10.0.0.2", "172.20.0.1"]


@pytest.mark.parametrize(
    ("listening", "opened", "shared"),
    [
        ("0.0.0.0", "http://localhost:5050", "http://192.168.1.23:5050"),
        ("0.0.0.0", "http://127.0.0.1:8000", "http://192.168.1.23:8000"),
        ("0.0.0.0", "http://[::1]:8000", "http://192.168.1.23:8000"),
        ("0.0.0.0", "http://laptop.local:5050", "http://laptop.local:5050"),
        ("127.0.0.1", "http://localhost:5050", "http://localhost:5050"),
        ("127.0.0.1", "https://club.example", "https://club.example"),
    ],
)
def test_a_shared_link_is_one_that_a_phone_can_open(tmp_path, interfaces, listening, opened, shared):
    interfaces(LAPTOP)
    settings = Settings(tmp_path, address_for_others=partial(network.address_for_others, listening))
    with create_app(settings).test_request_context(base_url=opened):
        assert shareable("/join") == f"{shared}/join"


def test_a_busy_port_gets_a_clear_message(serve, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = serve("--host", "127.0.0.1", "--port", str(port))
    assert result.exit_code == 1
    assert f"Port {port} is already in use" in result.output and "--port" in result.output
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("flags", "said"),
    [(["--host", "a..b"], "can't listen on"), (["--proxy", "localhost"], "IP address")],
)
def test_a_wrong_address_gets_a_clear_message(serve, flags, said):
    result = serve(*flags)
    assert result.exit_code and said in result.output


def test_a_database_that_cannot_be_used_is_named(serve, tmp_path):
    run_sql(Database(tmp_path).path, "PRAGMA user_version = 999")
    assert "from a newer Casefile" in serve().output
    (tmp_path / FILE_NAME).write_text("not a database, " * 100)
    result = serve()
    assert result.exit_code == 1
    assert "is damaged" in result.output and str(tmp_path / FILE_NAME) in result.output


def test_a_real_server_keeps_connections_and_stops_cleanly(tmp_path):
    with Server(tmp_path / "data") as running:
        connection = http.client.HTTPConnection("127.0.0.1", running.port)

        def get(**headers):
            connection.request("GET", "/static/css/base.css", headers=headers)
            reply = connection.getresponse()
            reply.read()
            return reply

        unchanged = {"If-None-Match": get().headers["ETag"]}
        replies = [get(**unchanged), get(**unchanged), get(**unchanged, Connection="close")]
        assert [(reply.status, reply.will_close) for reply in replies] == [(304, False)] * 2 + [(304, True)]

        workers = psutil.Process(running.process.pid).children(recursive=True)
        running.process.terminate()
        assert running.process.wait(30) == 0 or os.name == "nt"
        eventually(lambda: all(has_ended(worker.pid) for worker in workers))
    assert workers and "Traceback" not in running.log.read_text("utf-8")


def test_it_does_not_start_on_an_emptied_database(serve, tmp_path):
    (tmp_path / FILE_NAME).touch()
    result = serve()
    assert (result.exit_code, "empty or is not Casefile's" in result.output) == (1, True)
    assert str(tmp_path / FILE_NAME) in result.output


def test_games_expire_only_if_the_host_says_when(serve, monkeypatch):
    asked = []
    monkeypatch.setattr("assistant.store.expiry.keep_expiring", lambda database, days: asked.append(days))
    serve()
    serve("--expire-days", "30")
    assert asked == [30]
