"""Ann, Bo and Cy sit in that order. The case file is Peacock, the lead pipe and the living room."""

import re
from dataclasses import replace

import pytest

from assistant.record import Handed, Holds, Question, Shown
from tests.support.notebooks import Pad, logged_turns, question, state_in
from tests.support.records import table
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
LACKS = {"type": "lacks", "seat": 1, "card": "peacock"}


@pytest.fixture
def phones(app):
    return three_phones(app)


def askers(phone):
    return [entry.by for entry in phone.stored.record.log]


def topics(phone):
    return [prompt["topic"] for prompt in prompts(phone)]


def shown(phone, index=0):
    return [(one.by, one.card) for one in phone.stored.record.log[index].shown]


def test_a_guest_who_comes_mid_game_has_the_log_and_nothing_that_the_host_saw(app):
    seen = Question(0, ("scarlett", "rope", "courtyard"), (1,), (Shown(2, "scarlett"),))
    ann, bo, cy = three_phones(app, Holds(2, "wrench"), seen)
    assert ann.stored.record.log == (Holds(2, "wrench", private=True), seen)
    assert bo.stored.record.log == cy.stored.record.log == (replace(seen, shown=(Shown(2),)),)
    assert (set(bo.stored.record.hand), bo.stored.record.me) == (set(HANDS[1].split()), 1)
    assert [asked(phone) for phone in (ann, bo, cy)] == [[], [], ["Which card did you show Ann?"]]


def test_only_the_asker_and_the_answerer_are_asked_which_card_and_it_can_wait(phones):
    ann, bo, cy = phones
    log(bo, ANN_ASKS)
    assert [asked(phone) for phone in phones] == [
        ["Which card did Cy show you?"],
        [],
        ["Which card did you show Ann?"],
    ]
    log(bo, CY_ASKS)
    assert asked(ann) == ["Turn 1: Which card did Cy show you?"]
    tap(ann, "Scarlett")
    assert [shown(phone) for phone in phones] == [[(2, "scarlett")], [(2, None)], [(2, None)]]
    tap(cy, "Didn't see")
    assert (asked(ann), asked(cy)) == ([], ["Turn 1: Which card did you show Ann?"])


def test_the_prompt_is_the_same_with_one_card_to_show_or_two(app):
    one = (*HANDS[:2], HANDS[2].replace("scarlett", "peacock"))
    tables = [three_phones(app, hands=hands) for hands in (HANDS, one)]
    for _, bo, _ in tables:
        log(bo, ANN_ASKS)
    assert prompts(tables[0][2]) == prompts(tables[1][2]) != []


def test_the_one_who_showed_fills_in_someone(phones):
    _, bo, cy = phones
    log(bo, {**question(0, "scarlett rope courtyard"), "passed": [], "shown": [{"by": None, "card": None}]})
    assert [len(asked(phone)) for phone in phones] == [1, 0, 1]
    # Were it not Cy, Bo would hold the rope.
    assert "has" not in cy.cells()["rope", "1"]
    tap(cy, "I did")
    assert [(shown(phone), phone.stored.record.log[0].passed) for phone in phones] == [
        ([(2, None)], (1,))
    ] * 3
    assert asked(cy) == ["Which card did you show Ann?"]
    assert news(bo)[-1].startswith("Cy made a change")


def test_not_me_tells_only_my_own_sheet(phones):
    ann, bo, cy = phones
    log(bo, {**question(2, "plum wrench kitchen"), "passed": [], "shown": [{"by": None, "card": None}]})
    version = cy.stored.version
    assert shown(ann) == []
    tap(ann, "Not me")
    assert (shown(ann), asked(ann), cy.stored.version) == ([(None, None)], [], version)


def test_two_who_log_a_turn_at_once_get_one_and_a_repeat_stays_twice(phones):
    ann, bo, cy = phones
    log(bo, ANN_ASKS, saw=0)
    reply = log(ann, ANN_ASKS, saw=0, id="mine")
    assert "counts once" in state_in(reply)["done"]
    ann.change("seen", request="mine", by=0, seat=2, card="courtyard")
    assert (askers(cy), shown(ann)) == ([0], [(2, "courtyard")])
    log(cy, ANN_ASKS)
    log(cy, ANN_ASKS, saw=1)
    assert askers(bo) == [0, 0, 0]


def test_whoever_logs_the_cards_of_a_turn_that_has_only_just_arrived_is_asked_about_it(phones):
    ann, bo, cy = phones
    log(ann, ANN_ASKS)
    log(bo, {**ANN_ASKS, "by": 1})
    log(cy, CY_ASKS)
    assert not any("twice" in text for phone in (ann, cy) for text in asked(phone))
    assert asked(bo)[0].startswith("Turn 2: Another phone")
    tap(bo, "Delete mine")
    assert askers(cy) == [0, 2]


