"""Before you accuse."""

import json
import re
from dataclasses import replace

import pytest

from assistant.record import Accusation, Handed, Holds, Leaves, Question, Shown, parse_record
from assistant.web import notebook as views
from tests.support.advice import computers
from tests.support.notebooks import Pad, logged_turns, question, reseat, state_in
from tests.support.records import table

ANSWER = ("plum", "wrench", "bedroom")
UNANSWERED = Question(0, ANSWER, (1, 2, 3, 4, 5))
ANSWERED = Question(1, ("green", "dagger", "study"), (2, 3), (Shown(4),))


def notebook(app, *log):
    return Pad(app, table([3] * 6, "scarlett rope garage", *log))


def offered(pad):
    looks = map(json.loads, re.findall(r"data-look='(.*?)'", pad.get("/check").text))
    return [look for look in looks if not look["had"]]


def answers(entry):
    return [(shown.by, shown.overlooked) for shown in entry.shown]


def look(pad, entry, seat, had):
    return pad.change("look", entry=entry, seat=seat, cards=pad.stored.record.log[entry].cards, had=had)


@pytest.mark.parametrize(
    ("log", "level", "is_offered"),
    [
        ([UNANSWERED], "deduce", True),
        ([UNANSWERED], "coach", False),
        ([ANSWERED], "odds", False),
        ([UNANSWERED, Holds(2, "plum")], "odds", False),
        ([UNANSWERED, Accusation(1, ANSWER, True)], "odds", False),
    ],
)
def test_the_sheet_offers_it_for_a_certain_answer_without_working_it_out(
    app, monkeypatch, log, level, is_offered
):
    monkeypatch.delattr(views, "double_check")
    pad = notebook(app, *log)
    pad.post("/sheet/help", help=level)
    assert ("Before you accuse" in pad.get("/live").text) is is_offered


def test_the_sheet_offers_it_when_the_advice_is_to_gamble(app):
    rivals = [Question(seat, ANSWER, tuple((seat + step) % 6 for step in range(1, 6))) for seat in (1, 1, 1)]
    mine = Question(0, ("scarlett", "wrench", "bedroom"), (1, 2, 3, 4, 5))
    pad = Pad(app, computers(table([3] * 6, "scarlett rope garage", *rivals, mine)))
    assert "Before you accuse" not in pad.get("/sheet", patient=1).text
    pad.post("/sheet/help", help="advice")
    assert "Before you accuse" in pad.get("/sheet", patient=1).text


def test_a_pass_is_named_by_all_its_cards_in_the_order_of_the_deck(app):
    text = notebook(app, replace(UNANSWERED, cards=ANSWER[::-1])).get("/check").text
    assert text.count("you passed in turn 1. Will you look again for Plum, the wrench or the bedroom?") == 3
    assert "The others will guess that you are close" in text


def test_a_pass_with_a_missed_card_an_absent_player_or_new_cards_gets_a_note(app):
    missed = Question(0, ANSWER[1:], (1,))
    record = table([3] * 6, "scarlett rope garage", missed, Leaves(5, (Handed(1), Handed(2), Handed(3))))
    players = (record.players[0], replace(record.players[1], away=True), *record.players[2:])
    text = Pad(app, replace(record, players=players)).get("/check").text
    assert "Will you look again for the wrench or the bedroom?" in text
    assert "You missed a card" in text and "whoever answers for them" in text and "a player who left" in text


def test_a_second_look_brings_up_the_next_pass_and_can_be_undone(app):
    pad = notebook(app, UNANSWERED)
    before = offered(pad)
    done = state_in(pad.change("look", **before[0]))["done"]
    assert done.endswith("looked again, and had no card of turn 1.")
    assert len(offered(pad)) == 3 and before[0] not in offered(pad)
    pad.change("undo")
    assert offered(pad) == before


def test_a_card_that_was_found_is_logged_and_the_later_answers_stand(app):
    pad = notebook(app, ANSWERED)
    state = state_in(look(pad, 0, 2, had=True))
    [entry] = pad.stored.record.log
    assert (entry.passed, answers(entry)) == ((3,), [(4, False), (2, True)])
    assert state["done"] == "Player 3 had a card of turn 1 after all."
    assert (
        state["readBack"]
        == "Player 2 asked, Player 4 passed, Player 5 showed a card, Player 3 had a card after all"
    )


def test_second_looks_survive_an_edit_an_export_and_a_new_seating(app):
    pad = notebook(app, ANSWERED)
    look(pad, 0, 2, had=True)
    look(pad, 0, 3, had=False)
    turn = logged_turns(pad)[0]
    pad.change("replace", turn=0, check=turn["check"], entries=[question(1, "green dagger study", 5)])
    reseat(pad.database, pad.owner, pad.id, 0, 1, 3, 2)
    (entry,) = parse_record(json.loads(pad.get("/export").text)).log
    assert (set(entry.passed), entry.confirmed) == ({2, 4}, (2,))
    assert answers(entry) == [(5, False), (3, True)]


def test_an_edit_of_the_cards_drops_the_second_look(app):
    pad = notebook(app, replace(ANSWERED, confirmed=(2,)))
    turn = logged_turns(pad)[0]
    pad.change("replace", turn=0, check=turn["check"], entries=[question(1, "green pistol study", 4)])
    assert pad.stored.record.log[0].confirmed == ()


@pytest.mark.parametrize(
    "wrong", [{"entry": 1}, {"entry": 9}, {"seat": 4}, {"cards": ANSWER}, {"had": "yes"}]
)
def test_a_look_at_anything_but_a_logged_pass_is_refused(app, wrong):
    pad = notebook(app, ANSWERED, Holds(4, "green"))
    reply = pad.change("look", **{"entry": 0, "seat": 2, "cards": ANSWERED.cards, "had": True, **wrong})
    assert 400 <= reply.status_code < 500 and pad.stored.record.log[0] == ANSWERED


def test_an_impossible_log_is_sent_to_be_mended(app):
    assert "fix it first" in notebook(app, UNANSWERED, Holds(2, "plum")).get("/check").text
