"""An iPhone's ways with files, notches and sleep, and the copy that is offered when a game ends."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.handset import INSETS, iphone, outside_safe_area
from tests.support.notebooks import give_notebook, open_notebook
from tests.support.pad import Thumb
from tests.support.records import table
from tests.support.server import LAN_NAME
from tests.support.table_browser import reopen_with, sit_down
from tests.support.table_games import scripted
from tests.support.taps import from_my_games, tap
from tests.support.waiting import eventually

GAME = table([3] * 6, "plum rope study")


def solo(phone, server, *moves):
    """Unlike `sit_down`, this puts the game among the phone's own."""
    phone.goto("/")
    url = phone.evaluate(
        """() => fetch("/play", { method: "POST", body: "level1=casual&level2=&level3=",
          headers: { "Content-Type": "application/x-www-form-urlencoded" } }).then(({ url }) => url)"""
    )
    phone.goto(url)
    reopen_with(server, scripted(2, *moves), phone)


def test_on_an_iphones_home_screen_a_file_is_shared_and_a_late_one_asks_for_a_tap(phone, server):
    phone.add_init_script(iphone(on_home_screen=True))
    phone.on("download", lambda _: pytest.fail("a download saves nothing there"))
    give_notebook(phone, server, GAME)
    phone.goto("/")
    phone.evaluate("refusals.push('NotAllowedError')")
    from_my_games(phone, "a[data-export='']")
    tap(phone, "#save-file")
    [(name, text)] = eventually(lambda: phone.evaluate("shared"))
    assert (name.startswith("casefile-everything-"), len(json.loads(text)["notebooks"])) == (True, 1)

    # As over plain HTTP.
    phone.evaluate("navigator.canShare = undefined")
    from_my_games(phone, "a[data-export='']")
    expect(phone.locator("#toast")).to_contain_text("Open this address in Safari")


def test_a_copy_is_offered_at_an_ending_until_it_is_taken_unless_the_address_lasts(phone, server):
    solo(phone, server, "accuse plum rope study")
    offer = phone.locator(".copy-offer")
    with phone.expect_download() as download:
        tap(offer)
    assert "casefile-game" in download.value.path().read_text("utf-8")
    expect(offer).to_be_hidden()
    phone.reload()
    expect(offer).to_have_count(1)
    expect(offer).to_be_hidden()

    phone.context.add_cookies([cookie | {"domain": "localhost"} for cookie in phone.context.cookies()])
    phone.goto(phone.url.replace(LAN_NAME, "localhost"))
    expect(offer).to_have_count(1)
    expect(offer).to_be_hidden()


def test_a_notebook_offers_a_copy_once_the_case_is_solved(phone, server):
    open_notebook(phone, server, GAME)
    phone.evaluate("fetch('/tables', { method: 'POST', body: new URLSearchParams('name=Åse&suspect=plum') })")
    expect(phone.locator(".copy-offer")).to_have_count(0)
    tap(phone, "#other")
    tap(phone, "#more [data-kind=accusation]")
    Thumb(phone).seat(1)
    Thumb(phone).cards("green dagger garage")
    tap(phone.get_by_role("button", name="Right"))
    phone.wait_for_selector("#ending")
    with phone.expect_download() as download:
        tap(phone, ".copy-offer")
    [notebook] = json.loads(download.value.path().read_bytes())["notebooks"]
    assert notebook["record"]["log"][-1]["type"] == "accusation"
    expect(phone.locator("#toast b")).to_have_text("Åse")
    expect(phone.locator(".copy-offer")).to_be_hidden()


@pytest.mark.parametrize("way", INSETS)
def test_no_control_lies_under_a_notch_or_the_home_bar(phones, server, way):
    size, insets = INSETS[way]
    phone = phones(viewport=size)
    phone.context.new_cdp_session(phone).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    open_notebook(phone, server, GAME)
    assert outside_safe_area(phone, ".bar button, .pad button, .tile, .sheet-tabs button", insets) == []
    for moves in ((), ("accuse plum rope study",)):
        sit_down(phone, server, scripted(2, *moves))
        assert outside_safe_area(phone, ".bar > *, .foot > *, .launch .button", insets) == []


@pytest.mark.parametrize("is_old", [False, True])
def test_only_where_the_wake_lock_is_idle_a_silent_film_plays(phone, server, is_old):
    phone.add_init_script(iphone(on_home_screen=True) + "delete window.Iterator;" * is_old)
    open_notebook(phone, server, GAME)
    tap(phone, "#who [data-seat='1']")
    films = """[...document.querySelectorAll("video")].map((film) =>
      [film.paused || film.muted || film.loop, film.srcObject.getTracks().map(({ kind }) => kind).sort()])"""
    assert phone.evaluate(films) == [[False, ["audio", "video"]]] * is_old
    if is_old:
        assert eventually(lambda: phone.evaluate("document.querySelector('video').currentTime > 0"))
        assert_accessible(phone)
