"""Headers, cross-site writes, size limits, rate limits and static files."""

import gzip
import io
import json
import re
import time

import pytest
from flask import Flask, url_for

from assistant.record.errors import MAX_BYTES
from assistant.web import assets
from assistant.web.context import LIMIT_SECONDS
from assistant.web.guards import FORM_BYTES, IMPORT_BYTES, RECORD_BYTES
from tests.support.apps import copied_app
from tests.support.records import positions

GZIP = {"Accept-Encoding": "gzip"}


def write(client, **headers):
    return client.post("/preferences", headers={name.replace("_", "-"): v for name, v in headers.items()})


@pytest.mark.parametrize("path", ["/", "/nowhere", "/health", "/static/css/base.css"])
def test_every_reply_has_a_strict_policy(client, path):
    headers = client.get(path).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
    assert not re.search(r"unsafe|\*|https?:", policy)
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == ("nosniff", "same-origin")


@pytest.mark.parametrize("path", ["/", "/nowhere", "/static/nowhere"])
def test_pages_stay_out_of_caches(client, path):
    reply = client.get(path, headers=GZIP)
    assert reply.cache_control.private and reply.cache_control.no_store
    assert {"Cookie", "Accept-Language", "HX-Request"} <= set(reply.vary)


def test_the_cookie_is_hidden_from_scripts_and_other_sites(client):
    plain = client.get("/").headers["Set-Cookie"]
    assert "HttpOnly" in plain and "SameSite=Lax" in plain and "Secure" not in plain
    assert "Secure" in client.get("https://localhost/").headers["Set-Cookie"]
    assert "Set-Cookie" not in client.get("/health").headers


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test"},
        {"Origin": "http://localhost:8000"},
        {"Origin": "http://localhost.other.test"},
        {"Origin": "null"},
        {"Origin": ""},
        {"Origin": "http://["},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site", "Origin": "http://localhost"},
    ],
)
def test_a_write_from_another_site_is_refused(client, headers):
    assert write(client, **headers).status_code == 403


def test_a_write_from_the_app_or_a_script_is_let_in(client):
    assert write(client).status_code == 303
    assert write(client, Origin="http://localhost").status_code == 303
    assert write(client, Origin="https://localhost", Sec_Fetch_Site="same-origin").status_code == 303


def test_a_plain_page_cannot_write_to_the_secure_site(client):
    assert (
        client.post("https://localhost/preferences", headers={"Origin": "http://localhost"}).status_code
        == 403
    )


def test_a_link_from_another_site_opens(client):
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


@pytest.mark.parametrize("host", ["x" * 300, "a b", "localhost:99999", "[1]", "a..b"])
def test_a_host_that_cannot_be_read_is_refused(app, host):
    reply = app.test_client(use_cookies=False).get("/", environ_overrides={"HTTP_HOST": host})
    assert reply.status_code == 400


def test_a_query_with_raw_bytes_is_read(client):
    assert client.get("/", environ_overrides={"QUERY_STRING": "\xff=\xfe"}).status_code == 200


def every_route(app, method):
    for rule in app.url_map.iter_rules():
        if method in rule.methods:
            yield rule.endpoint, re.sub(r"<[^>]+>", "1", rule.rule)


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_every_route_refuses_a_large_body(app, client, method):
    for endpoint, path in every_route(app, method):
        most = IMPORT_BYTES if endpoint == "home.import_file" else RECORD_BYTES
        assert client.open(path, method=method, data=bytes(most + 1)).status_code == 413, endpoint


def test_every_route_refuses_a_cross_site_write(app, client):
    for endpoint, path in every_route(app, "POST"):
        assert client.post(path, headers={"Origin": "http://other.test"}).status_code == 403, endpoint


def test_a_form_is_small_however_it_is_sent(client):
    assert client.post("/preferences", data={"back": "x" * FORM_BYTES}).status_code == 413
    assert client.post("/preferences", data={"file": (io.BytesIO(bytes(FORM_BYTES)), "a")}).status_code == 413


