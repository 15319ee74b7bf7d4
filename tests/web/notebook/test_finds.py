"""A card that is found after a pass: in a notebook, at a shared table, by code, and looking back."""

import json
import re
from dataclasses import replace

import pytest

from assistant.deduction import certainties
from assistant.notebook.codes.codec import code_for, game_in
from assistant.notebook.sharing.joining import split
from assistant.record import CASE_FILE, MalformedRecord, Question, Shown, parse_record, record_to_json
from assistant.record.finds import with_finds
from assistant.sheet.story import own_ticks, tell
from assistant.store import notes
from tests.support.alone import CodePhone, alone_app
from tests.support.notebooks import Pad, logged_turns, question, reseat, state_in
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
    tap,
    three_phones,
)
from tests.support.stuck import fault

# Seat 2 holds Scarlett, stuck behind another card. Seat 1 passes truly.
FOUND = Question(0, ("scarlett", "lead_pipe", "living_room"), (1, 2))
ON_THE_CARD = Question(0, ("scarlett", "rope", "study"), (1, 2))
ON_ANOTHER = Question(0, ("plum", "lead_pipe", "study"), (1, 2))
APART = Question(0, ("peacock", "rope", "study"), (1, 2))
LOG = (ON_THE_CARD, ON_ANOTHER, APART, FOUND)
AGAIN = question(0, "scarlett dagger garage")


def notebook(app, *entries):
    return Pad(app, named(table([6] * 3, HANDS[0], *entries)))


def look(pad, entry=3, had=True, seat=2, **more):
    reply = pad.change(
        "look", entry=entry, seat=seat, cards=pad.stored.record.log[entry].cards, had=had, **more
    )
    assert reply.status_code == 200, reply.text
    return reply


def passes(pad, seat=2):
    return [seat in entry.passed for entry in pad.stored.record.log]


def buttons(pad, path, kind):
    return list(map(json.loads, re.findall(rf"data-{kind}='(.*?)'", pad.get(path).text)))


@pytest.mark.parametrize(
    ("card", "left"), [("scarlett", [False, True, True, False]), (None, [False, False, True, False])]
)
def test_a_find_takes_the_passes_on_its_card_or_on_any_that_it_could_be(app, card, left):
    pad = notebook(app, *LOG)
    look(pad, 0, had=False)
    look(pad, card=card)
    assert (passes(pad), passes(pad, 1), pad.stored.record.log[0].confirmed) == (left, [True] * 4, ())
    exported = pad.get("/export").json
    assert (
        exported["format"] == "casefile/1" and 2 in certainties(parse_record(exported)).possible["scarlett"]
    )
    pad.change("undo")
    assert passes(pad) == [True] * 4


def test_the_notice_names_the_passes_that_went(app):
    done = state_in(look(notebook(app, *LOG)))["done"]
    assert done == "Cy had a card of turn 4 after all. Their passes in turns 1 and 2 no longer count."


def test_both_panels_offer_each_card_that_i_could_have_seen_and_no_other_is_taken(app):
    pad = notebook(app, Question(0, ("scarlett", "lead_pipe", "study"), (1, 2)))
    assert {one["card"] for one in buttons(pad, "/check", "look")} == {None, "scarlett", "lead_pipe"}
    reply = pad.change("look", entry=0, seat=2, cards=pad.stored.record.log[0].cards, had=True, card="study")
    assert 400 <= reply.status_code < 500
    pad = notebook(app, ON_THE_CARD, ON_ANOTHER, FOUND)
    pad.add(question(0, "scarlett rope study", 2, "scarlett"))
    name = next(one for one in buttons(pad, "/mends", "mend") if one.get("right") == "scarlett")
    assert pad.change("mend", mend=name).status_code == 200 and passes(pad)[:3] == [False, True, False]


def test_a_turn_from_before_the_find_loses_the_pass_however_it_arrives_and_a_later_one_keeps_it(app):
    pad = notebook(app, FOUND)
    look(pad, 0)
    later = question(0, "plum lead_pipe study")
    pad.add(later)
    pad.change("add", entries=[AGAIN], made=1, sent=60_000)
    change_turn(pad, 1, "insert", entries=[AGAIN])
    change_turn(pad, 2, "replace", entries=[later])
    assert passes(pad) == [False, False, True, False]
    look(pad, 2)
    assert passes(pad) == [False] * 4


def test_an_edit_or_a_new_seating_leaves_just_the_passes_on_the_card_out(app):
    pad = notebook(app, *LOG)
    look(pad, card="scarlett")
    assert [turn["draft"]["excused"] for turn in logged_turns(pad)] == [[]] * 4
    change_turn(pad, 0, "replace", entries=[question(0, "plum rope study")])
    change_turn(pad, 2, "replace", entries=[AGAIN])
    change_turn(pad, 3, "replace", entries=[question(0, "scarlett lead_pipe garage")])
    reseat(pad.database, pad.owner, pad.id, 0, 2, 1)
    assert (passes(pad, 1), passes(pad, 2)) == ([True, True, False, False], [True] * 4)
    assert with_finds(pad.stored.record) == pad.stored.record


