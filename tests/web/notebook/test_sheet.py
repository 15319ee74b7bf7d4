import re
from dataclasses import replace

import pytest

from assistant.record import Accusation, Handed, Leaves, Player
from tests.support.notebooks import Pad, question
from tests.support.records import positions, table


@pytest.fixture
def pad(app):
    return Pad(app, table([3] * 6, "scarlett rope garage"))


def having(cells, kind):
    return {cell for cell, kinds in cells.items() if kind in kinds}


@pytest.mark.parametrize("position", positions("standard")[::7] + positions("wide")[::6])
def test_the_sheet_marks_exactly_what_follows(app, position):
    cells, odds = Pad(app, position["record"]).cells(patient=1), position["expected"]["odds"]
    assert len(cells) > 40
    for (card, place), kinds in cells.items():
        assert kinds[0] == ("lacks" if place not in odds[card] else "has" if len(odds[card]) == 1 else "open")


def test_what_is_new_stays_marked_until_my_next_turn(pad):
    pad.add(question(1, "green pistol kitchen", 3))
    pad.add(question(2, "plum dagger study", 4))
    passes = [("green pistol kitchen", "2"), ("plum dagger study", "3")]
    assert having(pad.cells(), "new") == {(card, seat) for cards, seat in passes for card in cards.split()}
    pad.add(question(0, "white dagger bedroom", 1, "white"))
    assert {card for card, _ in having(pad.cells(), "new")} == {"white"}
    assert "Player 2 has White." in pad.get("/sheet/log").text


def test_a_saved_turn_counts_no_odds_and_draws_no_grid(pad, monkeypatch):
    monkeypatch.setattr("assistant.deduction.solver.count_deals", lambda *_: pytest.fail("odds were counted"))
    for reply in (pad.get(), pad.add(question(0, "plum rope study", 2, "plum"))):
        assert reply.text.count('class="tile ') == 21 and "<table" not in reply.text
    assert "Player 3 has Plum." in reply.text


def test_a_card_and_a_player_are_told_in_words(pad):
    pad.add(question(1, "plum rope study", 2))
    pad.add(question(0, "green wrench garage", 2, "green"))
    player = pad.get("/sheet/player", seat=2).text
    assert "Plum or the study" in player and "Green" in player
    assert "Player 3 has it." in pad.get("/sheet/cell", card="green").text
    card = pad.get("/sheet/cell", card="plum").text
    assert re.search(r"Case file: \d+%", card) and card.count('"fact": "holds"') == 5
    assert [pad.get("/sheet/player", seat=seat).status_code for seat in (6, "x")] == [404, 404]


def test_the_sheet_remembers_whom_i_showed_my_cards(pad):
    pad.add(question(4, "plum rope study", 0, "rope"))
    assert having(pad.cells(), "shown") == {("rope", "4")}
    assert dict(pad.state["hints"])["rope"] == "Rope (seen by Player 5)"


def test_the_news_says_when_the_case_is_solved(pad):
    assert "Solved" not in pad.get("/sheet").text
    assert "Solved" in pad.add(question(0, "plum dagger study")).text


def test_each_level_of_help_shows_no_more_than_it_says(pad):
    pad.add(question(0, "plum dagger study", 2, "plum"))
    pad.post("/sheet/help", help="coach")
    assert [pad.cells()[cell] for cell in (("dagger", "1"), ("plum", "2"))] == [
        ["lacks", "new"],
        ["has", "new"],
    ]
    assert "passed" in pad.get("/sheet/cell", card="dagger", place=1).text
    assert pad.get("/sheet/advice").status_code == 404 and "open-advice" not in pad.get().text
    pad.post("/sheet/help", help="deduce")
    assert (pad.cells()["dagger", "1"][0], pad.cells()["dagger", "3"]) == ("lacks", ["open"])
    assert "%" not in pad.get("/sheet/cell", card="dagger", place=3).text
    pad.post("/sheet/help", help="odds")
    assert pad.cells()["dagger", "3"][1].startswith("shade-")


def test_a_pencil_mark_is_shown_and_changes_no_deduction(pad):
    before = pad.cells()
    pad.post("/sheet/mark", card="plum", place=2, mark="yes")
    assert (pad.cells(), pad.get("/sheet").text.count('data-mark="yes"')) == (before, 1)
    pad.post("/sheet/mark", card="plum", place=2, mark="")
    assert "data-mark" not in pad.get("/sheet").text


def test_a_mark_tells_why_with_links_to_the_turns(pad):
    pad.add(question(1, "plum rope study", 2))
    pad.add(question(3, "green pistol kitchen", 4))
    pad.add(question(1, "white dagger study", 3))
    page = pad.get("/sheet/cell", card="plum", place=2).text
    assert "Player 3 has it." in page
    assert set(re.findall(r"/log\?turn=(\d+)", page)) == {"1", "3"}


def test_an_open_cell_gives_its_odds_in_words_and_its_clues(pad):
    pad.add(question(1, "plum rope study", 2))
    page = pad.get("/sheet/cell", card="plum", place=2).text
    assert re.search(r"\d+%</strong><br>(About an even|Likely|Possible)", page)
    assert "/log?turn=1" in page


def test_saving_a_turn_leaves_the_advice_for_afterwards(pad, monkeypatch):
    pad.post("/sheet/help", help="advice")
    with monkeypatch.context() as patch:
        patch.setattr("assistant.sheet.whole.advise", lambda record: pytest.fail("advice was worked out"))
        assert "data-pending" in pad.add(question(1, "plum rope study", 2)).text
    assert "Your best question" in pad.get("/sheet", patient=1).text
    assert pad.get("/sheet/advice").text.count("data-ask=") == 9


def test_looking_back_says_when_the_answer_could_be_known(pad):
    pad.add(question(1, "green pistol kitchen", 3))
    pad.add(question(0, "plum dagger study"))
    page = pad.get("/sheet/review").text
    assert "You could know the whole answer after turn 2." in page


def test_an_open_hand_size_counts_the_cards_that_a_leaver_handed_on(app):
    record = table(
        [3, 4, 4, 4, 3],
        "scarlett rope garage",
        Leaves(4, (Handed(1), Handed(1), Handed(2), Handed(0, "plum"))),
    )
    pad = Pad(app, replace(record, players=(Player("", 3), *[Player("", (3, 4))] * 4)))
    assert re.findall(r'class="size"[^>]*>(.*?)<', pad.get("/sheet").text) == ["5–6", "4–5", "3–4"]


@pytest.mark.parametrize("out", [5, 6])
def test_a_copy_is_offered_once_everyone_has_accused_wrongly(app, out):
    log = (Accusation(seat, ("scarlett", "dagger", "study"), False) for seat in range(out))
    pad = Pad(app, table([3] * 6, "scarlett rope garage", *log))
    assert ("open-ending" in pad.get("/sheet").text and "data-copy" in pad.get("/ending").text) == (out == 6)
