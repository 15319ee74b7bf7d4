"""The site in the system's own Firefox and WebKit, which Playwright can't drive."""

import math
import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.utils import free_port
from urllib3.exceptions import HTTPError

from tests.support.browser import PHONE
from tests.support.taps import BETWEEN_TAPS_MS
from tests.support.waiting import eventually, has_ended

PATIENCE_SECONDS = 240
# A second tap this near would be taken for a double tap.
THUMB_PX = 60
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
WINDOW = (500, 800)
# A script runs in the site's page, where `app` is the frame's window and `$` finds a part of it.
_SCRIPT = """
const app = frames[0], $ = (selector) => app.document.querySelector(selector), [first] = arguments;
return (%s);
"""
# True once Python is up, or has failed. With no graphics card, the moving bar would cost more than the start.
_HAS_STARTED = """(() => {
  document.getElementById("progress").style.display = "none";
  return !window.isOld && Boolean(window.phone?.isReady || document.querySelector(":not([hidden]) > button"));
})()"""
# Null until a tap there would reach it: it is at rest, uncovered, and no guard against double taps is up.
_MIDDLE = """(() => {
  const control = $(first);
  if (!control || app.document.readyState !== "complete") return null;
  if ($(".paused, .sending, .htmx-request, .htmx-settling")) return null;
  control.scrollIntoView({ block: "center", behavior: "instant" });
  for (const one of app.document.getAnimations()) if (one.effect.getTiming().iterations < 99) one.finish();
  const { left, top, width, height } = control.getBoundingClientRect();
  const middle = [left + width / 2, top + height / 2].map(Math.round);
  const [outer, inner] = [document, app.document].map((page) => page.elementFromPoint(...middle));
  return outer === app.frameElement && control.contains(inner) ? middle : null;
})()"""


class _Driven:
    """What a player does with the app in its frame. Selenium's `driver` and Marionette's are much alike."""

    _tapped = None

    def read(self, expression, *arguments):
        return self._run(_SCRIPT % expression, arguments)

    def wait(self, expression, *arguments):
        """The expression's first true value. It may fail meanwhile, as while a page is being replaced."""
        begun, failure = time.monotonic(), None
        while (waited := time.monotonic() - begun) < PATIENCE_SECONDS:
            try:
                if value := self.read(expression, *arguments):
                    return value
            except (MarionetteException, WebDriverException, HTTPError) as error:
                failure = error
            # Each look takes time from what is waited for.
            time.sleep(min(0.1 + waited / 10, 0.5))
        shown = self.read("document.body.innerText || $('body').innerText")
        raise AssertionError(f"Never true: {expression} {arguments}\nShown: {shown}") from failure

    def see(self, selector):
        """Its text, once it is there."""
        found = "app.document.readyState === 'complete' && $(first) && [$(first).textContent]"
        return self.wait(found, selector)[0].strip()

    def tap(self, selector):
        place = self.wait(_MIDDLE, selector)
        if self._tapped and math.dist(place, self._tapped) < THUMB_PX:
            time.sleep(BETWEEN_TAPS_MS / 1000)
        while place != (place := self.wait(_MIDDLE, selector)):
            pass
        self._press(*place)
        self._tapped = place

    def visit(self, url):
        self._go(url)
        self._await_python()

    def reload(self):
        self.read("window.isOld = true")
        self._refresh()
        self._await_python()

    def choose_file(self, selector, path):
        self._enter(self.driver.find_element("css selector", "iframe"))
        self.driver.find_element("css selector", selector).send_keys(str(path))
        self._enter(None)

    def _await_python(self):
        self.wait(_HAS_STARTED)
        assert self.read("phone.isReady"), self.read("document.body.innerText")
        # Neither browser's window goes as narrow as a phone.
        self.wait("Boolean(app)")
        self.read(
            "void Object.assign(app.frameElement.style, first)",
            {side: f"{size}px" for side, size in PHONE["viewport"].items()},
        )


