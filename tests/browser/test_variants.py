"""Choosing the game, its house rule and its cards on a small phone."""

from playwright.sync_api import expect

from assistant.engine import Variant
from tests.support.browser import assert_accessible
from tests.support.classic import classic
from tests.support.games import then
from tests.support.table_browser import assert_fits, choose_level, sit_down, stored_table
from tests.support.taps import tap


def test_the_form_follows_the_game_and_the_cards_and_keeps_what_was_chosen(phone, server):
    phone.goto("/play")
    tap(phone, "[name=suspect][value=white]")
    for opponent in (2, 3):
        choose_level(phone, opponent, "")
    tap(phone, "#game-classic")
    expect(phone.locator("#bonus")).to_be_hidden()
    tap(phone, "#house-rules summary")
    tap(phone, "#dice-0")
    tap(phone, "#cards-2016")
    expect(phone.locator("[name=suspect][value=orchid]")).to_be_checked()
    expect(phone.locator("#variant-tags")).to_have_text("No dice · 2016")
    assert_accessible(phone)
    tap(phone, "[data-for-all=master]")
    tap(phone, "#how-to-play")
    expect(phone.get_by_text("House rule: there are no dice.")).to_be_visible()
    tap(phone, ".rules-way a")
    tap(phone, ".launch .primary")
    expect(phone.locator("#opening")).to_contain_text("Orchid")
    table = stored_table(server, phone)
    assert (table.variant, len(table.suspects)) == (Variant("classic", 0, "2016"), 3)
    assert set(table.computers.values()) == {"master"}


def test_every_way_to_begin_a_classic_turn_fits_beside_accuse(phone, server):
    lounge, white = "roll, dice 4 4, walk lounge", "roll, dice 1 1, walk i2, end"
    asked = f"{lounge}, ask plum rope lounge, show rope, end"
    summoned = f"roll, dice 1 1, walk h23, end, {lounge}, ask scarlett pistol lounge, show lounge, end"
    for moves, offer in (
        (f"{asked}, roll, dice 1 1, walk c18, end", "shortcut conservatory"),
        (f"{asked}, roll, dice 3 4, walk g19, end", "wait"),
        (summoned, "stay"),
    ):
        sit_down(phone, server, then(classic(), f"{moves}, {white}"))
        expect(phone.locator(f'#dock [value="{offer}"]')).to_be_visible()
        assert_fits(phone)