def test_one_version_fills_the_gaps_of_the_other(phones):
    _, bo, cy = phones
    log(bo, {**question(0, "scarlett rope"), "passed": [], "shown": [{"by": None, "card": None}]}, saw=0)
    log(cy, ANN_ASKS, saw=0)
    assert bo.stored.record.log == (Question(0, ("scarlett", "rope", "courtyard"), (1,), (Shown(2),)),)


@pytest.mark.parametrize(
    ("pick", "rooms"), [("theirs", ["study"]), ("mine", ["courtyard"]), ("both", ["study", "courtyard"])]
)
def test_the_phone_that_was_behind_settles_two_versions_and_the_card_goes_with_its_turn(phones, pick, rooms):
    ann, bo, cy = phones
    log(bo, question(0, "scarlett rope study", 2), saw=0)
    others = bo.stored, cy.stored
    log(ann, ANN_ASKS, saw=0, id="mine")
    assert topics(ann) == ["card 2 2", "apart"]
    ann.change("seen", request="mine", by=0, seat=2, card="scarlett")
    assert ((bo.stored, cy.stored), topics(ann)) == (others, ["apart"])
    assert settle(ann, pick) == ["changed"]
    assert ann.post("/table/differences").location == ann.get("/table/differences").location == ann.url
    assert [[entry.cards[2] for entry in phone.stored.record.log] for phone in phones] == [rooms] * 3
    assert (shown(ann, -1), len(asked(ann)), asked(bo)) == ([(2, "scarlett")], len(rooms) - 1, [])


def test_an_unsettled_phone_keeps_logging_while_the_others_play_on(phones):
    ann, bo, cy = phones
    log(bo, question(0, "scarlett rope study", 2), saw=0)
    log(ann, ANN_ASKS, saw=0)
    log(ann, BO_ASKS)
    log(ann, LACKS)
    log(cy, CY_ASKS)
    log(ann, CY_ASKS)
    assert (askers(bo), len(ann.stored.record.log)) == ([0, 2], 4)
    settle(ann, "mine")
    assert (askers(bo), ann.stored.record.turn_numbers) == ([0, 1, 2], (1, 2, 2, 3))
    assert news(cy)[-1].startswith("Ann made a change")


def test_an_undo_or_a_correction_settles_it_too(phones):
    ann, bo, cy = phones
    log(bo, question(0, "scarlett rope study", 2), saw=0)
    for phone in (ann, cy):
        log(phone, ANN_ASKS, saw=0)
    ann.change("undo")
    change_turn(cy, 0, "replace", entries=[question(0, "scarlett rope study", 2)])
    assert [(askers(phone), "apart" in topics(phone)) for phone in phones] == [([0], False)] * 3


def test_a_pick_for_a_version_that_has_changed_since_is_asked_for_again(phones):
    ann, bo, _ = phones
    log(bo, question(0, "scarlett rope study", 2), saw=0)
    log(ann, ANN_ASKS, saw=0)
    stamp = re.search(r'name="stamp" value="([^"]+)"', ann.get("/table/differences").text)[1]
    change_turn(bo, 0, "replace", entries=[question(0, "scarlett rope garage", 2)])
    assert "again" in ann.post("/table/differences", stamp=stamp, **{"changed-2-1": "mine"}).location
    assert bo.stored.record.log[0].cards[2] == "garage"


def test_the_turns_of_a_phone_that_was_away_land_in_their_places_once(phones):
    ann, bo, cy = phones
    later = question(0, "green pistol study", 1)
    for entry in (ANN_ASKS, CY_ASKS, later):
        log(ann, entry)
    for _ in range(2):
        for request, entry in zip(
            "abc", (ANN_ASKS, BO_ASKS, question(1, "plum wrench garage", 2)), strict=True
        ):
            log(bo, entry, saw=0, id=request, more=request != "c")
    assert askers(cy) == [0, 1, 2, 0, 1]


def test_a_turn_that_was_typed_late_goes_where_the_seating_has_room_for_it(phones):
    ann, bo, cy = phones
    log(ann, ANN_ASKS)
    log(cy, CY_ASKS)
    log(bo, BO_ASKS, saw=1)
    assert (askers(ann), ann.state["nextAsker"]) == ([0, 1, 2], 0)


