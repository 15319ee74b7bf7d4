"""The coach in a notebook, as far as the server takes it."""

import html
import json
import re

import pytest

from assistant.record import Accusation, Holds, Question, Shown
from tests.support.notebooks import Pad, question
from tests.support.records import table

# Seat 2 showed Plum, since I hold the other two.
ANSWER = Question(1, ("plum", "rope", "garage"), (), (Shown(2),))
NOBODY = Question(0, ("green", "wrench", "study"), (1, 2, 3, 4, 5))
MY_ANSWER = [(card, "case_file", "yes") for card in NOBODY.cards]


def coached(app, *log):
    pad = Pad(app, table([3] * 6, "scarlett rope garage", *log))
    pad.post("/sheet/help", help="coach")
    return pad


def mark(pad, *marks, deal=None):
    cards, places, values = map(list, zip(*marks, strict=True))
    deal = deal or re.search(r'data-deal="(\d+)"', pad.get("/sheet").text)[1]
    return pad.post("/sheet/marks", deal=deal, card=cards, place=places, mark=values).status_code


def words(reply):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", reply.text)).split())


def shown_marks(pad):
    rows = re.findall(r'<tr data-card="(\w+)"(.*?)</tr>', pad.get("/sheet").text, re.DOTALL)
    cell = r'data-place="(\w+)"[^>]*data-mark="(\w+)"'
    return {(card, place): shown for card, row in rows for place, shown in re.findall(cell, row)}


def ladder(pad):
    replies = [pad.get("/sheet/hint")]
    tag = re.search(r'data-tag="(\d+)"', replies[0].text)[1]
    return tag, replies + [pad.get("/sheet/hint", tag=tag, rung=rung) for rung in (2, 3, 4)]


def test_passes_and_answers_are_on_the_sheet_and_what_follows_is_not(app):
    pad = coached(app, ANSWER, NOBODY)
    cells = pad.cells()
    assert [cells["wrench", place][0] for place in ("1", "5", "case_file")] == ["lacks", "lacks", "open"]
    assert cells["plum", "2"] == ["open"]
    assert pad.get("/sheet").text.count("<i>a</i>") == 3
    assert "passed on the wrench in turn 2" in words(pad.get("/sheet/cell", card="wrench", place=1))
    assert "You hold the rope" in words(pad.get("/sheet/cell", card="rope", place=2))


def test_each_rung_holds_no_more_than_was_asked_for(app):
    card, turns, rule, proof = ladder(coached(app, ANSWER))[1]
    assert "Look at Plum." in words(card) and "Player 3" not in card.text and "turn=" not in card.text
    assert "Read turn 1 again." in words(turns) and "log?turn=1" in turns.text and "can't" not in words(turns)
    assert "Which two can't it be?" in words(rule) and "data-marks" not in rule.text
    assert "So Player 3 has Plum." in words(proof)
    assert json.loads(re.search(r"data-marks='(.*?)'", proof.text)[1]) == [[["plum", 2], True]]


def test_another_hint_starts_from_its_first_rung_whatever_is_asked_for(app):
    pad = coached(app, ANSWER)
    tag, _ = ladder(pad)
    mark(pad, ("rope", 3, "yes"))
    assert "wrong. Look at the rope." in words(pad.get("/sheet/hint", tag=tag, rung=4))


def test_two_guesses_that_cannot_both_be_right_come_before_the_next_step(app):
    pad = coached(app, ANSWER)
    mark(pad, ("dagger", 1, "yes"), ("dagger", 2, "yes"))
    assert "can't all be right. Look at the dagger" in words(pad.get("/sheet/hint"))


def test_the_turns_of_a_hint_are_lit_in_the_log(app):
    log = coached(app, ANSWER, NOBODY, ANSWER).get("/sheet/log", turn=[1, 3]).text
    assert ["aria-current" in line for line in re.findall(r"<li .*?>", log)] == [True, False, True]


def test_a_hint_that_is_followed_is_praised_and_the_sign_goes_out(app):
    pad = coached(app, ANSWER)
    tag, _ = ladder(pad)
    mark(pad, ("plum", 2, "no"))
    assert pad.get("/sheet/praise", tag=tag).status_code == 204 and "data-sign" in pad.get("/sheet").text
    mark(pad, ("plum", 2, "yes"))
    assert (
        "that's it" in words(pad.get("/sheet/praise", tag=tag)) and "data-sign" not in pad.get("/sheet").text
    )
    assert "Nothing more can be worked out" in words(pad.get("/sheet/hint"))


def test_the_sign_rests_once_the_case_is_solved(app):
    assert "data-sign" not in coached(app, ANSWER, Accusation(1, NOBODY.cards, True)).get("/sheet").text


def test_the_sign_can_be_turned_off_and_on(app):
    pad = coached(app, ANSWER)
    pad.post("/sheet/sign")
    assert not re.search("data-sign|more to find", pad.get().text)
    pad.post("/sheet/sign", sign="on")
    assert "data-sign" in pad.get().text


def test_a_check_first_says_only_how_many(app):
    pad = coached(app, ANSWER)
    mark(pad, ("plum", 2, "no"), ("green", 1, "no"), ("white", 1, "no"))
    counted, named = pad.get("/sheet/marks"), pad.get("/sheet/marks", which=1)
    assert "1 mark is wrong. 2 marks can't be proved yet." in words(counted)
    assert not re.search("plum|green|white", counted.text, re.IGNORECASE)
    assert "wrong. Plum (Player 3)" in words(named) and "Green (Player 2)" in words(named)


