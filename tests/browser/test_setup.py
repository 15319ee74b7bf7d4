import re

from playwright.sync_api import expect

from assistant.record import Question, Shown
from tests.support.browser import assert_accessible
from tests.support.notebooks import open_notebook
from tests.support.records import awkward, table
from tests.support.setup import settled
from tests.support.table_browser import NAMES
from tests.support.taps import tap

NOTEBOOK = re.compile(r"/notebooks/[0-9a-f]{16}$")
MARKED_UP = "<b>Annemarie & 李</b>"


def exported(page):
    return page.evaluate("fetch(`${location.pathname}/export`).then((reply) => reply.json())")


def tap_each(page, *controls):
    for control in controls:
        tap(page, control)
    settled(page)


def test_six_players_are_set_up_in_six_taps_however_late_the_replies_come(phone):
    phone.goto("/notebooks/new")
    # No change is answered, so the submit alone has to deal for six.
    phone.route("**/notebooks/new", lambda route: "preview" in route.request.post_data or route.continue_())
    for control in ("#count-6", "#me-2", "#hand-plum", "#hand-rope", "#hand-study", "#submit"):
        tap(phone, control)
    phone.wait_for_url(NOTEBOOK)
    record = exported(phone)
    assert (len(record["players"]), record["me"], record["hand"]) == (6, 2, ["plum", "rope", "study"])


def test_a_half_made_form_survives_a_refusal_a_reload_and_the_making_of_a_deck(phones):
    phone = phones(language="da", color_scheme="dark")
    phone.goto("/notebooks/new")
    for seat in (0, 2, 3):
        phone.fill(f"#name-{seat}", NAMES[seat])
    phone.locator("#name-1").press_sequentially(MARKED_UP)
    tap_each(phone, "#count-6", "#hand-plum")
    tap_each(phone, "#submit")
    expect(phone.locator("#status.refused")).to_have_text("Din hånd: vælg 2 mere.")
    phone.reload()
    expect(phone.locator("#hand-plum")).to_be_checked()
    tap_each(phone, "#other-names summary", "#own-deck")
    phone.fill("#add-room", "Loft")
    tap_each(phone, "#remove-card-garage")
    assert_accessible(phone)
    tap(phone, "#submit")
    expect(phone.locator("#hand-plum")).to_be_checked()
    tap_each(phone, "#hand-loft", "#hand-rope", "#more-options summary", "#other-names summary")
    assert_accessible(phone)
    tap(phone, "#submit")
    phone.wait_for_url(NOTEBOOK)
    record = exported(phone)
    assert (record["players"][1]["name"], record["hand"]) == (MARKED_UP, ["plum", "rope", "loft"])
    phone.goto("/notebooks/new")
    expect(phone.locator("#status")).to_have_text("Din hånd: vælg 4 mere.")
    tap(phone.get_by_label("Mit kortsæt 1"))
    tap_each(phone, "#other-names summary")
    tap_each(phone, "#own-deck", "button[form=delete-deck]")
    expect(phone.get_by_text("Kortsættet er slettet.")).to_be_visible()


def test_two_players_change_places_and_the_passes_are_accepted_in_one_tap(phone, server):
    asked = ("green", "dagger", "kitchen")
    record = table([6, 6, 6], "plum rope study garage white wrench", Question(0, asked, (1,), (Shown(2),)))
    stored = open_notebook(phone, server, awkward(record))
    phone.goto(f"{phone.url}/setup")
    tap_each(phone, "#move-2", "#submit")
    expect(phone.locator("#review")).to_contain_text("Now passing: nobody")
    assert_accessible(phone)
    tap_each(phone, "#back")
    tap_each(phone, "#submit")
    tap(phone.get_by_role("button", name="Accept and save"))
    phone.wait_for_url(NOTEBOOK)
    assert stored().log == (Question(0, asked, (), (Shown(1),)),)


def test_a_late_reply_does_not_undo_a_later_tap(phone):
    phone.goto("/notebooks/new")
    held = []
    phone.route("**/notebooks/new", lambda route: route.continue_() if held else held.append(route))
    tap(phone, "#submit")
    tap(phone, "#hand-plum")
    expect(phone.locator("#status")).to_have_text("Your hand: pick 3 more.")
    phone.evaluate("document.addEventListener('htmx:afterOnLoad', () => (document.title = 'answered'))")
    held[0].continue_()
    expect(phone).to_have_title("answered")
    assert phone.is_checked("#hand-plum")


def test_a_slip_on_an_open_hand_size_is_taken_back_by_the_opposite_step(phone):
    phone.goto("/notebooks/new?deck=classic")
    for step, sizes in (("1-more", ["5", "4-5"]), ("2-more", ["5", "5"]), ("2-fewer", ["5", "4-5"])):
        tap(phone, f"#cards-{step}")
        settled(phone)
        assert [phone.input_value(f"#cards-{seat}") for seat in (1, 2)] == sizes
