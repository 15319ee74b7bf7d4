import re

import pytest

from tests.support.advice import fault
from tests.support.notebooks import Pad


def screen(app, name):
    """The advice line and the advice panel."""
    pad = Pad(app, fault(name))
    pad.post("/sheet/help", help="advice")
    line = re.search(r'<button id="advice-line".*?</button>', pad.get("/sheet", patient=1).text, re.S)[0]
    return line, pad.get("/sheet/advice").text


def words(html):
    return " ".join(re.sub("<.*?>", " ", html, flags=re.S).replace("&#39;", "'").split())


def test_setting_off_names_its_cards_and_reads_as_a_gamble(app):
    line, _ = screen(app, "two-guesses")
    assert "A gamble: set off for the centre, on a hunch. Green, Pistol, Garage" in words(line)


@pytest.mark.parametrize(("name", "differs"), [("two-guesses", True), ("out-of-turn", False)])
def test_a_guess_that_differs_from_the_top_line_says_why(app, name, differs):
    assert ("The sheet's top line shows" in words(screen(app, name)[1])) == differs


def test_odds_and_hunches_never_share_a_place(app):
    odds, hunches = map(words, screen(app, "two-guesses")[1].split("<h3>Hunches</h3>"))
    assert set(re.findall(r"\d+%", odds)) == {"10%"}
    assert "Hunch 56%" in hunches
    assert hunches.count("%") == len(re.findall(r"Hunch \d+%", hunches))


def test_many_warnings_are_one_and_follow_the_advice(app):
    line, panel = screen(app, "ten-players")
    assert panel.count("notice bad") == 1
    for text in words(line), words(panel):
        assert text.index("Accuse when it is your turn.") < text.index("7 players may be about to win.")


def test_the_line_calls_a_bluff_one_and_offers_an_honest_question(app):
    line, _ = screen(app, "own-cards")
    assert words(line) == "Bluff: Mustard, Lead pipe, Games room. Or ask: Mustard, Lead pipe, Bathroom."
