"""One short evening without a connection, in Firefox and in WebKit, which every iPhone's browser is."""

import json
import re

import pytest

from tests.support.handset import CLEAR, LOSE, iphone
from tests.support.other_browsers import Firefox, WebKit, started

HAND = ["scarlett", "rope", "garage"]
DAGGER_IS_PLACED = ".tile.placed[data-pick=dagger]"
UNPICKED = "#dock .choice:not(.folded) fieldset:not(:has(:checked)) label"
MOVE = "#dock .choice:not(.folded) button[name=move]:enabled"
# Not by taps, since some buttons press themselves, and the ways to go lie in a folded list.
PLAY_UNTIL = """(([done, card, move]) => {
  const isBusy = $(".paused, .htmx-request, .htmx-swapping, .htmx-added, .htmx-settling");
  if (!done && !isBusy && app.document.readyState === "complete") (card ?? move)?.click();
  return Boolean(done);
})(first.map((selector) => $(selector)))"""
# Keeps the text of each file that the site's page offers for saving.
WATCH_EXPORTS = """void (URL.createObjectURL = ((make) => (blob) => {
  blob.text().then((text) => (window.exported = text));
  return make(blob);
})(URL.createObjectURL))"""


@pytest.mark.parametrize("browser", [Firefox, WebKit])
def test_a_notebook_and_a_solo_game_work_offline(browser, host, tmp_path):
    with started(browser, tmp_path) as phone:
        phone.visit(host.url)
        assert phone.see("#ready") == "Ready to use offline"
        assert phone.read("[crossOriginIsolated, typeof SharedArrayBuffer]") == [True, "function"]
        assert ("iPhone" in phone.read("navigator.userAgent")) == (browser is WebKit)
        host.is_up = False

        # What is saved from here on has to fill the storage again.
        phone.read(f"void ({CLEAR})().then(() => (window.isCleared = true))")
        phone.wait("window.isCleared")
        set_up_a_notebook(phone)
        log_a_turn(phone)
        phone.reload()
        see_in_the_grid(phone, "dagger")
        # WebKit has a small stack, and its own way with redirects.
        if browser is WebKit:
            ask_for_advice(phone)
            change_the_theme(phone)
        export_and_import(phone, tmp_path / "notebook.json")
        go_back_home(phone)
        play_until_a_computer_has_moved(phone)
        lose_the_storage(phone)


def set_up_a_notebook(phone):
    phone.tap("#new-notebook")
    phone.tap("label:has(#count-6)")
    phone.see("#name-5")
    for card in HAND:
        phone.tap(f"label:has(#hand-{card})")
        phone.see(f"#hand-{card}[checked]")
    phone.see("#choose-coach")
    phone.tap("#submit")
    phone.see(".tile.open[data-pick=dagger]")


def log_a_turn(phone):
    phone.tap("#who [data-seat='0']")
    for card in ("plum", "dagger", "study"):
        phone.tap(f"[data-pick={card}]")
    phone.tap("#who [data-do=answer][data-value='2']")
    phone.tap("#answers [data-do=seen][data-value*=dagger]")
    phone.see(f"body:not(.behind) {DAGGER_IS_PLACED}")


def see_in_the_grid(phone, card):
    phone.tap("[data-view=grid]")
    phone.see(f"tr[data-card={card}] [data-place='2'].has")
    phone.tap("[data-view]:not([data-view=grid])")


def ask_for_advice(phone):
    from_the_menu(phone, "[data-panel$='/help']")
    phone.tap("dialog[open] [value=advice]")
    assert re.search("Scarlett|Mustard|White|Green|Peacock|Plum", phone.see("button#advice-line"))


def change_the_theme(phone):
    """A plain form, which ends in a redirect."""
    from_the_menu(phone, "[name=theme][value=dark]")
    phone.see(f"html[data-theme=dark] {DAGGER_IS_PLACED}")


def export_and_import(phone, file):
    original = phone.read("app.location.href")
    is_iphone = isinstance(phone, WebKit)
    phone.read(f"void (() => {iphone(on_home_screen=True)})()" if is_iphone else WATCH_EXPORTS)
    from_the_menu(phone, "a[download]")
    record = json.loads(phone.wait("shared[0]?.[1]" if is_iphone else "window.exported"))
    assert record["log"][0]["shown"] == [{"by": 2, "card": "dagger"}]
    record["log"][0]["shown"][0]["card"] = "study"
    file.write_text(json.dumps(record), encoding="utf-8")
    phone.tap("#menu a[href$='/app/']")
    for control in ("#more", "[data-open=notebooks]", "#notebooks [data-open=import]"):
        phone.tap(control)
    phone.choose_file("#file", file)
    see_in_the_grid(phone, "study")
    assert phone.read("app.location.href") != original


def go_back_home(phone):
    """Back stays inside the frame, and so doesn't start Python again."""
    phone.read("void (window.isSame = setTimeout(() => history.back(), 100))")
    phone.see("#resume")
    assert phone.read("window.isSame")


def play_until_a_computer_has_moved(phone):
    phone.tap("#virtual-game .primary")
    phone.see("#opening .playing-card")
    me = phone.read("[...$('#opening h3 .face').classList].find((name) => name.startsWith('tone-'))")
    moved = f"#feed .told.opens:not(:has(.face.{me}))"
    phone.wait(PLAY_UNTIL, [moved, UNPICKED, MOVE])


def lose_the_storage(phone):
    phone.tap("[data-open=menu]")
    phone.read(LOSE)
    phone.tap("#menu [name=theme][value=light]")
    phone.wait("Boolean(document.querySelector('[data-state=lost]:not([hidden])'))")


def from_the_menu(phone, selector):
    phone.tap("[data-open=menu]")
    phone.tap(f"#menu {selector}")
