"""One real table with three phones."""

import re
from contextlib import contextmanager, suppress
from dataclasses import replace

from playwright.sync_api import Error, expect

from assistant.record import Accusation, Names, Question, Shown, parse_record
from assistant.web.device import COOKIE
from tests.support.apps import copied_app
from tests.support.browser import assert_accessible
from tests.support.notebooks import open_notebook, question
from tests.support.pad import QuickThumb, Thumb
from tests.support.records import table
from tests.support.shared_browser import invite, join, reply
from tests.support.sharing import HANDS, Seated, change_turn, named, three_phones
from tests.support.sharing import log as send
from tests.support.sharing import tap as answer
from tests.support.table_browser import polled
from tests.support.taps import tap
from tests.support.waiting import eventually

ANN, BO, CY = range(3)
SETUP = named(table([6] * 3, HANDS[ANN]))
CARDS = Names(SETUP)


def asks(by, cards, answerer=None, card=None):
    order = SETUP.answer_order(by)
    passed = order if answerer is None else order[: order.index(answerer)]
    return Question(by, tuple(cards.split()), passed, () if answerer is None else (Shown(answerer, card),))


GAME = (
    asks(ANN, "scarlett rope courtyard", CY, "courtyard"),
    asks(BO, "peacock dagger living_room", ANN, "dagger"),
    asks(CY, "white lead_pipe living_room", BO, "white"),
    asks(ANN, "peacock pistol study", BO, "pistol"),
    asks(BO, "peacock wrench kitchen", CY, "wrench"),
    asks(CY, "peacock rope living_room", ANN, "rope"),
    asks(ANN, "peacock lead_pipe living_room"),
    Accusation(ANN, ("peacock", "lead_pipe", "living_room"), True),
)


def alone(seat):
    """The record that this player would have logged by themselves."""

    def seen(entry):
        if isinstance(entry, Accusation) or seat in (entry.by, *(shown.by for shown in entry.shown)):
            return entry
        return replace(entry, shown=tuple(Shown(shown.by) for shown in entry.shown))

    hand = tuple(card for card in SETUP.cards if card in HANDS[seat].split())
    return replace(SETUP, me=seat, hand=hand, log=tuple(map(seen, GAME)))


def log(thumb, question):
    thumb.taps = 0
    thumb.turn(question.cards, *(shown.by for shown in question.shown))
    assert thumb.taps == 4


def name_the_card(thumbs, question):
    [shown] = question.shown
    for seat in (question.by, shown.by):
        reply(thumbs[seat], "Which card did", CARDS.short(shown.card))


@contextmanager
def mid_turn(thumb):
    """Its clock moves only with its taps, so on a slow machine too its draft never lies still for long."""
    clock = thumb.page.clock
    clock.pause_at(thumb.page.evaluate("Date.now()") / 1000 + 60)
    yield
    clock.resume()


def hear_in_mid_turn(page, turn):
    """A poll that was under way may have missed it, and the stopped clock brings no other by itself."""

    def has_heard():
        with suppress(Error):
            polled(page).wait_for_selector(f'#undo[title*="{turn}"]', state="attached", timeout=500)
            return True

    eventually(has_heard)