def test_a_repeat_of_a_turn_that_the_phone_had_seen_is_kept_though_it_has_missed_others(phones):
    ann, bo, cy = phones
    for entry in (ANN_ASKS, BO_ASKS, CY_ASKS):
        log(ann, entry)
    log(bo, ANN_ASKS, saw=1)
    assert askers(cy) == [0, 1, 2, 0]


def test_a_card_follows_its_turn_through_an_insert_and_is_set_aside_by_an_edit(phones):
    ann, bo, cy = phones
    log(bo, ANN_ASKS)
    tap(ann, "Courtyard")
    change_turn(bo, 0, "insert", entries=[CY_ASKS])
    assert shown(ann, 1) == [(2, "courtyard")]
    change_turn(bo, 1, "replace", entries=[question(0, "scarlett rope study", 2)])
    assert asked(ann) == [
        "Turn 2 has changed. You had noted the courtyard, which is set aside.",
        "Which card did Cy show you?",
    ]
    assert not any("aside" in text for phone in (bo, cy) for text in asked(phone))
    assert news(cy)[-1] == "Bo made a change: “Turn 2 now names the study instead of the courtyard.”"
    cy.change("undo")
    assert (shown(ann, 1), asked(ann)) == ([(2, "courtyard")], [])


def test_anyone_undoes_a_turn_and_everyone_is_told(phones):
    ann, bo, cy = phones
    log(bo, ANN_ASKS)
    tap(cy, "Scarlett")
    ann.change("undo")
    assert [askers(phone) for phone in phones] == [[]] * 3
    assert news(bo)[-1].startswith("Ann undid this: “Turn 1 was logged")
    ann.change("redo")
    assert shown(cy) == [(2, "scarlett")]


def test_nobody_undoes_a_turn_that_they_have_not_seen(phones):
    ann, bo, cy = phones
    log(ann, ANN_ASKS)
    version = ann.stored.version
    log(bo, BO_ASKS)
    assert (ann.change("undo", base=version).status_code, askers(cy)) == (200, [1])
    assert (ann.change("undo").status_code, askers(cy)) == (200, [0, 1])
    log(cy, ANN_ASKS, saw=0, id="twin")
    assert cy.change("undo", base="twin").status_code == 422
    log(cy, CY_ASKS, id="own")
    assert cy.change("undo", base="own", id="back").status_code == 200
    assert cy.change("undo", base="back").status_code == 422
    assert askers(ann) == [0, 1]


def test_a_note_is_private_takes_no_number_and_is_undone_alone(phones):
    ann, bo, _ = phones
    log(bo, ANN_ASKS)
    log(ann, LACKS)
    log(ann, BO_ASKS)
    assert (ann.stored.record.turn_numbers, bo.stored.record.turn_numbers) == ((1, 1, 2), (1, 2))
    assert ann.state["undo"]["name"] == bo.state["undo"]["name"] == "Turn 2"
    change_turn(ann, 1, "delete")
    assert ann.state["undo"]["text"].startswith("Your note was deleted")
    ann.change("undo")
    assert (len(ann.stored.record.log), len(news(bo))) == (3, 1)


def test_a_card_that_everyone_saw_is_public(phones):
    ann, bo, _ = phones
    log(bo, {"type": "holds", "seat": 2, "card": "wrench", "public": True})
    assert ann.stored.record.log == (Holds(2, "wrench", public=True),)


def test_only_i_am_told_of_my_false_pass_and_my_mend_stays_mine_until_i_tell(phones):
    ann, bo, _ = phones
    log(ann, question(0, "white wrench living_room", 2))
    assert ['id="clash"' in phone.get("/live").text for phone in phones] == [False, True, False]
    base = bo.stored.version
    log(ann, BO_ASKS)
    before = ann.stored
    mend = {"slip": "answerer", "entries": [0], "wrong": 2, "right": 1}
    assert bo.change("mend", mend=mend, base=base).status_code == 200
    assert (shown(bo), ann.stored) == ([(1, None)], before)
    tap(bo, "Keep it to myself")
    assert "Tell the table" in bo.get("/table").text
    bo.change("tell", mends=[1])
    assert [shown(phone) for phone in phones] == [[(1, None)]] * 3
    assert "Tell the table" not in bo.get("/table").text


def test_no_prompt_makes_a_mend_public_but_tell_the_table(phones):
    ann, _, _ = phones
    log(ann, question(0, "white rope living_room", 2))
    mend = {"slip": "answerer", "entries": [0], "wrong": 2}
    assert ann.change("mend", mend=mend).status_code == 200
    tap(ann, "Keep it to myself")
    assert (shown(ann), asked(ann)) == ([(None, None)], [])


