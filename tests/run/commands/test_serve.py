"""`casefile serve`: what it prints, what it refuses, and how it stops."""

import re
import socket
from functools import partial

import ifaddr
import pytest
import segno
from click.testing import CliRunner

from assistant.run.commands import main
from assistant.run.server import network, serving
from assistant.store.database import FILE_NAME, Database
from assistant.web import create_app
from assistant.web.context import Settings
from assistant.web.links import shareable
from tests.support.disks import run_sql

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
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    monkeypatch.setattr(serving, "warm_up", lambda app: setattr(run, "app", app))
    monkeypatch.setattr(serving, "listen", lambda app, listener, proxy: listener.close)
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


def test_it_does_not_start_on_an_emptied_database(serve, tmp_path):
    (tmp_path / FILE_NAME).touch()
    result = serve()
    assert (result.exit_code, "empty or is not Casefile's" in result.output) == (1, True)
    assert str(tmp_path / FILE_NAME) in result.output


def test_games_expire_only_if_the_host_says_when(serve, monkeypatch):
    asked = []
    monkeypatch.setattr("assistant.store.library.keep_expiring", lambda database, days: asked.append(days))
    serve()
    serve("--expire-days", "30")
    assert asked == [30]


NEARBY = [
    *("127.0.0.1", "192.168.1.7", "10.1.2.3", "172.20.10.2", "169.254.9.9", "100.64.0.1", "100.127.255.254"),
    *("::1", "::ffff:192.168.1.7", "fe80::7", "fe80::7%wlan0", "fd12:3456::7", "2001:db8:1:2:aaaa::7"),
]
PUBLIC = [
    *("203.0.113.9", "::ffff:203.0.113.9", "172.32.0.1", "100.128.0.1", "2001:db8:1:3::7", ""),
    # Tunnels from the internet, and a neighbour at a hosting company.
    *("2002:cb00:7109::1", "2001:0:cb00:7109::1", "198.51.100.8"),
]


@pytest.mark.parametrize(
    ("flags", "refused"), [([], PUBLIC), (["--host", "0.0.0.0"], []), (["--proxy", "127.0.0.1"], [])]
)
def test_public_addresses_get_in_only_if_the_host_says_so(serve, interfaces, flags, refused):
    """The addresses are only written into the WSGI environment."""
    interfaces({**LAPTOP, "eth0": "198.51.100.7", "wlan0": ("2001:db8:1:2::23", 0, 0)})
    serve(*flags)
    client, claim = serve.app.test_client(), {"X-Forwarded-For": "192.168.1.7"}
    replies = {
        address: client.get("/health", environ_base={"REMOTE_ADDR": address}, headers=claim)
        for address in NEARBY + PUBLIC
    }
    assert [address for address, reply in replies.items() if reply.status_code != 200] == refused


def test_a_refused_client_changes_nothing_and_both_it_and_the_host_are_told_the_way(serve, caplog, tmp_path):
    serve()
    for language in ("en", "da"):
        reply = serve.app.test_client().post(
            "/notebooks/example",
            environ_base={"REMOTE_ADDR": PUBLIC[0]},
            headers={"Accept-Language": language},
        )
        assert reply.status_code == 403 and "--host 0.0.0.0" in reply.text
    assert "enheder" in reply.text and caplog.text.count("--host 0.0.0.0") == 1
    assert run_sql(tmp_path / FILE_NAME, "SELECT count(*) FROM notebooks") == [(0,)]
