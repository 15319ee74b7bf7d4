"""Phones that were offline, a turn late, or away from the table. Ann, Bo, Cy and Di sit in that order."""

import pytest

from assistant.record import Question, Shown
from assistant.store import shared
from tests.support.notebooks import Pad, question, state_in
from tests.support.records import table
from tests.support.setup import Form
from tests.support.sharing import (
    HANDS,
    Seated,
    asked,
    change_turn,
    invite,
    log,
    named,
    news,
    prompts,
    settle,
    tap,
    three_phones,
)

ANN_ASKS = question(0, "scarlett rope courtyard", 2)
BO_ASKS = question(1, "peacock dagger living_room", 0)
CY_ASKS = question(2, "white lead_pipe living_room", 1)
ACCUSES = {"type": "accusation", "by": 0, "cards": ["plum", "rope", "garage"], "correct": False}
DI_LEAVES = {"type": "leaves", "seat": 3, "to": [{"seat": 1}, {"seat": 1}, {"seat": 2}, {"seat": 2}]}


@pytest.fixture
def phones(app):
    return three_phones(app)


@pytest.fixture
def with_di(app):
    """Ann's and Bo's phones. Di holds Scarlett, and has none."""
    ann = Pad(app, named(table([4] * 4, "plum green rope dagger", face_up="white wrench")))
    return ann, Seated(app, invite(ann)).sit(1, "mustard pistol kitchen bedroom")


class Offline:
    """From the version that the phone shows now, as its outbox would send it."""

    def __init__(self, phone):
        self.phone, self.base, self.waiting = phone, phone.stored.version, []
        self.saw = phone.state["shared"]["saw"]

    def then(self, action, **values):
        self.waiting.append({"action": action, "id": f"w{len(self.waiting)}", "base": self.base, **values})
        self.base = self.waiting[-1]["id"]
        return self

    def log(self, entry):
        return self.then("add", entries=[entry], saw=self.saw)

    def back(self):
        for change in self.waiting:
            reply = self.phone.change(**change, more=change is not self.waiting[-1])
            assert reply.status_code == 200, reply.text


def askers(phone):
    return [getattr(entry, "by", entry.type) for entry in phone.stored.record.log]


def is_apart(phone):
    return "apart" in [prompt["topic"] for prompt in prompts(phone)]


@pytest.mark.parametrize("correction", [("asker", {"by": 1}), ("amend", {"entries": [BO_ASKS]})])
def test_an_asker_that_was_corrected_offline_is_the_only_one_that_the_table_gets(phones, correction):
    ann, _, cy = phones
    log(ann, CY_ASKS)
    away = Offline(cy).log({**BO_ASKS, "by": 2}).then(correction[0], **correction[1])
    log(ann, question(2, "mustard pistol garage", 0))
    away.back()
    assert [*map(askers, phones)] == [[2, 1, 2]] * 3
    assert ann.stored.record.log[1] == Question(1, tuple(BO_ASKS["cards"]), (2,), (Shown(0),))


def test_a_mistap_that_was_undone_offline_never_reaches_the_table(phones):
    ann, bo, cy = phones
    away = Offline(bo).log(question(0, "scarlett rope study", 2)).then("undo").log(ANN_ASKS)
    log(ann, ANN_ASKS)
    before = cy.stored
    away.back()
    assert (askers(bo), is_apart(bo), cy.stored) == ([0], False, before)


def test_an_undo_of_the_tables_turn_holds_though_others_have_played_on(phones):
    ann, bo, _ = phones
    log(ann, ANN_ASKS)
    away = Offline(bo).log(BO_ASKS).then("undo").then("undo")
    log(ann, CY_ASKS)
    away.back()
    assert [*map(askers, phones)] == [[2]] * 3


def test_two_turns_keep_their_order_where_a_player_reached_no_room(phones):
    ann, bo, _ = phones
    away = Offline(bo).log(BO_ASKS).log(ANN_ASKS)
    log(ann, ANN_ASKS)
    away.back()
    assert [*map(askers, phones)] == [[1, 0]] * 3
    assert (bo.change("undo").status_code, askers(ann)) == (200, [0])