def test_a_stored_find_is_offered_the_same_repair_and_the_sheet_does_not_wait_for_it(app):
    old = replace(FOUND, passed=(1,), shown=(Shown(2, overlooked=True),))
    pad = notebook(app, ON_THE_CARD, old)
    pad.add(question(0, "plum lead_pipe study"))
    cells = pad.cells()
    assert 'id="clash"' in pad.get("/live").text and passes(pad) == [True, False, True]
    [name] = buttons(pad, "/mends", "mend")
    reply = pad.change("mend", mend=name)
    assert 'id="clash"' not in reply.text and passes(pad) == [False, False, True]
    assert pad.cells() == cells


def test_a_file_whose_passes_name_no_seat_is_refused():
    data = record_to_json(table([6] * 3, HANDS[0], replace(FOUND, passed_before_find=(1, 2, 9))))
    with pytest.raises(MalformedRecord):
        parse_record(data)


def seen_by_the_table(app, card, is_shared_first):
    ann = notebook(app, *LOG)
    link = invite(ann) if is_shared_first else None
    look(ann, card=card)
    bo = Seated(app, link or invite(ann)).sit(1, HANDS[1])
    if is_shared_first:
        assert passes(bo) == [True] * 4
        tap(ann, "Tell the table")
    for index in range(4):
        draft = logged_turns(ann)[index]["draft"]
        change_turn(
            ann, index, "replace", entries=[question(0, " ".join(draft["cards"]), excused=draft["excused"])]
        )
    assert ann.stored.record.log[3].shown[0].card == card and passes(ann) == [False, bool(card), True, False]
    return re.sub(r'"found_at": \d+', "", json.dumps(bo.get("/export").json["log"])), passes(bo), news(bo)


@pytest.mark.parametrize("is_shared_first", [True, False])
def test_the_table_learns_the_same_whether_or_not_i_saw_the_card(app, is_shared_first):
    seen, unseen = (seen_by_the_table(app, card, is_shared_first) for card in ("scarlett", None))
    assert seen == unseen and seen[1] == [False, False, True, False]


@pytest.mark.parametrize("is_told", [True, False])
def test_at_a_shared_table_earlier_turns_lose_the_pass_and_later_ones_keep_it(app, is_told):
    ann, bo, _ = three_phones(app, FOUND)
    look(ann, 0)
    if is_told:
        tap(ann, "Tell the table")
    log(bo, question(1, "scarlett rope study", 0), waited=120)
    log(bo, question(1, "peacock lead_pipe garage", 0))
    change_turn(bo, 1, "insert", entries=[AGAIN])
    change_turn(bo, 0, "replace", entries=[question(1, "scarlett lead_pipe living_room")])
    assert passes(ann) == [False, False, False, True]
    assert passes(bo) == [not is_told] * 3 + [True]


def test_a_find_that_was_told_stays_when_the_table_names_who_showed(app):
    ann, bo, _ = three_phones(
        app, ON_THE_CARD, Question(1, ("scarlett", "rope", "living_room"), (2,), (Shown(None),))
    )
    look(bo, 1)
    bo.change("tell", mends=[2])
    assert ann.change("who", of=2, seat=0).status_code == 200
    assert passes(ann) == passes(bo) == [False, False]


def test_turns_that_come_by_a_code_lose_the_pass_though_they_stand_after_one_that_keeps_it(tmp_path):
    alone, cys = alone_app(tmp_path), Question(2, ("plum", "pistol", "garage"), (), (Shown(0),))
    ann, bo = (CodePhone(alone, named(table([6] * 3, HANDS[0], *log))) for log in ([FOUND, cys], []))
    bo.join(ann.link(), replace(ann.stored.record, me=1, hand=tuple(HANDS[1].split())))
    look(ann, 0)
    ann.add(question(0, "plum lead_pipe study"))
    bo.add(question(1, "scarlett rope study", 0))
    ann.catch_up(bo.link())
    assert passes(ann) == [False, False, True, False]
    ann.add(question(2, "plum pistol study", 0))
    assert passes(ann)[:4] == [False, False, True, False]


def test_a_code_tells_no_card(app):
    pad = notebook(app, *LOG)
    look(pad, card="scarlett")
    _, public, _ = game_in(code_for("00" * 5, split(pad.stored.record)[0]))
    assert [entry.passed for entry in public.record.log] == [(1, 2)] * 3 + [(1,)]
    assert public.record.log[3].shown[0].card is None


