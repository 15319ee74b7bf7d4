"""The site on an iPhone's paths, and on a storage that is cleared, lost or silent."""

import json
import shutil

import pytest

from tests.support.browser import assert_accessible
from tests.support.handset import CLEAR, INSETS, LOSE, Handset, iphone
from tests.support.pad import Thumb
from tests.support.site import Host
from tests.support.taps import tap
from tests.support.waiting import eventually

FALL_SILENT = """void (IDBDatabase.prototype.transaction = () => {
  window.isAsked = true;
  return { objectStore: () => new Proxy({}, { get: () => () => ({}) }) };
})"""


@pytest.fixture(scope="module")
def installed(playwright, site, tmp_path_factory):
    """A phone on which the example game is open, after a first visit by an iPhone's browser."""
    with Host(site) as host:
        with Handset(playwright, tmp_path_factory.mktemp("iphone"), host.url) as handset:
            handset.context.add_init_script(iphone(on_home_screen=False))
            page, seen = handset.page, {}
            for link in ("", "#/rules"):
                page.goto("about:blank")
                page.goto(host.url + link)
                seen[link] = page.locator("[data-state]:has(button):visible").get_attribute("data-state")
            seen["asked"] = list(host.asked)
            assert_accessible(page)
            tap(page, "[data-state]:visible button")
            app = handset.ready()
            app.wait_for_selector(".bar a")
            seen["opened"] = app.url
            tap(app, ".bar a")
            tap(app, "#example")
            app.wait_for_selector("#answers button")
        yield handset, seen


@pytest.fixture
def handset(playwright, installed, tmp_path):
    shutil.copytree(installed[0].profile, tmp_path / "phone", symlinks=True)
    with Handset(playwright, tmp_path / "phone", installed[0].url) as handset:
        yield handset
    assert handset.problems == []


def turns(app):
    return len(app.evaluate("fetch(`${location.pathname}/export`).then((reply) => reply.json())")["log"])


def state(page, name):
    return page.locator(f"[data-state={name}]:visible")


def test_an_iphone_is_led_to_the_home_screen_before_the_download_and_keeps_its_link(installed):
    _, seen = installed
    assert (seen[""], seen["#/rules"]) == ("home-screen", "invited")
    assert not any("service-worker" in path for path in seen["asked"])
    assert seen["opened"].endswith("/app/rules")


def test_on_the_home_screen_the_insets_count_once_and_a_file_is_shared(handset):
    handset.context.add_init_script(iphone(on_home_screen=True))
    size, insets = INSETS["upright"]
    page = handset.page
    page.set_viewport_size(size)
    handset.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    app = handset.open()
    keys = app.locator("#answers").bounding_box()
    assert 0 <= size["height"] - insets["bottom"] - keys["y"] - keys["height"] < 10
    assert insets["top"] <= app.locator("#top-line").bounding_box()["y"] < insets["top"] + 10
    page.evaluate("refusals.push('NotAllowedError')")
    tap(app, "[data-open=menu]")
    tap(app, "#menu a[download]")
    tap(app, "#save-file")
    [(_, text)] = eventually(lambda: page.evaluate("shared"))
    assert len(json.loads(text)["log"]) == turns(app)


def test_a_storage_that_is_lost_or_silent_asks_for_a_reload_and_the_turns_arrive(handset):
    page, app = handset.page, handset.open()
    before = turns(app)
    for fault, cards in ((LOSE, "plum rope study"), (FALL_SILENT, "green dagger garage")):
        page.evaluate(fault)
        Thumb(app).turn(cards)
        if fault == FALL_SILENT:
            page.wait_for_function("() => window.isAsked")
            page.clock.run_for(16_000)
        with page.expect_navigation():
            tap(state(page, "lost"), "button")
        app = handset.ready()
        Thumb(app).settle()
    assert turns(app) == before + 2


def test_a_cleared_storage_is_filled_again_or_else_its_only_copy_is_offered(handset):
    page, app = handset.page, handset.open()
    before = turns(app)
    # This closes the connection too.
    cleared = {"origin": page.evaluate("origin"), "storageTypes": "indexeddb,local_storage"}
    handset.context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)
    Thumb(app).turn("plum rope study")
    Thumb(app).settle()
    # With no change to save, on coming back to the page.
    page.evaluate(CLEAR)
    page.evaluate("document.onvisibilitychange()")
    app = handset.open()
    tap(app, "#resume")
    app.wait_for_selector("#answers button")
    assert turns(app) == before + 1

    # Another tab has begun anew on the empty disk by the time that this one hears of it.
    page.evaluate("document.onvisibilitychange = null")
    page.evaluate(CLEAR)
    tab = handset.context.new_page()
    tab.add_init_script("window.BroadcastChannel = class { postMessage() {} }")
    handset.open(tab, "#/")
    page.evaluate("new BroadcastChannel(`casefile ${location.href}`).postMessage('taking over')")
    with page.expect_download() as download:
        tap(state(page, "cleared"), "button")
    [notebook] = json.loads(download.value.path().read_bytes())["notebooks"]
    assert len(notebook["record"]["log"]) == before + 1

    # Clearing all of a site's data takes its service worker first, and a reload would end the only copy.
    tap(tab.main_frame.child_frames[0], "#example")
    tab.main_frame.child_frames[0].wait_for_selector("#answers button")
    handset.context.new_cdp_session(tab).send("Storage.clearDataForOrigin", cleared | {"storageTypes": "all"})
    with tab.expect_download() as download:
        tap(state(tab, "cleared"), "button")
    assert len(json.loads(download.value.path().read_bytes())["notebooks"]) == 1