def test_a_turn_counts_once_though_one_of_its_phones_had_not_had_the_one_before(phones):
    ann, bo, cy = phones
    log(ann, ANN_ASKS)
    late = Offline(cy).log({**CY_ASKS, "cards": CY_ASKS["cards"][1:]})
    log(ann, BO_ASKS)
    log(bo, CY_ASKS)
    late.back()
    assert ([*map(askers, phones)], is_apart(cy)) == ([[0, 1, 2]] * 3, False)


def test_an_accusation_that_two_phones_log_is_one_and_one_under_the_next_player_is_asked_about(phones):
    ann, bo, cy = phones
    log(ann, ACCUSES, saw=0)
    log(bo, ACCUSES, saw=0)
    assert ann.stored.record.out == {0} and askers(cy) == [0]
    log(cy, {**ACCUSES, "by": 1})
    tap(cy, "Delete mine")
    assert ann.stored.record.out == {0}


def test_a_question_that_was_asked_again_after_a_leaving_goes_after_it(with_di):
    ann, bo = with_di
    away = Offline(ann).log(question(0, "scarlett rope garage", 1))
    log(bo, question(0, "scarlett rope garage", 3))
    log(bo, DI_LEAVES)
    away.back()
    assert settle(ann, "both", "after") == ["changed", "order"]
    assert askers(ann) == askers(bo) == [0, "leaves", 0] and 'id="clash"' not in ann.get("/live").text


@pytest.mark.parametrize(
    ("side", "log_", "passed"), [("before", [2, "leaves"], (3,)), ("after", ["leaves", 2], ())]
)
def test_only_the_player_knows_on_which_side_of_a_leaving_a_pass_was(with_di, side, log_, passed):
    ann, bo = with_di
    away = Offline(ann).log(question(2, "plum pistol garage", 0))
    log(bo, DI_LEAVES)
    away.back()
    assert settle(ann, side) == ["order"]
    assert (askers(bo), bo.stored.record.log[log_.index(2)].passed) == (log_, passed)


def test_a_turn_in_which_the_leaver_showed_goes_before_unasked_and_takes_my_earlier_ones_along(with_di):
    ann, bo = with_di
    away = Offline(ann).log(question(2, "plum pistol garage", 0)).log(question(0, "scarlett rope study", 3))
    log(bo, DI_LEAVES)
    away.back()
    assert (askers(bo), is_apart(ann)) == ([2, 0, "leaves"], False)


def test_a_phone_with_a_turn_waiting_is_told_of_a_deletion_which_holds(phones):
    ann, _, cy = phones
    log(ann, ANN_ASKS)
    away = Offline(cy).log(CY_ASKS)
    change_turn(ann, 0, "delete")
    away.back()
    assert askers(cy) == askers(ann) == [2] and "Turn 1 was deleted" in news(cy)[-1]


def test_a_correction_of_a_turn_that_the_table_has_deleted_is_asked_about(phones):
    ann, _, cy = phones
    log(ann, ANN_ASKS)
    away = Offline(cy).then("amend", entries=[question(0, "scarlett rope study", 2)])
    change_turn(ann, 0, "delete")
    away.back()
    assert (askers(ann), settle(cy, "mine"), askers(ann)) == ([], ["gone"], [0])


def test_a_refused_change_does_not_hold_back_those_before_it(phones):
    ann, bo, _ = phones
    log(bo, BO_ASKS, more=True)
    assert askers(ann) == []
    assert (bo.change("add", entries=[{"type": "x"}]).status_code, askers(ann)) == (422, [1])


def test_a_turn_that_waited_through_a_new_seating_has_its_passes_from_that(phones):
    ann, bo, cy = phones
    away = Offline(cy).then("add", entries=[ANN_ASKS], saw=0, seating="old", seats=["0", "1", "2"])
    form = Form(bo.client, f"{bo.url}/setup")
    assert form.submit(row=[str(row) for row in (0, 2, 1, *range(3, 12))]).status_code == 303
    away.back()
    assert ann.stored.record.log == (Question(0, tuple(ANN_ASKS["cards"]), (), (Shown(1),)),)


