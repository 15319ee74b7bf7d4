import html
import re
import threading
from dataclasses import replace

import pytest

from assistant.notebook.edits import edit
from assistant.record import Names, Player, Question, Shown
from tests.support.notebooks import Pad, logged_turns, question
from tests.support.records import table

SIX = table([3] * 6, "scarlett rope garage")


@pytest.fixture
def pad(app):
    return Pad(app, SIX)


def logged_turn(pad, index):
    turn = logged_turns(pad)[index]
    return {"turn": turn["turn"], "check": turn["check"]}


def test_a_turn_is_saved_with_its_passes_and_read_back(pad):
    pad.add(question(1, "plum dagger study", 3))
    assert pad.stored.record.log == (Question(1, ("plum", "dagger", "study"), (2,), (Shown(3),)),)
    assert pad.state["readBack"] == "Player 2 asked, Player 3 passed, Player 4 showed a card"
    assert pad.state["nextAsker"] == 2


def test_changing_the_asker_changes_the_passes(pad):
    pad.add(question(1, "plum dagger study", 4))
    pad.change("asker", by=2)
    assert [(entry.by, entry.passed) for entry in pad.stored.record.log] == [(2, (3,))]


def test_a_question_with_a_card_missed_is_one_turn(pad):
    pad.add(question(1, "plum study", 4))
    assert (len(pad.stored.record.log), len(pad.stored.record.turns)) == (1, 1)
    pad.change("asker", by=2)
    assert [(entry.cards, entry.passed) for entry in pad.stored.record.log] == [(("plum", "study"), (3,))]
    assert pad.state["nextAsker"] == 3


def test_a_player_known_to_hold_one_card_can_show_another(pad):
    pad.add({"type": "holds", "seat": 1, "card": "dagger"})
    reply = pad.add(question(0, "plum dagger study", 1, "study"))
    assert "has" in pad.cells()["study", "1"]
    assert 'id="clash"' not in reply.text


def test_a_card_that_was_not_asked_is_refused(pad):
    reply = pad.change("add", entries=[question(0, "plum pistol study", 1, "dagger")])
    assert (reply.status_code, pad.stored.record.log) == (422, ())
    assert "shown but not asked" in reply.text


def test_a_pass_on_my_own_card_is_flagged_at_once(pad):
    reply = pad.add(question(5, "plum rope study", 1))
    assert "You may have missed a card." in reply.text
    assert len(pad.stored.record.log) == 1


def test_a_card_that_was_overlooked_is_mended_in_the_earlier_turn(pad):
    pad.add(question(1, "plum dagger study", 3))
    for _ in range(10):
        pad.add(question(3, "green pistol kitchen", 4))
    pad.add(question(0, "white dagger bedroom", 2, "dagger"))
    page = pad.get("/mends").text
    assert set(re.findall(r"/log\?turn=(\d+)", page)) == {"1", "12"}
    assert (
        'id="clash"' not in pad.change("mend", mend={"slip": "overlooked", "entries": [0], "wrong": 2}).text
    )
    assert pad.stored.record.log[0].passed == ()
    assert "has" in pad.cells()["dagger", "2"]


def test_an_impossible_log_gives_a_provisional_sheet_without_the_suspect_entries(pad):
    pad.add({"type": "holds", "seat": 1, "card": "plum"})
    pad.add({"type": "holds", "seat": 2, "card": "plum"})
    reply = pad.add({"type": "holds", "seat": 3, "card": "study"})
    cells = pad.cells()
    assert [cells[cell][0] for cell in (("plum", "1"), ("plum", "2"), ("study", "3"))] == [
        "open",
        "open",
        "has",
    ]
    assert 'id="clash"' in reply.text


def test_undo_brings_back_every_mark_odd_and_piece_of_advice(pad):
    def everything():
        return pad.get("/sheet", patient=1).text, pad.get("/sheet/advice").text

    pad.post("/sheet/help", help="advice")
    pad.add(question(1, "plum dagger study", 3))
    before = everything()
    pad.add(question(2, "green dagger kitchen"))
    after = everything()
    pad.change("undo")
    assert everything() == before != after
    pad.change("redo")
    assert everything() == after


def test_a_change_that_is_sent_twice_counts_once(pad):
    for _ in range(2):
        assert pad.change("add", id="same", entries=[question(1, "plum dagger study", 3)]).status_code == 200
    pad.change("undo")
    pad.change("add", id="same", entries=[question(1, "plum dagger study", 3)])
    assert pad.stored.record.log == ()