def test_my_marks_strike_rows_out_and_make_the_tiles_though_they_are_wrong(app):
    pad = coached(app, ANSWER)
    mark(pad, ("plum", "case_file", "yes"), ("dagger", 4, "yes"))
    sheet = pad.get("/sheet")
    assert "Plum my answer new Weapon 4 left" in words(sheet)
    assert (
        'data-card="dagger" class="cleared"' in sheet.text
        and 'data-card="plum" class="in-file"' in sheet.text
    )
    assert shown_marks(pad)["dagger", "1"] == "implied"


def test_a_mark_that_a_later_turn_contradicts_is_pointed_out(app):
    pad = coached(app)
    mark(pad, ("green", 1, "yes"), ("green", 2, "no"))
    assert "doesn't fit" not in words(pad.get("/sheet"))
    assert "A mark doesn't fit" in words(pad.add(question(0, "green dagger study", 3, "dagger")))
    assert shown_marks(pad) == {("green", "1"): "yes"}


def test_marks_remember_their_turn_and_those_for_another_deal_or_no_cell_are_dropped(app):
    pad = coached(app, ANSWER, NOBODY)
    assert mark(pad, ("plum", 3, "no"), deal="1") == 409
    assert mark(pad, ("nothing", 3, "no"), ("plum", 9, "no"), ("plum", 1, "odd"), ("plum", 2, "yes")) == 204
    assert pad.get("/export").json["sheet_notes"] == {
        "help": "coach",
        "marks": {"plum": {"2": "yes"}},
        "marked_at": {"plum": {"2": 2}},
        "most_help": "odds",
    }


@pytest.mark.parametrize("path", ["/sheet", "/sheet/hint", "/sheet/marks"])
def test_while_the_log_clashes_the_coach_says_so_and_leads_to_mend(app, path):
    pad = coached(app, ANSWER, Holds(3, "plum"))
    reply = pad.get(path)
    assert f'data-panel="{pad.url}/mends"' in reply.text
    assert "data-sign" not in reply.text and "Show it this once" in pad.get("/mends").text


def test_the_double_check_starts_from_my_own_accusation(app):
    pad = coached(app, NOBODY)
    assert 'id="accuse"' not in pad.get("/sheet").text and "First tick your answer" in words(
        pad.get("/check")
    )
    mark(pad, *MY_ANSWER[:2], ("kitchen", "case_file", "yes"))
    panel = words(pad.get("/check"))
    assert 'id="accuse"' in pad.get("/sheet").text and "Your answer: Green Wrench Kitchen" in panel
    assert panel.count("Will you look again") == 3 and "in 100" not in panel
    pad.change("look", entry=0, seat=1, cards=list(NOBODY.cards), had=False)
    assert "Player 2, you passed" in panel and "Player 2, you passed" not in words(pad.get("/check"))


def test_only_a_hint_or_a_check_says_that_my_answer_is_proved(app):
    pad = coached(app, NOBODY)
    mark(pad, *MY_ANSWER)
    told = [
        path for path in ("", "/check", "/sheet/hint", "/sheet/marks") if "is proved" in pad.get(path).text
    ]
    assert told == ["/sheet/hint", "/sheet/marks"] and "Solved" not in pad.get().text


def test_the_other_levels_have_no_coach(app):
    pad = Pad(app, table([3] * 6, "scarlett rope garage", ANSWER))
    assert "coach-line" not in pad.get().text


@pytest.mark.parametrize(
    "marks",
    [
        [(card, "case_file", "no") for card in ("mustard", "white", "peacock", "plum")]
        + [("green", 3, "yes")],
        [("green", place, "no") for place in (1, 2, 3, 4, 5, "case_file")],
    ],
)
def test_a_kind_or_a_row_that_is_crossed_out_altogether_is_pointed_out_unasked(app, marks):
    pad = coached(app)
    mark(pad, *marks[:-1])
    assert "misfit" not in pad.get("/sheet").text + pad.get("/sheet/hint").text
    mark(pad, marks[-1])
    assert all("misfit" in pad.get(path).text for path in ("/sheet", "/sheet/hint", "/sheet/marks"))


def test_guesses_that_clash_only_through_the_log_are_pointed_out_when_the_coach_is_asked(app):
    pad = coached(app, Question(1, NOBODY.cards, (), (Shown(2),)))
    mark(pad, *((card, 2, "no") for card in NOBODY.cards), ("bathroom", 4, "no"))
    assert "misfit" not in pad.get("/sheet").text
    assert (
        """data-row='"study"'""" in pad.get("/sheet/hint").text and "misfit" in pad.get("/sheet/marks").text
    )


@pytest.mark.parametrize(
    ("accusation", "may_accuse"),
    [
        (Accusation(1, ANSWER.cards, False), True),
        (Accusation(0, ANSWER.cards, False), False),
        (Accusation(1, NOBODY.cards, True), False),
    ],
)
def test_only_a_player_who_still_can_is_told_to_accuse_or_to_play_on(app, accusation, may_accuse):
    assert ("Play on!" in coached(app, accusation).get("/sheet/hint").text) <= may_accuse
    pad = coached(app, NOBODY, accusation)
    mark(pad, *MY_ANSWER)
    for reply in (pad.get("/sheet/hint"), pad.get("/sheet/marks")):
        assert "answer-proved" in reply.text and ("You can accuse" in reply.text) == may_accuse


@pytest.mark.parametrize(("accuser", "is_stamped"), [(1, True), (0, False)])
def test_a_wrong_accusers_sheet_is_not_stamped(app, accuser, is_stamped):
    pad = Pad(app, table([3] * 6, "scarlett rope garage", NOBODY, Accusation(accuser, ANSWER.cards, False)))
    sheet = pad.get("/sheet").text
    assert sheet.count('class="tile answer') == 3 and ('class="stamp"' in sheet) == is_stamped
