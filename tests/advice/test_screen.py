import re
from dataclasses import replace
from itertools import pairwise, product

from assistant.advice import advise
from assistant.advice.adviser import race
from assistant.deduction import certainties
from assistant.notebook.setup_change import correct
from assistant.record import CASE_FILE, Player, parse_record, record_to_json
from assistant.record.setup_draft import SetupDraft
from assistant.sheet import whole
from assistant.web import sheet as views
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
    panel = words(screen(app, "two-guesses")[1])
    assert "Best guess Green Pistol Garage" in panel and panel.count("Green Pistol Garage") == 1


def test_accusing_comes_first_only_when_it_is_due(app):
    def order(name):
        return re.findall(r'id="(guess|what-to-ask|race)"', screen(app, name)[1])

    assert order("own-cards") == ["what-to-ask", "race", "guess"]
    assert order("two-guesses") == ["guess", "what-to-ask", "race"]


def test_the_race_has_every_player_and_counts_my_own_case_files_exactly():
    record = computers(fault("two-guesses"))
    found, possible = race(advise(record), record), certainties(record).possible
    files = [file for file in product(*record.deck.values()) if all(CASE_FILE in possible[c] for c in file)]
    assert sorted(one.seat for one in found) == list(record.seats)
    assert next(one.case_files for one in found if one.seat == record.me) == len(files)
    assert all(
        a.case_files <= b.case_files and 1 >= a.progress >= b.progress >= 0 for a, b in pairwise(found)
    )


def test_below_its_own_level_the_advice_is_worked_out_only_when_it_is_opened(app, monkeypatch):
    pad, asked = Pad(app, fault("own-cards")), []
    for module in (views, whole):
        monkeypatch.setattr(module, "advise", lambda record: asked.append(record) or advise(record))
    for level in ("deduce", "odds"):
        pad.post("/sheet/help", help=level)
        sheet = pad.get("/sheet", patient=1).text
        assert 'id="open-advice"' in sheet and "advice-line" not in sheet and not asked
    assert "data-ask" in pad.get("/sheet/advice").text and asked


def test_odds_and_hunches_never_share_a_place(app):
    odds, hunches = map(words, screen(app, "two-guesses")[1].split("<summary>Hunches</summary>"))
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
    assert "gamble" not in line + panel and "How likely is the best guess?" not in panel


def test_who_is_a_computer_outlasts_a_reseating_and_an_export():
    players = tuple(Player(name, 4, computer=name == "Bo") for name in ("Al", "Bo", "Cy", "Di"))
    record = replace(four(), players=players)
    draft = SetupDraft.of(record)
    draft = replace(draft, rows=(*(draft.rows[seat] for seat in (0, 2, 3, 1)), *draft.rows[4:]))
    written = record_to_json(correct(record, draft).record)
    assert [player.get("computer") for player in written["players"]] == [None, None, None, True]
    assert [player.name for player in parse_record(written).players if player.computer] == ["Bo"]