def test_names_are_told_apart_and_stay_text(app):
    players = (Player("Bo", 6), Player("<b>Åse & 李</b>", 6), Player("<b>Åse & 李</b>", 6))
    pad = Pad(app, replace(table([6] * 3, "scarlett plum rope dagger garage study"), players=players))
    pad.add(question(1, "green pistol kitchen", 2))
    pad.post("/sheet/help", help="advice")
    pages = [pad.get(path).text for path in ("", "/sheet/log", "/sheet/advice")]
    pages.append(pad.get("/sheet/cell", card="rope", place=2).text)
    assert not any("<b>Åse" in page for page in pages)
    on_the_seat = Names(pad.stored.record).brief(2)
    assert all(on_the_seat in html.unescape(page) and "& 李" not in html.unescape(page) for page in pages[1:])
    assert "<b>Åse & 李</b> (3)" in html.unescape(pad.get("/sheet/player", seat=2).text)
    assert "<b>Åse" in html.unescape(pages[0])


def test_any_turn_can_be_edited_inserted_ignored_and_deleted(pad):
    def askers():
        return [entry.by for entry in pad.stored.record.log if not entry.ignored]

    pad.add(question(1, "plum dagger study", 3))
    pad.add(question(3, "plum dagger study", 4))
    pad.change("insert", **logged_turn(pad, 1), entries=[question(2, "plum dagger study", 3)])
    assert askers() == [1, 2, 3]
    pad.change("replace", **logged_turn(pad, 0), entries=[question(0, "plum dagger study", 3)])
    assert askers() == [0, 2, 3]
    pad.change("ignore", **logged_turn(pad, 2), ignored=True)
    assert askers() == [0, 2]
    pad.change("delete", **logged_turn(pad, 0))
    assert (askers(), len(pad.stored.record.log)) == ([2], 2)


def test_an_edit_keeps_the_keys_of_other_programs(app):
    pad = Pad(app, SIX.with_log([Question(1, ("plum", "dagger", "study"), extra={"note": "tea"})]))
    pad.change("replace", **logged_turn(pad, 0), entries=[question(2, "plum dagger study", 3)])
    assert (pad.stored.record.log[0].by, pad.stored.record.log[0].extra) == (2, {"note": "tea"})


def test_a_tab_that_is_out_of_date_can_add_but_not_overwrite(pad):
    pad.add(question(1, "plum dagger study", 3))
    old, version = logged_turn(pad, 0), pad.stored.version
    pad.change("insert", **old, entries=[question(0, "plum dagger study", 3)])
    assert pad.change("delete", **old).status_code == 422
    assert pad.change("undo", base=version).status_code == 422
    assert pad.change("add", base=version, entries=[question(2, "plum dagger study", 3)]).status_code == 200
    assert [entry.by for entry in pad.stored.record.log] == [0, 1, 2]


def test_a_turn_that_arrives_while_another_is_worked_out_is_not_overwritten(pad, monkeypatch):
    def overtaken(record, change, now):
        monkeypatch.undo()
        other = threading.Thread(target=pad.add, args=[question(1, "plum dagger study", 3)])
        other.start()
        other.join()
        return edit(record, change, now)

    monkeypatch.setattr("assistant.store.changes.edit", overtaken)
    pad.add(question(2, "plum dagger study", 3))
    assert [entry.by for entry in pad.stored.record.log] == [1, 2]


def test_a_phone_that_is_up_to_date_is_told_so_cheaply(pad):
    assert [pad.get("/live", unless=version).status_code for version in (0, 1)] == [200, 204]


def test_an_undo_may_rest_on_a_change_that_was_still_waiting(pad):
    pad.change("add", id="first", entries=[question(1, "plum dagger study", 3)])
    assert pad.change("undo", base="never sent").status_code == 422
    assert pad.change("undo", base="first").status_code == 200
    assert pad.stored.record.log == ()


def test_a_turn_made_for_a_seating_that_is_not_known_is_refused(pad):
    assert pad.change("add", seating="old", entries=[question(1, "plum dagger study", 3)]).status_code == 422


def test_a_full_log_refuses_one_more_entry_and_keeps_the_rest(app):
    pad = Pad(app, SIX.with_log([Question(1, ("plum", "dagger", "study"))] * 2000))
    reply = pad.change("add", entries=[question(1, "plum dagger study", 3)])
    assert (reply.status_code, len(pad.stored.record.log)) == (422, 2000)
    assert "the limit is 2000" in reply.text


def test_no_route_of_a_notebook_answers_another_device(app, pad):
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("notebook.")]
    assert len(rules) > 10
    for rule in rules:
        method, url = "POST" if "POST" in rule.methods else "GET", rule.rule.replace("<notebook_id>", pad.id)
        reply = app.test_client().open(url, method=method, json={"id": "x", "action": "undo", "base": 1})
        assert reply.status_code == 404, rule


def test_the_banner_and_the_log_mark_every_separate_clash(pad):
    for seat, card in ((1, "plum"), (2, "plum"), (1, "study"), (3, "green")):
        pad.add({"type": "holds", "seat": seat, "card": card})
    assert "Check turns 1, 2, 4 and 5." in pad.add({"type": "holds", "seat": 4, "card": "green"}).text
    assert pad.get("/sheet/log").text.count("Clashes") == 4