class Firefox(_Driven):
    def __init__(self, folder, stack):
        # Marionette switches off updates, telemetry and the like. Without DNS, the rest can't get out.
        preferences = {
            "network.dns.disabled": True,
            "network.proxy.type": 0,
            "browser.download.folderList": 2,
            "browser.download.dir": str(folder),
            "browser.download.alwaysOpenPanel": False,
            # Work that would never pay in so short a visit.
            "javascript.options.ion": False,
            "javascript.options.wasm_optimizingjit": False,
            "dom.ipc.processPrelaunch.enabled": False,
            "ui.prefersReducedMotion": 1,
            # Every frame is painted by the processor, and every process is slow to start.
            "layout.frame_rate": 10,
            "extensions.webextensions.remote": False,
        }
        self.driver = Marionette(
            bin=os.path.realpath(_program("firefox-esr")),
            app="fxdesktop",
            port=free_port(),
            headless=True,
            prefs=preferences,
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
            startup_timeout=PATIENCE_SECONDS,
        )
        stack.callback(self.driver.cleanup)
        self.driver.start_session({"pageLoadStrategy": "none"})
        self.driver.set_window_rect(width=WINDOW[0], height=WINDOW[1])
        self._go, self._enter = self.driver.navigate, self.driver.switch_to_frame

    def _refresh(self):
        """Marionette's own is a forced reload, which goes round the service worker."""
        self.read("void setTimeout(() => location.reload(), 100)")

    def _run(self, script, arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def _press(self, x, y):
        self.driver.actions.sequence("pointer", "thumb", {"pointerType": "mouse"}).pointer_move(
            x, y
        ).click().perform()


class WebKit(_Driven):
    def __init__(self, folder, stack):
        program = _program("WebKitWebDriver")
        command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        # Reduced motion, since every frame is painted by the processor.
        (gtk := folder / ".config" / "gtk-3.0").mkdir(parents=True)
        (gtk / "settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
        # With no proxy and no desktop to talk to. This browser has no background traffic of its own.
        settings = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "LANG": "C.UTF-8",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "NO_AT_BRIDGE": "1",
            # An imitated graphics card is slower than none.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
            # Safari sets this itself for an isolated page. WebKit for Linux doesn't.
            "JSC_useSharedArrayBuffer": "1",
            # Work that would never pay in so short a visit.
            "JSC_useOMGJIT": "0",
            "JSC_useFTLJIT": "0",
            # A fault of WebKit's own: see docs/maintainers/site.md.
            "JSC_useConcurrentJIT": "0",
            # As small as a worker's on an iPhone.
            "JSC_maxPerThreadStackUsage": str(512 * 1024),
        }
        options = webdriver.WebKitGTKOptions()
        # Pyodide goes by this in choosing its code for iPhones.
        options.add_argument(f"--user-agent={IPHONE}")
        options.add_argument("--automation")
        options.page_load_strategy = "none"
        service = webdriver.WebKitGTKService(program, env=settings, log_output=str(folder / "webkit.log"))
        self.driver = webdriver.WebKitGTK(options, service)
        stack.callback(self.driver.quit)
        # This driver may never answer a script whose page is being replaced.
        self.driver.command_executor.client_config.timeout = 45
        self.driver.set_window_size(*WINDOW)
        self._go, self._enter = self.driver.get, self.driver.switch_to.frame
        self._refresh = self.driver.refresh

    def _run(self, script, arguments):
        return self.driver.execute_script(script, *arguments)

    def _press(self, x, y):
        actions = webdriver.ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()


@contextmanager
def started(browser, folder):
    """`Firefox` or `WebKit`, with all its files in `folder`. Afterwards none of its processes is left."""
    me = psutil.Process()
    before, begun = set(me.children(recursive=True)), set()
    try:
        with ExitStack() as stack:
            try:
                yield browser(folder, stack)
            finally:
                begun = set(me.children(recursive=True)) - before
    finally:
        for process in begun:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        eventually(lambda: all(has_ended(process.pid) for process in begun))


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        # Where it can be had, scripts/test.py has installed it or stopped.
        pytest.skip(f"{names[0]} isn't installed. On Debian, scripts/test.py installs it.")
    return found
