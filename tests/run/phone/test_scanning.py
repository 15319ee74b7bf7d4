"""The QR code and the scanner in Chromium. The app runs natively here, which spares a start of Pyodide."""

import base64
import lzma
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.alone import CodePhone, alone_app
from tests.support.browser import assert_accessible, launch, look_for_overflow, new_phone
from tests.support.coded_games import own_deck, views
from tests.support.server import ROOT

# The camera sees `picture`, once there is one.
CAMERA = """navigator.mediaDevices.getUserMedia = async () => {
  if (sessionStorage.denied) throw new DOMException("no", "NotAllowedError");
  const canvas = Object.assign(document.createElement("canvas"), { width: 480, height: 640 });
  const context = canvas.getContext("2d");
  setInterval(() => (window.picture ? context.drawImage(picture, 60, 0) : context.fillRect(0, 0, 9, 9)), 100);
  const stream = canvas.captureStream(), [track] = stream.getTracks(), stop = track.stop.bind(track);
  sessionStorage.camera = "on";
  track.stop = () => stop((sessionStorage.camera = "off"));
  return stream;
};"""
HOLD_UP = """async (png) => {
  window.picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (one) => one.charCodeAt())]));
}"""


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    return alone_app(tmp_path_factory.mktemp("alone"))


@pytest.fixture
def page(playwright, site):
    """With the site's decoder. `page.phone` answers for the app."""
    browser, problems = launch(playwright), []
    page = new_phone(browser, problems, base_url="https://phone.test")
    release = re.search(r'<script id="release".*?</script>', (site / "index.html").read_text("utf-8"))[0]

    def answer(route, request):
        url = urlsplit(request.url)
        page.asked.append(url.path)
        if url.path.endswith("phone/page.js"):
            return route.fulfill(content_type="text/javascript")
        if "/static/" in url.path:
            return route.fulfill(path=ROOT / "static" / url.path.split("/", 3)[3])
        if url.path.startswith("/scanner/"):
            if url.path.endswith(".wasm"):
                body = lzma.decompress((site / f"{url.path[1:]}.xz").read_bytes())
                return route.fulfill(body=body, content_type="application/wasm")
            return route.fulfill(path=site / url.path[1:])
        headers = {
            key: value for key, value in request.headers.items() if key in ("content-type", "hx-request")
        }
        reply = page.phone.client.open(
            f"{url.path}?{url.query}", method=request.method, data=request.post_data_buffer, headers=headers
        )
        body = reply.text.replace("</head>", f"{release}</head>")
        return route.fulfill(status=reply.status_code, headers=dict(reply.headers), body=body)

    page.asked = []
    page.context.route("https://phone.test/**", answer)
    page.context.add_init_script(CAMERA)
    yield page
    look_for_overflow(page)
    browser.close()
    assert problems == []


def screenshot_of(page, phone):
    page.phone = phone
    phone.invitation()
    page.goto(f"{phone.url}/code")
    return page.screenshot()


def photo(png):
    return {"name": "photo.png", "mimeType": "image/png", "buffer": png}


def test_sixty_turns_of_six_players_are_read_from_a_small_screen_and_the_camera_stops(alone, page):
    host = CodePhone(alone, views(60)[0])
    screen = screenshot_of(page, host)
    assert int.from_bytes(screen[16:20]) == 360
    assert not [path for path in page.asked if "scanner" in path]

    page.phone = CodePhone(alone, views(0)[1])
    page.goto("/code")
    expect(page.locator("#camera")).to_be_visible()
    assert page.evaluate("sessionStorage.camera") == "on"
    page.evaluate(HOLD_UP, base64.b64encode(screen).decode())
    expect(page.locator("#take-seat")).to_contain_text("You get the 60 turns so far")
    assert urlsplit(page.url).path == host.link().partition("#")[2]
    assert page.evaluate("sessionStorage.camera") == "off"


def test_without_a_camera_a_photo_of_the_densest_code_is_read(alone, page):
    screen = screenshot_of(page, CodePhone(alone, views(390, own_deck())[0]))
    assert page.locator(".qr").get_attribute("viewBox") == "0 0 123 123"

    page.evaluate("sessionStorage.denied = true")
    page.phone = CodePhone(alone, views(0)[1])
    page.goto("/code")
    expect(page.locator("[data-when=denied]")).to_be_visible()
    page.set_input_files("#photo", photo(page.screenshot()))
    expect(page.locator("[data-when=none]")).to_be_visible()
    assert_accessible(page)
    page.set_input_files("#photo", photo(screen))
    expect(page.locator("#take-seat")).to_contain_text("You get the 390 turns so far")
