"""What phones do otherwise than a computer: they sleep, follow a theme, and have narrow screens."""

from contextlib import closing

import pytest

from tests.support.browser import look_for_overflow, new_phone
from tests.support.taps import tap
from tests.support.waiting import eventually

# As in WebKit, the first lock of a page is granted only during a tap or a key press.
WEBKIT = """{
  window.locks = [];
  navigator.wakeLock.request = async () => {
    const isTap = window.event?.isTrusted && ["pointerup", "click", "keydown"].includes(window.event.type);
    if (!isTap && !locks.length) throw new DOMException("Permission was denied", "NotAllowedError");
    locks.push({ released: false });
    return locks.at(-1);
  };
}"""
HELD = "locks.filter((lock) => !lock.released).length"
AWAKE = "<script type=module src=/static/js/awake.js></script><button>Roll</button>"


@pytest.mark.parametrize("path", ["awake", "framed"])
def test_the_screen_is_kept_awake_from_the_first_tap_and_again_after_being_hidden(phone, server, path):
    phone.route("**/awake", lambda route: route.fulfill(content_type="text/html", body=AWAKE))
    phone.route("**/framed", lambda route: route.fulfill(content_type="text/html", body="<iframe src=awake>"))
    phone.add_init_script(WEBKIT)
    # Browsers treat localhost as they do HTTPS.
    phone.goto(f"http://localhost:{server.port}/{path}")
    frame = phone.frames[-1]
    assert frame.evaluate(HELD) == 0
    for _ in range(2):
        tap(frame.locator("button"), touch=True)
        assert eventually(lambda: frame.evaluate(HELD)) == 1
    frame.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
    assert frame.evaluate(HELD) == 1


def test_the_chosen_theme_comes_before_the_phones(phone):
    phone.goto("/")
    paint = """(theme) => {
      document.documentElement.dataset.theme = theme;
      const { backgroundColor, colorScheme } = getComputedStyle(document.body);
      return [colorScheme, backgroundColor];
    }"""
    looks = {"light": ["light", "rgb(233, 223, 200)"], "dark": ["dark", "rgb(20, 24, 27)"]}
    for phones_own, look in looks.items():
        phone.emulate_media(color_scheme=phones_own)
        assert phone.evaluate(paint, "auto") == look
        assert {theme: phone.evaluate(paint, theme) for theme in looks} == looks


def test_overflow_is_noticed_at_a_tap_and_at_the_end(browser):
    problems, meta = [], '<meta name=viewport content="width=device-width">'
    page = new_phone(browser, problems)

    def assert_noticed(style, fault):
        page.goto(f'data:text/html,{meta}<p style="{style}"><button style="width: 500px">A')
        for look in (lambda: page.touchscreen.tap(20, 20), lambda: look_for_overflow(page)):
            problems.clear()
            look()
            eventually(lambda: page.evaluate("1") and any(fault in problem for problem in problems))

    with closing(page.context):
        assert_noticed("", "the page takes")
        assert_noticed("overflow: auto", "scrolls sideways")
        assert_noticed("overflow: hidden", "is off the screen")