def test_before_i_tell_a_mend_that_points_to_my_card_that_card_is_named(app):
    ann, bo, cy = three_phones(app, Question(0, ("white", "wrench", "living_room"), (1,), (Shown(2),)))
    mend = {"slip": "answerer", "entries": [0], "wrong": 2, "right": 1}
    for phone in (ann, bo):
        assert phone.change("mend", mend=mend).status_code == 200
    warning = "Telling the table may give away that you hold White."
    assert warning in asked(bo)[0] and warning in bo.get("/table").text
    assert "give away" not in asked(ann)[0] + ann.get("/table").text + cy.get("/table").text


def accuse_as_the_sheet_says(pad):
    record = pad.stored.record
    cards = [card for card in record.cards if certainties(record).place_of(card) == CASE_FILE]
    pad.add({"type": "accusation", "by": 0, "cards": cards, "correct": False})


def test_looking_back_judges_my_accusation_without_the_card_that_was_found_after_it(app):
    record, _, seat, [entry] = fault("looking-back-blames")
    pad = Pad(app, record)
    accuse_as_the_sheet_says(pad)
    assert (
        pad.change("mend", mend={"slip": "overlooked", "entries": [entry], "wrong": seat}).status_code == 200
    )
    story = tell(parse_record(pad.get("/export").json), None)
    mine = story.accusing
    assert (mine.chance, mine.ruled_out, mine.is_misled, mine.is_revised) == (1, None, True, False)
    assert story.knowing.whole is None
    assert "already showed" not in pad.get("/sheet/review").text


def test_looking_back_counts_a_card_that_was_found_before_i_accused(app):
    pad = notebook(app, *LOG)
    look(pad, card="scarlett")
    pad.add({"type": "accusation", "by": 0, "cards": FOUND.cards, "correct": False})
    mine = tell(pad.stored.record, None).accusing
    assert (mine.chance, mine.ruled_out.card, mine.is_misled) == (0, "scarlett", False)


def judged(pad):
    mine = tell(parse_record(pad.get("/export").json), None).accusing
    return mine.verdict, mine.is_revised


SHOWN = [question(0, "scarlett lead_pipe living_room", 2, "scarlett")]


@pytest.mark.parametrize("is_shared", [False, True])
@pytest.mark.parametrize(
    ("action", "details"),
    [("replace", {"entries": SHOWN}), ("delete", {}), ("ignore", {"ignored": True})],
)
def test_looking_back_judges_by_the_log_that_i_accused_on(app, is_shared, action, details):
    pad = notebook(app, FOUND)
    editor = Seated(app, invite(pad)).sit(1, HANDS[1]) if is_shared else pad
    accuse_as_the_sheet_says(pad)
    change_turn(editor, 0, action, **details)
    assert judged(pad) == (1, True)
    change_turn(editor, 0, "insert", entries=SHOWN)
    assert judged(pad) == (1, True)
    page = pad.get("/sheet/review").text
    assert "looked certain" in page and "already showed" not in page
    assert not is_shared or "verdict" not in editor.get("/export").text


@pytest.mark.parametrize("is_shared", [False, True])
@pytest.mark.parametrize(
    ("cards", "then"), [("scarlett lead_pipe living_room", 1 / 112), ("plum rope study", 0)]
)
def test_a_guess_stays_one_when_a_forgotten_turn_is_inserted_until_that_is_undone(
    app, is_shared, cards, then
):
    pad = notebook(app)
    if is_shared:
        invite(pad)
    pad.add({"type": "accusation", "by": 0, "cards": cards.split(), "correct": False})
    change_turn(pad, 0, "insert", entries=SHOWN)
    assert judged(pad) == (pytest.approx(then), bool(then))
    pad.change("undo")
    assert judged(pad) == (pytest.approx(then), False)


def test_an_accusation_on_a_log_that_clashed_is_not_called_proven_after_the_mend(app):
    pad = notebook(app, FOUND, Question(0, ("scarlett", "rope", "study"), (1,), (Shown(2, "scarlett"),)))
    pad.add({"type": "accusation", "by": 0, "cards": FOUND.cards, "correct": True})
    change_turn(pad, 1, "delete")
    assert judged(pad) == ("clash", True)


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_tick_keeps_its_moment_when_turns_before_it_come_and_go(app, is_shared):
    pad = notebook(app, APART, APART, FOUND)
    if is_shared:
        invite(pad)
    pad.post("/sheet/help", help="coach")
    pad.post("/sheet/mark", card="scarlett", place="case_file", mark="yes")
    pad.add(AGAIN)

    def ticked():
        record = pad.stored.record
        with pad.database.read() as db:
            return dict(own_ticks(record, notes.load(db, pad.id)))["scarlett", CASE_FILE]

    change_turn(pad, 0, "delete")
    assert ticked() == 2
    pad.change("undo")
    assert ticked() == 3
    change_turn(pad, 3, "insert", entries=SHOWN)
    change_turn(pad, 0, "insert", entries=SHOWN)
    assert ticked() == 4