def test_the_largest_record_is_imported_from_utf_16(client):
    record = {**positions("standard")[0]["record"], "note": ""}
    record["note"] = "x" * (MAX_BYTES - len(json.dumps(record)))
    file = io.BytesIO(json.dumps(record).encode("utf-16"))
    notebook = client.post("/notebooks/import", data={"file": (file, "game.json")}).location
    entry = {"type": "cleared", "card": record["hand"][0], "note": "x" * FORM_BYTES}
    reply = client.post(f"{notebook}/changes", json={"id": "1", "action": "add", "entries": [entry]})
    assert (reply.status_code, "1 MB" in reply.text) == (422, True)


@pytest.fixture
def strict(tmp_path):
    return copied_app(tmp_path, game_limit=2, guess_limit=2).test_client()


def open_table(client, address="192.0.2.1"):
    return client.post(
        "/tables", data={"name": "Ada", "suspect": "plum"}, environ_base={"REMOTE_ADDR": address}
    )


def test_new_games_are_limited_for_each_address_and_for_a_while(strict, monkeypatch):
    assert [open_table(strict).status_code for _ in range(3)] == [303, 303, 429]
    assert LIMIT_SECONDS - 60 < int(open_table(strict).headers["Retry-After"]) <= LIMIT_SECONDS
    assert open_table(strict, "192.0.2.2").status_code == 303
    later = time.time() + LIMIT_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert open_table(strict).status_code == 303


def test_an_ipv6_client_cannot_dodge_the_limit_within_its_network(strict):
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1"]
    assert [open_table(strict, address).status_code for address in addresses] == [303, 303, 429, 303]


def test_a_limit_of_zero_is_no_limit(tmp_path):
    assert open_table(copied_app(tmp_path, game_limit=0).test_client()).status_code == 303


def test_only_wrong_codes_use_up_guesses(strict):
    open_table(strict)
    with strict.application.extensions["database"].read() as db:
        right = db.execute("SELECT code FROM tables").fetchone()["code"]
    codes = [right, right, right, "wrong", right, "wrong", "wrong", right]
    statuses = [strict.get("/join", query_string={"code": code}).status_code for code in codes]
    assert statuses == [303, 303, 303, 404, 303, 404, 429, 429]


def release(folder, script):
    """The address of a module, and a client, for a release with this script."""
    (folder / "js").mkdir(exist_ok=True)
    (folder / "js" / "main.js").write_text('import "./other.js";')
    (folder / "js" / "other.js").write_text(script)
    app = Flask(__name__, static_folder=folder, static_url_path="/static")
    assets.init_app(app, folder)
    with app.test_request_context():
        return url_for("static", filename="js/main.js"), app.test_client()


def test_a_phone_keeps_static_files_and_those_they_import(tmp_path):
    address, client = release(tmp_path, "old")
    for reply in (client.get(address), client.get(address.replace("main", "other"))):
        assert reply.mimetype == "text/javascript"
        assert reply.cache_control.immutable and reply.cache_control.max_age > 10**7


def test_after_an_upgrade_no_static_file_is_stale(tmp_path):
    old, _ = release(tmp_path, "old")
    assert release(tmp_path, "old")[0] == old
    new, client = release(tmp_path, "new")
    assert new != old
    for address in (old.replace("main", "other"), "/static/js/other.js"):
        reply = client.get(address)
        assert (reply.text, reply.headers["Cache-Control"]) == ("new", "no-cache")
        assert client.get(address, headers={"If-None-Match": reply.headers["ETag"]}).status_code == 304


def test_only_static_files_are_served(client):
    assert client.get("/static/../pyproject.toml").status_code == 404
    assert client.get("/static/css").status_code == 404


@pytest.mark.parametrize("path", ["/play", "/static/css/base.css"])
def test_text_is_packed_for_a_browser_that_takes_it(client, path):
    plain, packed = client.get(path), client.get(path, headers=GZIP)
    assert gzip.decompress(packed.data) == plain.data
    assert len(packed.data) == packed.content_length < len(plain.data) / 2
    assert "Accept-Encoding" in packed.vary and "Accept-Encoding" in plain.vary


def test_a_page_that_another_site_asks_for_is_not_packed(client):
    assert client.get("/play", headers={**GZIP, "Sec-Fetch-Site": "cross-site"}).content_encoding is None
