"""The panel that mends an impossible log, and the provisional sheet behind it."""

import html
import json
import re
from dataclasses import replace

import pytest

from assistant.record import Holds, Lacks, Player, parse_record
from tests.support.notebooks import Pad, question
from tests.support.records import positions, table

WRONG_HANDS = [(22, "courtyard", "bedroom"), (5, "candlestick", "wrench"), (30, "pistol", "dagger")]


def position(name, index):
    return parse_record(positions(name)[index]["record"])


def misread(index, right, wrong):
    record = position("standard", index)
    return replace(record, hand=tuple(wrong if card == right else card for card in record.hand))


def choices(pad):
    """What each button sends, by its question and its words, in the order of the page."""
    found, legend = {}, ""
    pattern = r"<legend>(.*?)</legend>|(</fieldset>)|data-mend='(.*?)'[^>]*>(.*?)</button>"
    for heading, end, name, label in re.findall(pattern, pad.get("/mends").text, re.DOTALL):
        legend = "" if end else heading or legend
        if name:
            found[" ".join(html.unescape(re.sub(r"<[^>]*>", " ", f"{legend} {label}")).split())] = json.loads(
                name
            )
    return found


def marks(pad):
    return {cell: kinds[0] for cell, kinds in pad.cells(patient=1).items() if kinds[0] != "open"}


@pytest.mark.parametrize(("index", "right", "wrong"), WRONG_HANDS)
def test_a_wrong_card_in_my_hand_is_put_right_in_one_tap(app, index, right, wrong):
    pad = Pad(app, misread(index, right, wrong))
    swap = choices(pad)[f"You don't hold the {wrong}. Which card is it really? {right.capitalize()}"]
    assert 'id="clash"' not in pad.change("mend", mend=swap).text
    assert pad.stored.record == position("standard", index)


def test_my_hand_comes_first_and_open_when_the_other_mends_are_larger(app):
    pad = Pad(app, misread(*WRONG_HANDS[0]))
    assert next(iter(choices(pad))).endswith("really? Courtyard")
    assert 'class="setup-check" open' in pad.get("/mends").text
    assert 'class="setup-check">' in Pad(app, misread(*WRONG_HANDS[2])).get("/mends").text


@pytest.mark.parametrize("level", ["coach", "odds"])
@pytest.mark.parametrize(("index", "right", "wrong"), WRONG_HANDS)
def test_a_wrong_hand_puts_no_false_mark_on_the_provisional_sheet(app, index, right, wrong, level):
    pad, truth = Pad(app, misread(index, right, wrong)), Pad(app, position("standard", index))
    pad.post("/sheet/help", help=level)
    kept = marks(pad)
    assert kept.items() <= marks(truth).items()
    assert len(kept) > (len(marks(truth)) / 2 if level == "odds" else 10)


def test_every_cell_of_a_sheet_with_doubtful_face_up_cards_has_its_reasons(app):
    pad = Pad(app, position("mistakes", 9))
    cells = pad.cells(patient=1)
    assert cells["green", "case_file"][0] == "open"
    for card, place in [*cells, ("green", "face_up")]:
        page = pad.get("/sheet/cell", card=card, place=place).text
        assert 'class="reasons"' in page and "too long" not in page


def test_a_question_recalls_its_turn_under_a_warning_not_to_guess(app):
    page = Pad(app, position("mistakes", 9)).get("/mends").text
    query = re.search(r"Who showed a card in turn 16\?.*?</fieldset>", page, re.DOTALL)[0]
    assert "Rope" in query and "Logged: " in query
    assert "These are only possible causes." in page


def test_not_knowing_who_showed_is_what_the_log_then_says(app):
    pad = Pad(app, table([3] * 6, "scarlett rope garage", Holds(2, "plum")))
    pad.add(question(1, "plum dagger study", 4))
    pad.change("mend", mend=choices(pad)["Who showed a card in turn 2? Someone else, I don't know who"])
    assert "Player 2 asked, someone showed a card" in pad.get("/sheet/log").text
    assert pad.get("/export").json["format"] == "casefile/2"


def test_not_being_sure_mends_the_log_without_solving_the_case(app):
    pad = Pad(app, position("mistakes", 9))
    [unsure] = (mend for mend in choices(pad).values() if mend["slip"] == "unsure")
    assert set(unsure["entries"]) >= {15, 17, 18}
    page = pad.change("mend", mend=unsure).text
    assert 'id="clash"' not in page and "Solved" not in page


def test_two_separate_mistakes_are_each_explained(app):
    record = position("mistakes", 0)
    pad = Pad(app, record.with_log([*record.log, Lacks(record.me, "mustard")]))
    page = pad.get("/mends").text
    assert page.count('class="reasons"') == 2
    mended = {number for words in choices(pad) for number in re.findall(r"turn (\d+)", words)}
    assert mended <= set(re.findall(r'turn-link" data-panel="[^"]*turn=(\d+)', page))


def test_a_mend_that_waited_on_a_phone_as_an_index_changes_nothing(app):
    pad = Pad(app, position("mistakes", 9))
    assert pad.change("mend", mend=0).status_code == 422
    assert pad.stored.record == position("mistakes", 9)


def test_a_name_stays_text_in_the_reasons_and_the_mends(app):
    record = table([3] * 6, "scarlett rope garage")
    pad = Pad(app, replace(record, players=(*record.players[:2], Player("<b>Bo", 3), *record.players[3:])))
    pad.add(question(1, "plum dagger study", 3))
    pad.add(question(0, "white dagger bedroom", 2, "dagger"))
    page = pad.get("/mends").text
    assert "<b>Bo" not in page and ">&lt;b&gt;Bo</button>" in page


def test_a_long_argument_is_set_in_paragraphs_that_each_end_in_a_conclusion(app):
    page = Pad(app, position("standard", 71)).get("/sheet/cell", card="rope", place=1).text
    paragraphs = re.findall(r'<li class="depth.*?</li>', page, re.DOTALL)
    assert len(paragraphs) > 4
    assert all(re.findall(r"<p>(.*?)</p>", one)[-1].startswith("<strong>So ") for one in paragraphs)


def test_a_closed_case_is_the_news_and_its_log_can_still_be_fixed(app):
    pad = Pad(app, table([3] * 6, "scarlett rope garage", Holds(2, "plum"), Holds(3, "plum")))
    assert 'id="clash"' in pad.get().text
    cards = ["green", "dagger", "study"]
    page = pad.add({"type": "accusation", "by": 1, "cards": cards, "correct": True}).text
    assert 'id="clash"' not in page and "The case is closed" in page and 'id="fix"' in page