@pytest.mark.parametrize("logs_meanwhile", [False, True])
def test_a_guest_who_leaves_and_joins_again_has_her_own_notebook(phones, logs_meanwhile):
    ann, _, cy = phones
    log(ann, BO_ASKS)
    log(ann, ANN_ASKS)
    tap(cy, "Scarlett")
    cy.post("/table/leave")
    change_turn(ann, 0, "delete")
    log(ann, BO_ASKS | {"cards": ["green", "wrench", "garage"]})
    if logs_meanwhile:
        cy.add({**CY_ASKS, "shown": [{"by": 1, "card": "white"}]})
    assert 'value="scarlett" checked' in cy.client.get(cy.link).text
    first = cy.id
    assert cy.sit(2, HANDS[2]).id == first
    assert askers(cy) == askers(ann) == [0, 1, 2][: 2 + logs_meanwhile]
    assert [entry.shown[0].card for entry in cy.stored.record.log] == ["scarlett", None, "white"][
        : 2 + logs_meanwhile
    ]


def test_a_turn_that_she_logged_in_the_place_of_another_while_away_is_not_lost(phones):
    ann, _, cy = phones
    log(ann, ANN_ASKS)
    cy.post("/table/leave")
    change_turn(cy, 0, "delete")
    cy.add(CY_ASKS)
    assert askers(cy.sit(2, HANDS[2])) == askers(ann) == [0, 2]


def test_the_reply_grows_no_faster_than_the_log_and_skip_all_skips_all(app):
    def guest(turns):
        return three_phones(app, *[Question(0, tuple(ANN_ASKS["cards"]), (1,), (Shown(2),))] * turns)[2]

    short, long = guest(50), guest(500)
    assert len(long.get("/live").data) < 1.1 * len(short.get("/live").data)
    tap(long, "Skip all")
    assert asked(long) == []
    log(long, question(1, "plum wrench study", 2))
    assert len(asked(long)) == 1


def test_a_phone_that_is_shut_out_is_told_so(app, phones):
    new, cy = Seated(app, phones[0].link), phones[2]
    new.client.post(f"{new.link}/claim", data={"player": 2})
    tap(cy, "Let it in")
    new.arrive()
    tap(cy, "Shut it out")
    assert (new.get("/table/pulse").status_code, "has shut this one out" in new.get().text) == (410, True)
    assert cy.client.get(f"{new.url}/table/pulse").status_code == 404


def test_a_new_host_is_told_and_a_notice_is_worded_when_it_is_read(phones):
    ann, bo, cy = phones
    ann.post("/table/leave")
    assert (news(bo)[-1], news(cy)[-1]) == ("You are now the host.", "Bo is now the host.")
    log(bo, ANN_ASKS)
    change_turn(bo, 0, "delete")
    game = bo.stored.shared
    with bo.database.read() as db:
        assert not db.execute("SELECT 1 FROM shared_news WHERE game = ? AND texts", (game,)).fetchone()
        assert "Tur 1" in shared.news(db, game, "2", "da")[-1][1]


def test_the_next_game_of_a_table_with_one_phone_is_an_ordinary_notebook(app):
    """Its pad then offers only the cards that I hold."""
    ann = Pad(app, named(table([6] * 3, HANDS[0])))
    invite(ann)
    Seated.arrive(ann, Form(ann.client, f"/notebooks/new?again={ann.id}").submit(hand=HANDS[2].split()))
    assert "shared" not in ann.state


@pytest.mark.parametrize(("pick", "is_news"), [("theirs", False), ("both", False), ("mine", True)])
def test_the_table_hears_of_a_settling_only_if_it_overrules_a_turn(phones, pick, is_news):
    ann, bo, cy = phones
    away = Offline(cy).log(question(0, "scarlett rope study", 2)).log(BO_ASKS)
    log(ann, ANN_ASKS)
    away.back()
    before = news(bo)
    settle(cy, pick)
    assert (1 in askers(bo), news(bo) != before) == (True, is_news)