def test_three_phones_log_a_game_once_and_each_sheet_is_the_one_its_player_would_have_logged_alone(
    phones, server
):
    ann = Thumb(phones())
    open_notebook(ann.page, server, replace(alone(ANN), log=alone(ANN).log[:1]))
    link = invite(ann.page)
    bo, cy = (join(phones(), link, seat, HANDS[seat].split()) for seat in (BO, CY))
    thumbs = (ann, bo, cy)
    expect(ann.page.locator("#phone-2")).to_contain_text("Joined")
    assert_accessible(ann.page)
    ann.tap("#sheet-panel [data-close]")
    reply(cy, "Which card did you show Ann?", "Courtyard")

    log(cy, GAME[1])
    name_the_card(thumbs, GAME[1])
    expect(cy.page.locator("#said")).to_have_text("Bo asked, you passed, Ann showed a card")

    # Bo is still tapping when Ann's entry of the same turn reaches him.
    bo.settle()
    with mid_turn(bo):
        bo.cards(GAME[2].cards[:2])
        log(ann, GAME[2])
        reply(cy, "Which card did Bo show you?", "White")
        hear_in_mid_turn(bo.page, "Turn 3")
        bo.turn(GAME[2].cards[2:], BO)
    expect(bo.page.locator("#toast")).to_contain_text("It counts once")
    reply(bo, "Which card did you show Cy?", "White")

    # Cy drops out, and logs one turn that Ann logs too, and one that nobody else does.
    cy.page.context.set_offline(True)
    log(ann, GAME[3])
    name_the_card(thumbs, GAME[3])
    log(cy, GAME[3])
    log(cy, GAME[4])
    reply(cy, "Which card did you show Bo?", "Wrench")
    ann.seat(CY)
    log(ann, GAME[5])
    reply(ann, "Which card did you show Cy?", "Rope")
    cy.page.context.set_offline(False)
    reply(cy, "Which card did Ann show you?", "Rope")
    reply(bo, "Turn 5: Which card did Cy show you?", "Wrench")

    # Bo mishears the room, on a phone that hasn't had Ann's entry yet.
    with mid_turn(bo):
        bo.cards(("peacock", "lead_pipe", "garage"))
        log(ann, GAME[6])
        ann.settle()
        bo.choose("close")
    reply(bo, "Your turns and the table's differ", "Compare")
    expect(bo.page.locator("legend")).to_have_text("Two versions of turn 7")
    assert_accessible(bo.page)
    tap(bo.page, '[value="theirs"]')
    tap(bo.page, "#catch-up")
    bo.page.wait_for_url(re.compile(r"/notebooks/\w+$"))

    ann.other("Someone accused")
    ann.seat(ANN)
    ann.cards(GAME[7].cards)
    ann.choose("save", '{"correct":true}')
    for seat, thumb in enumerate(thumbs):
        expect(thumb.page.locator("#ending .figures dd")).to_have_text(["1", str(int(seat == ANN))])
        assert parse_record(
            thumb.page.evaluate("fetch(`${location.pathname}/export`).then((r) => r.json())")
        ) == alone(seat)
    cy.tap("#sheet-panel [data-close]")
    marks = cy.marks()
    open_notebook(cy.page, server, alone(CY))
    assert marks == cy.marks()


def test_a_phone_that_is_behind_keeps_its_form_hears_of_a_deletion_and_drops_a_hand_that_is_not_its_own(
    phones, server
):
    """Only one phone is a browser. The others write to the same database."""
    app = copied_app(server.data, game_limit=0)
    ann, bo, cy = three_phones(app)
    new = Seated(app, ann.link)
    new.client.post(f"{new.link}/claim", data={"player": CY})
    answer(cy, "Let it in")
    thumb = QuickThumb(page := phones())
    page.context.add_cookies(
        [{"name": COOKIE, "value": new.client.get_cookie(COOKIE).value, "url": server.url}]
    )
    page.goto(new.arrive().url)

    wrong = {"type": "accusation", "by": ANN, "cards": ["plum", "rope", "garage"], "correct": False}
    thumb.other("Someone accused")
    with mid_turn(thumb):
        send(bo, wrong)
        hear_in_mid_turn(page, "Turn 1")
        thumb.cards(wrong["cards"])
        thumb.choose("save", '{"correct":false}')
    expect(page.locator("#toast")).to_contain_text("It counts once")
    assert ann.stored.record.out == {ANN}

    page.context.set_offline(True)
    thumb.turn("peacock dagger living_room", ANN)
    thumb.turn("white lead_pipe garage", BO)
    thumb.tap("#undo")
    send(ann, question(BO, "peacock dagger living_room", ANN))
    change_turn(ann, 0, "delete")
    page.context.set_offline(False)
    expect(page.locator("#toast")).to_contain_text("Turn 1 was deleted")
    assert [entry.by for entry in ann.stored.record.log] == [BO]

    answer(cy, "Shut it out")
    expect(polled(page).locator("main")).to_contain_text("has shut this one out")
    assert "wrench" not in page.evaluate("JSON.stringify(localStorage)")


def test_with_no_connection_undo_stops_at_an_answer_and_the_table_gets_what_the_pad_showed(phones, server):
    """The card is a step of its own, so a second undo would take that back and leave its turn."""
    ann, _, cy = three_phones(copied_app(server.data, game_limit=0))
    thumb = QuickThumb(page := phones())
    page.context.add_cookies(
        [{"name": COOKIE, "value": cy.client.get_cookie(COOKIE).value, "url": server.url}]
    )
    page.goto(cy.url)
    page.context.set_offline(True)
    thumb.turn(GAME[0].cards, CY)
    reply(thumb, "Which card did you show Ann?", "Courtyard")
    thumb.turn(GAME[1].cards, ANN)
    thumb.tap("#undo")
    expect(page.locator("#outbox li")).to_have_count(2)
    expect(page.locator("#undo")).to_be_disabled()
    page.context.set_offline(False)
    thumb.settle()
    assert cy.stored.record.log == GAME[:1]
    assert len(ann.stored.record.log) == 1
