"""Logging turns and reading the sheet, with one thumb."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from assistant.record import (
    Accusation,
    Cleared,
    Handed,
    Holds,
    Lacks,
    Leaves,
    Names,
    Peek,
    Player,
    Question,
    Rules,
    Shown,
    Unclaimed,
)
from assistant.record.keys import as_fields
from tests.support.browser import assert_accessible, one_instant
from tests.support.notebooks import open_notebook, question
from tests.support.pad import QuickThumb
from tests.support.records import awkward, table
from tests.support.setup import settled
from tests.support.taps import let_time_pass

SIX = awkward(table([3] * 6, "scarlett rope garage"))
TWO = awkward(table([7, 7], "scarlett white rope pistol garage kitchen bedroom", face_down=4))
P2, P3, P4, P5, P6 = map(Names(SIX).brief, range(1, 6))
PICKED = '.tile[aria-pressed="true"] b'
ASKED = ("plum", "dagger", "study")


@pytest.fixture
def notebook(phone, server):
    """Opens a record. Gives a thumb, and a function that reads the log from the disk once it is saved."""

    def start(record=SIX):
        stored, thumb = open_notebook(phone, server, record), QuickThumb(phone)

        def log():
            thumb.settle()
            return stored().log

        return thumb, log

    return start


def test_a_seat_never_rewrites_the_last_turn_and_its_sentence_does(notebook, phone):
    thumb, log = notebook(SIX.with_log([first := Question(1, ASKED, (2, 3), (Shown(4),))]))
    thumb.seat(3)
    assert (log(), thumb.asker) == ((first,), 3)
    thumb.tap("#correct")
    expect(phone.locator(".desk.editing #reask")).to_have_text("Changing turn 1.")
    thumb.seat(2)
    expect(phone.locator('#who [data-seat="2"]')).to_be_disabled()
    thumb.choose("answer", 4)
    assert (log(), thumb.asker) == ((Question(2, ASKED, (3,), (Shown(4),)),), 3)
    thumb.tap("#correct")
    thumb.seat(0)
    thumb.choose("answer", 3)
    thumb.choose("seen", '"study"')
    assert log() == (Question(0, ASKED, (1, 2), (Shown(3, "study"),)),)
    expect(phone.locator("#news")).to_contain_text(f"{P4} has the study.")
    thumb.cards("green pistol kitchen")
    thumb.tap("#reask")
    thumb.seat(4)
    thumb.choose("answer", 5)
    assert log()[1] == Question(4, ("green", "pistol", "kitchen"), (), (Shown(5),))


def test_my_answer_is_filled_in_and_asked_for_only_when_i_hold_several(notebook, phone):
    thumb, log = notebook()
    thumb.seat(5)
    thumb.turn("plum rope study", 0)
    thumb.seat(4)
    thumb.cards("plum rope garage")
    expect(phone.locator("#aside")).to_contain_text(f"Rope (seen by {P6}), Garage (not shown yet)")
    thumb.choose("answer", 0)
    expect(phone.locator("#answers button")).to_have_text(["Rope", "Garage", "Not sure"])
    thumb.choose("seen", '"garage"')
    assert [entry.shown for entry in log()] == [(Shown(0, "rope"),), (Shown(0, "garage"),)]


def test_changing_the_question_clears_the_card_that_was_picked(notebook, phone):
    thumb, log = notebook(SIX.with_log([Question(0, ASKED, (), (Shown(1, "dagger"),))]))
    thumb.edit("replace")
    thumb.seat(0)
    thumb.choose("answer", 1)
    expect(phone.locator('#answers [aria-pressed="true"]')).to_have_text("Dagger")
    thumb.turn("pistol", 1)
    expect(phone.locator("#answers button")).to_have_text(["Plum", "Pistol", "Study", "Didn't see"])
    expect(phone.locator('#answers [aria-pressed="true"]')).to_have_count(0)
    thumb.choose("seen", "null")
    assert log() == (Question(0, ("plum", "pistol", "study"), (), (Shown(1),)),)


def test_a_reload_keeps_the_half_made_entry_and_a_double_tap_saves_once(notebook, phone):
    thumb, log = notebook()
    thumb.seat(2)
    thumb.cards("plum dagger")
    phone.reload()
    expect(phone.locator(PICKED)).to_have_text(["Plum", "Dagger"])
    for control in ('.tile[data-pick="study"]', '#answers [data-do="close"]'):
        let_time_pass(phone)
        with one_instant(phone):
            phone.dblclick(control)
    assert log() == (Question(2, ASKED, (3, 4, 5, 0, 1)),)


def test_my_unanswered_question_in_a_two_player_game_goes_on_to_the_peek(notebook):
    thumb, log = notebook(TWO)
    thumb.turn(ASKED)
    thumb.cards("dagger")
    thumb.choose("save", '{"position":2}')
    assert (log(), thumb.asker) == ((Question(0, ASKED, (1,)), Peek(2, "dagger")), 1)


def test_every_other_entry_can_be_logged(notebook):
    thumb, log = notebook()
    for fact, seat, card in [
        ("holds", 1, "green"),
        ("lacks", 2, "white"),
        ("unclaimed", 0, "plum"),
        ("cleared", 0, "study"),
    ]:
        thumb.other("something about one card")
        if seat:
            thumb.seat(seat)
        thumb.cards(card)
        thumb.choose("save", f'{{"fact":"{fact}"}}')
    thumb.other("A whole hand was exposed")
    thumb.seat(3)
    thumb.cards("pistol kitchen")
    thumb.choose("save")
    thumb.other("Someone accused")
    thumb.seat(1)
    thumb.cards(ASKED)
    thumb.choose("save", '{"correct":false}')
    thumb.seat(0)
    thumb.other("A player doesn't have to answer")
    thumb.choose("excused", 2)
    thumb.other("I missed one of the cards")
    thumb.turn("peacock bathroom", 3)
    thumb.choose("seen", "null")
    assert [replace(entry, **as_fields(type(entry), {})) for entry in log()] == [
        *(Holds(1, "green"), Lacks(2, "white"), Unclaimed("plum"), Cleared("study")),
        *(Holds(3, "pistol"), Holds(3, "kitchen"), Accusation(1, ASKED, False)),
        Question(0, ("peacock", "bathroom"), (1,), (Shown(3),)),
    ]
    assert thumb.asker == 2


def test_where_everyone_answers_i_say_what_each_showed_me(notebook):
    thumb, log = notebook(replace(SIX, rules=Rules(answers="everyone")))
    thumb.turn(ASKED, 2)
    thumb.choose("answer", 4)
    thumb.choose("close")
    thumb.choose("seen", '"study"')
    thumb.choose("seen", '"plum"')
    assert log() == (Question(0, ASKED, (1, 3, 5), (Shown(2, "study"), Shown(4, "plum"))),)


def test_turns_are_undone_redone_inserted_and_deleted(notebook, phone):
    thumb, log = notebook()
    toast = phone.locator("#toast")
    thumb.seat(1)
    thumb.turn(ASKED, 3)
    thumb.settle()
    thumb.tap("#undo")
    expect(toast).to_contain_text("Undone: “Turn 1 was logged")
    assert log() == ()
    thumb.tap("#redo")
    expect(toast).to_contain_text("Redone")
    thumb.settle()
    thumb.edit("insert")
    assert thumb.asker == 0
    thumb.seat(4)
    thumb.turn("green pistol kitchen", 5)
    assert [entry.by for entry in log()] == [4, 1]
    thumb.edit("delete", "li:last-child > [data-turn]")
    expect(toast).to_contain_text("Turn 2 was deleted")
    assert [entry.by for entry in log()] == [4]
    thumb.tap("[data-cover]")
    expect(toast).to_be_hidden()


def test_the_grid_is_remembered_and_by_its_arrow_keys_a_reason_is_followed_to_its_turn_and_back(
    notebook, phone
):
    answer = Question(1, ("plum", "rope", "study"), (), (Shown(2),))
    thumb, _ = notebook(SIX.with_log([answer, Question(1, ("white", "dagger", "study"), (2,), (Shown(3),))]))
    thumb.grid()
    phone.reload()
    phone.focus('#grid [tabindex="0"]')
    for key in (*["ArrowDown"] * 5, *["ArrowRight"] * 3, "Enter"):
        phone.keyboard.press(key)
    expect(phone.locator(".reasons li").last).to_contain_text("Plum")
    assert_accessible(phone)
    thumb.tap('.turn-link:text-is("Turn 2")')
    expect(phone.locator(".log [aria-current]")).to_contain_text("passed")
    assert_accessible(phone)
    thumb.tap("[data-panel-back]")
    thumb.tap('[name="mark"][value="maybe"]')
    expect(phone.locator('#grid [data-card="plum"] [data-place="2"]')).to_have_attribute("data-mark", "maybe")


def test_a_mistake_is_flagged_and_mended_in_one_tap(notebook, phone):
    thumb, log = notebook(SIX.with_log([Question(1, ASKED, (2,), (Shown(3),))]))
    thumb.seat(0)
    thumb.turn("white dagger bedroom", 2)
    thumb.choose("seen", '"dagger"')
    expect(phone.locator("#clash")).to_contain_text(f"{P3} may have missed a card.")
    expect(phone.locator(".tile.doubt")).to_contain_text(P3)
    thumb.tap("#fix")
    expect(phone.locator("[data-mend]").first).to_be_visible()
    assert_accessible(phone)
    thumb.tap("""[data-mend*='"overlooked"'] >> nth=0""")
    expect(phone.locator("#clash")).to_have_count(0)
    assert [entry.passed for entry in log()] == [(), (1,)]


def test_the_next_asker_counts_if_tapped_in_the_instant_that_a_turn_is_sent(notebook, phone):
    thumb, log = notebook(SIX)
    thumb.seat(1)
    thumb.cards(ASKED)
    seats = "[2, 4].forEach((seat) => who.children[seat].dispatchEvent(new MouseEvent('click', touch)))"
    phone.evaluate(f"(touch) => {seats}", {"bubbles": True, "detail": 1})
    thumb.turn(ASKED, 5)
    assert [(entry.by, entry.shown[0].by) for entry in log()] == [(1, 2), (4, 5)]


def test_a_supposition_outlasts_a_reload_until_a_turn_settles_it_and_one_tap_ends_it(notebook, phone):
    thumb, log = notebook(SIX)
    for selector in (".tile[data-pick=study]", "#about", "#suppose summary", "#suppose button >> nth=0"):
        thumb.tap(selector)
    expect(phone.locator("#supposition [data-place=case_file]")).to_contain_text("Study")
    assert_accessible(phone)
    phone.reload()
    expect(phone.locator("#supposed [data-panel]:not([data-settled])")).to_be_visible()
    assert not log()
    thumb.seat(5)
    thumb.turn("plum dagger study", 3)
    expect(phone.locator("#supposed [data-settled=false]")).to_be_visible()
    thumb.seat(0)
    thumb.turn("green pistol kitchen")
    expect(phone.locator("#accuse")).to_be_visible()
    expect(phone.locator("#supposed")).to_be_hidden()
    thumb.tap('button:visible:text-is("Undo")')
    thumb.tap("#supposed [data-unsuppose]")
    expect(phone.locator("#supposed")).to_be_hidden()


def test_advice_is_turned_on_and_one_tap_puts_it_in_the_pad(notebook, phone):
    thumb, _ = notebook(SIX.with_log([Question(5, ("plum", "rope", "study"), (), (Shown(0, "rope"),))]))
    thumb.tap('[data-open="menu"]')
    thumb.tap('#menu button:has-text("Level of help")')
    thumb.tap('[name="help"][value="advice"]')
    thumb.tap("button#advice-line")
    cards = phone.locator("[data-ask] >> nth=0 >> .card-list > span")
    expect(cards).to_have_count(3)
    assert_accessible(phone)
    advised = cards.all_inner_texts()
    thumb.tap("[data-ask] >> nth=0")
    expect(phone.locator(PICKED)).to_have_text(advised)
    thumb.tap("#reask")
    thumb.seat(5)
    thumb.turn("scarlett rope garage", 0)
    expect(phone.locator('#answers button:has-text("best")')).to_contain_text("Rope")


def test_a_laptop_shows_cards_and_grid_in_the_dark_and_names_stay_text(phones, server):
    page = phones(
        locale="da-DK", color_scheme="dark", viewport={"width": 1024, "height": 768}, is_mobile=False
    )
    names = ["Bo", "<b>Å&李</b>", "Anne-Mette Frederiksen", "Bo", "", "Ida"]
    record = replace(SIX, players=tuple(Player(name, 3) for name in names))
    open_notebook(page, server, record.with_log([Question(0, ASKED, (), (Shown(1, "plum"),))]))
    for part in ("#said", "#news", "#who", "#tiles", "#grid thead"):
        expect(page.locator(part)).to_contain_text(names[1])
        expect(page.locator(part)).to_be_in_viewport()
    assert_accessible(page)


def test_the_cover_outlasts_a_reload_and_a_double_tap_on_it_does_not_reach_the_pad(notebook, phone):
    thumb, _ = notebook()
    thumb.tap("[data-cover]")
    phone.reload()
    assert phone.locator("#cover[open]").bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 640}
    box = phone.locator('#who [data-seat="3"]').bounding_box()
    with one_instant(phone):
        phone.mouse.dblclick(box["x"] + 20, box["y"] + 20)
    expect(phone.locator("#cover")).to_be_hidden()
    assert thumb.asker == 0


def test_a_double_enter_does_not_pick_the_card_that_i_saw(notebook, phone):
    thumb, log = notebook()
    thumb.cards(ASKED)
    phone.focus('#who [data-seat="2"]')
    phone.evaluate("() => { document.activeElement.click(); document.activeElement.click(); }")
    expect(phone.locator("#prompt")).to_contain_text("Which card")
    assert log() == ()


def test_a_gap_costs_one_more_tap_and_is_filled_in_from_the_log(notebook, phone):
    thumb, log = notebook(SIX.with_log([Question(0, ASKED, (), (Shown(1),))]))
    thumb.turn(ASKED, "null")
    thumb.choose("passed", 3)
    assert (thumb.taps, log()[1]) == (5, Question(1, ASKED, (2, 3), (Shown(None),)))
    thumb.other("I missed one of the cards")
    thumb.turn("white study", 3)
    assert (thumb.taps, log()[2]) == (10, Question(2, ("white", "study"), (), (Shown(3),)))
    for gap, cards, answerer in (("Who showed?", "", 5), ("Weapon?", "pistol", 3)):
        thumb.edit("fill", f'[data-turn]:has-text("{gap}")')
        thumb.turn(cards, answerer)
        thumb.settle()
    assert log()[1:] == (
        Question(1, ASKED, (2, 3, 4), (Shown(5),)),
        Question(2, ("white", "pistol", "study"), (), (Shown(3),)),
    )


def test_players_leave_while_changes_wait_and_an_earlier_turn_keeps_its_table(notebook, phone):
    thumb, log = notebook(SIX.with_log([Question(0, ASKED, (1, 2), (Shown(3),))]))
    phone.context.set_offline(True)
    thumb.other("A player left")
    thumb.seat(1)
    thumb.choose("handOn", '"dealt"')
    thumb.cards("green")
    thumb.choose("receiver", 2)
    expect(phone.locator('#answers [data-do="save"]')).to_be_disabled()
    thumb.choose("receiver", 3)
    thumb.choose("save")
    thumb.other("A player left")
    thumb.seat(2)
    thumb.choose("away")
    assert thumb.asker == 3
    thumb.turn("green dagger study", 0)
    phone.context.set_offline(False)
    assert log()[1:] == (
        Leaves(1, (Handed(0, "green"), Handed(2), Handed(3))),
        Question(3, ("green", "dagger", "study"), (4, 5), (Shown(0, "green"),)),
    )
    thumb.edit("replace")
    thumb.seat(0)
    thumb.choose("answer", 1)
    thumb.choose("seen", '"plum"')
    assert log()[0].shown == (Shown(1, "plum"),)


def test_a_fact_is_noted_from_a_tile_or_a_cell_and_a_hand_size_from_a_player(notebook, phone):
    thumb, log = notebook(table([3, *[(3, 4)] * 4], "scarlett rope garage"))
    thumb.cards("plum")
    thumb.tap("#about")
    thumb.tap('#sheet-panel button:text-is("Player 3")')
    expect(phone.locator('.tile.new[data-pick="plum"][aria-pressed="false"]')).to_contain_text("Player 3")
    thumb.grid()
    thumb.tap('#grid [data-card="white"] [data-place="2"]')
    thumb.tap('#sheet-panel button:text-is("Not in this hand")')
    assert log() == (Holds(2, "plum"), Lacks(2, "white"))
    thumb.tap('#grid [data-panel$="seat=1"]')
    thumb.tap('#size button:text-is("3")')
    expect(phone.locator("#grid .size")).to_have_text(["4"] * 3)


def test_an_open_form_keeps_its_player_when_another_devices_turn_arrives(notebook, phone):
    thumb, log = notebook()
    thumb.other("Someone accused")
    change = {"id": "elsewhere", "action": "add", "entries": [question(0, "green pistol kitchen", 3)]}
    send = """(change) => fetch(`${location.pathname}/changes`, {
      method: "POST", body: JSON.stringify(change),
    }).then(() => dispatchEvent(new Event("online")))"""
    phone.evaluate(send, change)
    expect(phone.locator("#said")).to_contain_text("You asked")
    thumb.cards(ASKED)
    thumb.choose("save", '{"correct":false}')
    assert log()[1] == Accusation(0, ASKED, False)


def test_a_half_made_question_waits_while_something_else_is_logged(notebook):
    thumb, log = notebook()
    thumb.seat(1)
    thumb.cards("plum dagger")
    thumb.other("something about one card")
    thumb.cards("green")
    thumb.choose("save", '{"fact":"unclaimed"}')
    thumb.turn("study", 2)
    assert log() == (Unclaimed("green"), Question(1, ASKED, (), (Shown(2),)))


def test_editing_my_question_into_anothers_drops_the_card_that_i_saw(notebook):
    thumb, log = notebook(SIX.with_log([Question(0, ASKED, (1,), (Shown(2, "dagger"),), ignored=True)]))
    thumb.edit("replace")
    thumb.seat(1)
    thumb.choose("answer", 2)
    assert log() == (Question(1, ASKED, (), (Shown(2),), ignored=True),)


def test_undoing_a_seat_swap_is_announced_before_and_after(notebook, phone):
    thumb, _ = notebook()
    phone.goto(f"{phone.url}/setup")
    thumb.tap("#move-2")
    settled(phone)
    thumb.tap("#submit")
    expect(phone.locator("#toast")).to_contain_text("The seating was changed")
    thumb.tap("#undo")
    expect(phone.locator("#toast")).to_contain_text("Undone: “The seating was changed")