def test_a_card_that_is_left_unnamed_does_not_hide_that_the_phone_is_cut_off(phones):
    ann, _, cy = phones
    away = Offline(cy).log(question(0, "scarlett rope study", 2)).log(BO_ASKS)
    log(ann, ANN_ASKS)
    away.back()
    assert prompts(cy)[0]["topic"] == "apart"


def test_an_undo_that_others_waited_behind_is_not_announced_as_if_it_had_just_happened(phones):
    bo = phones[1]
    log(bo, ANN_ASKS, more=True)
    assert state_in(bo.change("undo", more=True))["done"] is None
    log(bo, ANN_ASKS, more=True)
    assert state_in(bo.change("undo"))["done"]


def test_two_half_heard_questions_of_different_rounds_are_not_pieced_together_unasked(phones):
    ann, bo, cy = phones
    away = Offline(cy).log(question(0, "scarlett garage", 2))
    for turn in (question(0, "scarlett rope", 2), BO_ASKS, CY_ASKS):
        log(ann, turn)
    away.back()
    assert settle(cy, "both") == ["changed"]
    assert sorted(len(entry.cards) for entry in bo.stored.record.log) == [2, 2, 3, 3]


def test_a_question_from_after_a_leaving_does_not_fill_in_one_from_before_unasked(with_di):
    ann, bo = with_di
    away = Offline(ann).log(question(2, "plum pistol garage", 0))
    log(bo, question(2, "plum garage", 0))
    log(bo, DI_LEAVES)
    away.back()
    assert settle(ann, "both", "after") == ["changed", "order"]
    assert askers(bo) == [2, "leaves", 2]


def test_a_question_that_may_have_been_asked_twice_takes_no_turn_across_a_leaving_unasked(with_di):
    ann, bo = with_di
    again = question(0, "scarlett pistol study", 1)
    away = Offline(ann).log(question(2, "plum pistol garage", 0)).log(again)
    log(bo, again)
    log(bo, DI_LEAVES)
    away.back()
    assert settle(ann, "after") == ["order"]
    assert (askers(bo), bo.stored.record.log[-1].passed) == ([0, "leaves", 2], ())


def test_a_turn_that_she_inserted_while_unsettled_survives_leaving_and_joining_again(phones):
    ann, _, cy = phones
    log(ann, BO_ASKS)
    away = Offline(cy).log(question(2, "white lead_pipe garage", 1))
    log(ann, CY_ASKS)
    away.back()
    change_turn(cy, 0, "insert", entries=[ANN_ASKS])
    cy.post("/table/leave")
    assert settle(cy.sit(2, HANDS[2]), "theirs") == ["changed"]
    assert askers(cy) == askers(ann) == [0, 1, 2]


@pytest.mark.parametrize("heard", [2, 3, 4])
def test_after_a_spell_offline_each_undo_still_takes_back_one_turn(phones, heard):
    ann, _, cy = phones
    turns, away = (ANN_ASKS, BO_ASKS, CY_ASKS, question(0, "plum pistol garage", 1)), Offline(cy)
    for turn in turns[1:]:
        away.log(turn)
    for turn in turns[:heard]:
        log(ann, turn)
    away.back()
    for left in (3, 2, 1, 0):
        assert (cy.change("undo").status_code, askers(ann)) == (200, [0, 1, 2][:left])


def test_so_it_does_where_the_table_has_corrected_a_turn_meanwhile(phones):
    ann, _, cy = phones
    log(ann, ANN_ASKS)
    away = Offline(cy).log(BO_ASKS).log(CY_ASKS)
    change_turn(ann, 0, "delete")
    log(ann, BO_ASKS)
    log(ann, CY_ASKS)
    away.back()
    for left in ([1], [], [0]):
        assert (cy.change("undo").status_code, askers(ann)) == (200, left)
