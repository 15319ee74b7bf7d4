import pytest

from assistant.record import CASE_FILE, Lacks, Names, Question, Shown
from assistant.sheet.cell import detail_of
from tests.support.records import table

ANSWER = Question(1, ("plum", "rope", "garage"), (), (Shown(2),))


def names(*log):
    return Names(table([3] * 6, "scarlett rope garage", *log))


def test_a_deduced_cell_has_its_whole_reason_and_no_odds():
    detail = detail_of(names(ANSWER), "odds", "plum", 2)
    assert (detail.state, detail.chance, detail.is_cut_short) == ("has", None, False)
    assert "Player 3" in detail.reasons[-1].text and "Plum" in detail.reasons[-1].text


def test_an_open_cell_has_odds_only_at_a_level_that_shows_them():
    assert detail_of(names(), "odds", "plum", CASE_FILE).chance == pytest.approx(1 / 5)
    assert detail_of(names(), "deduce", "plum", CASE_FILE).chance is None


def test_pencil_and_paper_gives_no_deduction_away():
    detail = detail_of(names(ANSWER, Lacks(3, "green")), "coach", "plum", 2)
    assert (detail.state, detail.chance, detail.reasons) == ("open", None, [])


def test_my_own_card_says_who_has_seen_it():
    shown = names(Question(5, ("plum", "rope", "study"), (), (Shown(0, "rope"),)))
    viewers = [detail_of(shown, "deduce", card, 0).viewers for card in ("rope", "garage", "plum")]
    assert viewers == [["Player 6"], [], None]
