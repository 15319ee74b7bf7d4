"""Every screen of a table, in Danish, with six names that are long and alike."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from assistant.game import lobby
from assistant.game.model import Table
from assistant.store import tables
from tests.support.browser import assert_accessible, put_down
from tests.support.deck import SUSPECTS
from tests.support.pad import press
from tests.support.table_browser import (
    BO,
    CLEO,
    NAMES,
    assert_fits,
    assert_nothing_spills,
    deal_cards,
    new_device,
    open_table,
    swap_game,
    table_id,
)
from tests.support.table_games import asking, scripted
from tests.support.taps import from_menu, tap

ONTO_A_BONUS_SQUARE = ("roll", "dice 6 6", "walk f9")
# The names that show in full.
LEGIBLE = "all => all.filter(name => name.scrollWidth <= name.clientWidth + 1).map(name => name.textContent)"
# The captions with a word that runs over two lines, other than at a joint.
BROKEN = """(captions) => captions.filter(({ firstChild: text }) =>
  [...text.data.matchAll(/[^\\s\\u00ad-]{2,}/g)].some((word) => {
    const range = document.createRange();
    range.setStart(text, word.index + 1);
    range.setEnd(text, word.index + word[0].length);
    return range.getClientRects().length > 1;
  })).map((caption) => caption.textContent)"""


def look(phone, selector):
    expect(phone.locator(selector).first).to_be_visible()
    (assert_fits if phone.locator("#game").count() else assert_nothing_spills)(phone)
    assert phone.locator(".playing-card .caption").evaluate_all(BROKEN) == []


def look_in(phone, opener, selector):
    press(phone, opener)
    look(phone, selector)
    phone.keyboard.press("Escape")


def look_in_menu(phone, panel, selector):
    press(phone, "#open-menu")
    look_in(phone, f"#menu [data-open={panel}]", selector)


def show(server, phone, game, person):
    """The game, as one of the people on the phone sees it, with its last move still news."""
    key = table_id(phone)
    put_down(phone)
    swap_game(server, key, game)
    with server.database.write() as db:
        saved = tables.load(db, key)
        table = saved.table.with_people(lambda one: one.id == person, uncovered=True, seen=game.number - 1)
        tables.save(db, saved, replace(table, bonus_cards=game.setup.bonus_cards))
    phone.goto(f"/tables/{key}")


@pytest.fixture
def phone(phones, server):
    """In a lobby, with all six on it."""
    phone, table = phones(language="da"), Table(shared=True)
    owner = new_device(phone, server)
    for name, suspect in zip(NAMES, SUSPECTS, strict=True):
        table = lobby.join(table, owner, name, suspect)
    open_table(phone, server, table)
    return phone


def test_six_players_fit_on_every_screen(phones, phone, server):
    look(phone, "#lobby")
    look_in_menu(phone, "leave", "#leave")
    other = phones(language="da")
    other.goto(phone.url)
    look(other, "#joining")
    # The deal would make it reload by itself, which may collide with its next page.
    put_down(other)
    deal_cards(phone)
    look(phone, "#covered")
    tap(phone, "#covered .primary")
    look(phone, "#opening")

    for dice in ("dice 1 2", "dice 6 6"):
        show(server, phone, scripted(6, "roll", dice), 1)
        if phone.locator("#ways").is_hidden():
            press(phone, "#list-ways")
        look(phone, ".way[data-room=study]")
    asked = asking("peacock", "rope", "study")
    show(server, phone, scripted(6, *asked), 5)
    look(phone, ".showing")
    show(server, phone, scripted(6, *asked, "show peacock"), 1)
    look(phone, ".spotlight")
    look_in(phone, "#open-account", ".whole-account")
    look_in_menu(phone, "players", "#players .seat-list")
    press(phone, "#toggle-side")
    look(phone, "#sheet .tile[data-about]")
    look_in(phone, ".tile[data-about=peacock]", "#sheet-panel")
    show(server, phone, scripted(6, *asked), 2)
    look(phone, "#waiting")
    other.goto(phone.url)
    tap(other, "#claim button")
    look(other, "[id^=claimed]")
    look(phone, "#alerts")
    tap(phone, "#alerts [value=no]")
    other.goto(f"{phone.url}?screen")
    look(other, "#game")
    assert len(set(other.locator(".seats .name").evaluate_all(LEGIBLE))) == 6
    put_down(other)
    show(server, phone, scripted(6, *ONTO_A_BONUS_SQUARE, "draw", "drawn reveal", bonus_cards=True), 1)
    look(phone, "[value^=pick]")

    show(server, phone, scripted(6, *asked, "show peacock", "accuse plum rope study"), 1)
    look(phone, "#ending")
    for person, name, mine in ((2, BO, "mustard"), (3, CLEO, "white")):
        press(phone, f"#own-{person} [data-panel]")
        expect(phone.locator("#sheet-panel-title")).to_contain_text(name)
        look(phone, "#story-answer")
        phone.keyboard.press("Escape")
        press(phone, f"#own-{person} [data-sheet]")
        expect(phone.locator("#whose")).to_have_text(name)
        look(phone, f"#sheet[data-url$='/people/{person}/sheet'] .tile[data-about={mine}]")
        press(phone, "#toggle-side")
    look_in(phone, "#open-menu", "#menu")
    tap(phone, "#launch a")
    look(phone, "#stepping")
    look_in(phone, "[data-open=hands]", "#hands")
    phone.goto("/")
    from_menu(phone, "[data-open=notebooks]")
    look(phone, ".resumable")


def test_large_text_keeps_the_awaited_button_in_view_and_breaks_no_name_or_card(phone, server):
    phone.context.new_cdp_session(phone).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    deal_cards(phone)
    expect(phone.locator("#covered button:first-of-type.primary")).to_be_in_viewport(ratio=1)
    show(server, phone, scripted(6, *asking("peacock", "rope", "study")), 5)
    names = phone.locator(".seats .name")
    expect(names.first).to_have_css("font-size", "21px")
    expect(phone.locator(".showing .caption")).to_have_count(3)
    assert phone.locator(".showing .caption").evaluate_all(BROKEN) == []
    assert set(names.evaluate_all("all => all.map(name => name.offsetHeight)")) == {21}
    assert phone.locator("#status").evaluate_all(LEGIBLE)


def test_people_on_one_phone_change_team_and_three_names_a_team_fit_on_every_screen(phone, server):
    tap(phone, "[name=teams][value=on]")
    expect(phone.locator("#place-scarlett .team li")).to_have_count(3)
    look(phone, "#lobby")
    assert_accessible(phone)
    for name in NAMES[1:]:
        row = phone.locator(".team li", has=phone.get_by_label(f"Fjern {name}"))
        expect(row).to_have_text(name)
        assert row.locator(".who").bounding_box()["width"] > 200
    for name, suspect in ((CLEO, "mustard"), (BO, "scarlett")):
        press(phone, f"[data-open=move-to-{suspect}]")
        look(phone, f"#move-to-{suspect}")
        tap(phone.locator(f"#move-to-{suspect}").get_by_role("button", name=name))
        expect(phone.locator(f"#place-{suspect}")).to_contain_text(name)
    deal_cards(phone)
    look(phone, "#covered")

    asked = asking("mustard", "rope", "garage")
    show(server, phone, scripted(2, *asked), 3)
    look(phone, ".showing")
    show(server, phone, scripted(2, *asked), 1)
    look(phone, "#waiting")
    show(server, phone, scripted(2, *asked, "show mustard"), 1)
    look(phone, ".spotlight")
    look_in_menu(phone, "players", "#players .seat-list")
    press(phone, "#toggle-side")
    look(phone, "#sheet .tile[data-about]")
    show(server, phone, scripted(2, "accuse plum rope study"), 1)
    look(phone, "#ending")
