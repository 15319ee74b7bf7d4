"""The Caddyfile in docs/hosting.md, in a real Caddy on loopback."""

import os
import re
import shutil
import ssl
import subprocess
from types import SimpleNamespace

import pytest

from assistant.web.links import qr_svg
from tests.support.remote import remote_client
from tests.support.server import LAN_NAME, ROOT, Server, free_port, wait_for_port
from tests.support.waiting import eventually

# Caddy then listens on one loopback port, signs its own certificate, and changes nothing on the machine.
CONTAINED = """
    admin off
    skip_install_trust
    local_certs
    auto_https disable_redirects
    ocsp_stapling off
"""
TABLE = {"name": "Ada", "suspect": "plum"}


def caddyfile(port, backend):
    text = re.search(r"```caddyfile\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text("utf-8"), re.DOTALL)[
        1
    ]
    changes = {
        "{\n": "{" + CONTAINED,
        "casefile.example.org {": f"{LAN_NAME}:{port} {{\n bind 127.0.0.1",
        ":5050": f":{backend}",
        "lb_try_duration 5s": "lb_try_duration 100ms",
    }
    for documented, here in changes.items():
        assert documented in text
        text = text.replace(documented, here, 1)
    return text


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    caddy = os.environ.get("CASEFILE_CADDY") or shutil.which("caddy")
    assert caddy, "These tests need Caddy, which scripts/test.py installs."
    folder, port = tmp_path_factory.mktemp("site"), free_port()
    log, root = folder / "caddy.log", folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"
    with (
        Server(folder / "data", "--proxy", "127.0.0.1", "--guess-limit", "2") as server,
        log.open("wb") as file,
    ):
        (folder / "Caddyfile").write_text(caddyfile(port, server.port))
        home = {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
        process = subprocess.Popen(
            [caddy, "run"], cwd=folder, env=os.environ | home, stdout=file, stderr=file
        )
        try:
            wait_for_port(process, port, log)
            eventually(lambda: "certificate obtained" in log.read_text("utf-8"))
            tls = ssl.create_default_context(cafile=root)
            site = SimpleNamespace(server=server, log=log, url=f"https://{LAN_NAME}:{port}")
            site.phone = lambda: remote_client(port, tls=tls, name=LAN_NAME)
            eventually(lambda: is_up(site))
            yield site
        finally:
            process.kill()
            process.wait()


@pytest.fixture
def site(started):
    """One test kills the server."""
    if started.server.process.poll() is not None:
        started.server.start()
    return started


def is_up(site):
    try:
        return site.phone().get("/health").text == "ok\n"
    except ssl.SSLError:
        return False


def drawing_of(address):
    return re.search(r"<svg.*</svg>", qr_svg(address, ""))[0]


def test_links_and_qr_codes_have_the_public_address(site):
    phone = site.phone()
    assert drawing_of(f"{site.url}/") in phone.get("/").text
    table = phone.post("/tables", data=TABLE, headers={"Origin": site.url}).location
    lobby = phone.get(table).text
    assert site.url + table in lobby and drawing_of(site.url + table) in lobby
    assert "127.0.0.1" not in lobby


def test_cookies_are_secure(site):
    reply = site.phone().post("/preferences", data={"theme": "dark"})
    cookies = reply.headers.getlist("Set-Cookie")
    assert len(cookies) == 2 and all("; Secure" in cookie for cookie in cookies)
    assert "Strict-Transport-Security" in reply.headers


def test_a_write_from_the_same_name_without_https_is_refused(site):
    origin = site.url.replace("https", "http")
    assert site.phone().post("/tables", data=TABLE, headers={"Origin": origin}).status_code == 403


def test_the_limits_count_the_address_that_the_proxy_saw(site):
    def guess(client, claimed):
        return client.get("/join?code=AAAAAA", headers={"X-Forwarded-For": claimed}).status_code

    assert [guess(site.phone(), f"192.0.2.{number}") for number in range(3)] == [404, 404, 429]
    # As the proxy passes on another client.
    assert guess(remote_client(site.server.port), "192.0.2.9") == 404


def test_no_log_has_a_secret_even_when_requests_fail(site):
    phone = site.phone()
    table = phone.post("/tables", data=TABLE).location
    headers = {"Referer": site.url + table}
    assert phone.get(table, headers=headers).status_code == 200
    site.server.kill()
    assert phone.get(table, headers=headers).status_code == 502
    eventually(lambda: '"status":502' in site.log.read_text("utf-8"))
    logs = site.log.read_text("utf-8") + site.server.log.read_text("utf-8")
    assert table.split("/")[-1] not in logs and phone.get_cookie("casefile_device").value not in logs