def test_my_second_look_ends_when_another_changes_the_cards(phones):
    ann, _, cy = phones
    log(ann, ANN_ASKS)
    ann.change("look", entry=0, seat=1, cards=ANN_ASKS["cards"], had=False)
    change_turn(cy, 0, "replace", entries=[question(0, "scarlett pistol courtyard", 2)])
    assert ann.stored.record.log[0].confirmed == ()


def test_an_edit_of_a_turn_does_not_tell_of_my_second_look(phones):
    ann, bo, _ = phones
    log(ann, ANN_ASKS)
    ann.change("look", entry=0, seat=1, cards=ANN_ASKS["cards"], had=False)
    change_turn(ann, 0, "replace", entries=[question(0, "scarlett rope courtyard", 2, "scarlett")])
    assert (ann.stored.record.log[0].confirmed, shown(ann)) == ((1,), [(2, "scarlett")])
    assert (bo.stored.record.log[0].confirmed, len(news(bo))) == ((), 1)


def test_who_got_a_leavers_cards_is_public_and_which_is_not(app):
    ann = Pad(app, named(table([4] * 4, "plum green rope dagger", face_up="white wrench")))
    link = invite(ann)
    bo, di = (
        Seated(app, link).sit(1, "mustard pistol kitchen bedroom"),
        Seated(app, link).sit(3, "scarlett study garage bathroom"),
    )
    to = [{"seat": 0, "card": "study"}, {"seat": 0, "card": "garage"}, {"seat": 1}, {"seat": 2}]
    log(ann, {"type": "leaves", "seat": 3, "to": to})
    assert bo.stored.record.log[0].to == (Handed(0), Handed(0), Handed(1), Handed(2))
    edit, version = prompts(bo)[0]["options"][0]["does"]["edit"], ann.stored.version
    mine = [{"seat": 1, "card": "scarlett"}, *({"seat": seat} for seat in edit["draft"]["receivers"])]
    bo.change(
        "replace", turn=edit["turn"], check=edit["check"], entries=[{"type": "leaves", "seat": 3, "to": mine}]
    )
    assert (bo.stored.record.current_hand[-1], asked(bo), ann.stored.version) == ("scarlett", [], version)
    assert (di.stored.record.me, di.get("/live").status_code, len(logged_turns(di))) == (None, 200, 2)


def test_the_table_is_told_what_changed_in_a_turn_but_not_the_card_that_was_shown(phones):
    ann, bo, cy = phones
    log(ann, question(0, "scarlett rope courtyard", 2, "courtyard"))
    heard = news(bo)
    change_turn(ann, 0, "replace", entries=[question(0, "scarlett rope courtyard", 2, "scarlett")])
    assert "Scarlett" in ann.state["undo"]["text"] and news(bo) == heard
    change_turn(ann, 0, "replace", entries=[question(0, "scarlett dagger courtyard", 2, "scarlett")])
    ann.change("undo")
    change_turn(ann, 0, "delete")
    deeds = "Turn 1 now names the dagger instead of the rope."
    assert (
        news(bo)[-3:]
        == news(cy)[-3:]
        == [
            f"Ann made a change: “{deeds}”",
            f"Ann undid this: “{deeds}”",
            "Ann made a change: “Turn 1 was deleted: Ann asked, Bo passed, Cy showed a card. "
            "It names Scarlett, the rope and the courtyard.”",
        ]
    )


def test_a_leaving_that_is_moved_up_moves_for_the_table_and_each_turn_keeps_its_cards(phones):
    ann, bo, _ = phones
    first, second = question(1, "peacock dagger games_room", 0), question(1, "scarlett rope kitchen", 0)
    log(ann, first)
    log(ann, second)
    for phone, label in ((ann, "Rope"), (bo, "Rope"), (ann, "Dagger"), (bo, "Dagger")):
        tap(phone, label)
    log(ann, {"type": "leaves", "seat": 2, "to": [{"seat": None, "card": card} for card in HANDS[2].split()]})
    assert (
        ann.change("mend", mend={"slip": "left_earlier", "entries": [0, 1, 2], "wrong": 2}).status_code == 200
    )
    change_turn(ann, 1, "ignore", ignored=True)
    for phone in (ann, bo):
        leaving, *questions = phone.stored.record.log
        assert (leaving.type, asked(phone)) == ("leaves", [])
        assert questions == [
            Question(1, tuple(first["cards"]), (), (Shown(0, "dagger"),), ignored=True),
            Question(1, tuple(second["cards"]), (), (Shown(0, "rope"),)),
        ]
