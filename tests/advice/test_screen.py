import re
from dataclasses import replace

from assistant.advice import advise
from assistant.notebook.setup_change import correct
from assistant.record import Player, parse_record, record_to_json
from assistant.record.setup_draft import SetupDraft
from tests.support.advice import computers, fault, four
from tests.support.notebooks import Pad


def screen(app, name, seated=computers):
    """The advice line and the advice panel."""
    pad = Pad(app, seated(fault(name)))
    pad.post("/sheet/help", help="advice")
    line = re.search(r'<button id="advice-line".*?</button>', pad.get("/sheet", patient=1).text, re.S)[0]
    return line, pad.get("/sheet/advice").text


def words(html):
    return " ".join(re.sub("<.*?>", " ", html, flags=re.S).replace("&#39;", "'").split())


def test_setting_off_names_its_cards_and_reads_as_a_gamble(app):
    line, _ = screen(app, "two-guesses")
    assert "A gamble: set off for the centre. Green, Pistol, Garage" in words(line)


def test_the_one_guess_is_labelled(app):
    assert "Best guess Green Pistol Garage" in words(screen(app, "two-guesses")[1])


def test_odds_and_hunches_never_share_a_place(app):
    odds, hunches = map(words, screen(app, "two-guesses")[1].split("<h3>Hunches</h3>"))
    assert set(re.findall(r"\d+%", odds)) == {"10%"}
    assert f"Hunch {advise(computers(fault('two-guesses'))).accuse.chance:.0%}" in hunches
    assert hunches.count("%") == len(re.findall(r"Hunch \d+%", hunches))


def test_many_warnings_are_one_and_follow_the_advice(app):
    line, panel = screen(app, "ten-players")
    assert panel.count("notice bad") == 1
    for text in words(line), words(panel):
        assert text.index("Accuse when it is your turn.") < text.index("players may be about to win.")


def test_the_line_calls_a_bluff_one_and_offers_an_honest_question(app):
    line, _ = screen(app, "own-cards")
    assert words(line) == "Bluff: Mustard, Lead pipe, Games room. Or ask: Mustard, Lead pipe, Bathroom."


def test_against_people_the_same_log_has_no_gamble_and_no_figure_for_the_whole_hunch(app):
    line, panel = screen(app, "two-guesses", seated=lambda record: record)
    assert "gamble" not in line + panel and "The whole case file may be" not in panel


def test_who_is_a_computer_outlasts_a_reseating_and_an_export():
    players = tuple(Player(name, 4, computer=name == "Bo") for name in ("Al", "Bo", "Cy", "Di"))
    record = replace(four(), players=players)
    draft = SetupDraft.of(record)
    draft = replace(draft, rows=(*(draft.rows[seat] for seat in (0, 2, 3, 1)), *draft.rows[4:]))
    written = record_to_json(correct(record, draft).record)
    assert [player.get("computer") for player in written["players"]] == [None, None, None, True]
    assert [player.name for player in parse_record(written).players if player.computer] == ["Bo"]
