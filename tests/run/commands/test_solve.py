"""`casefile solve`, for programs and for people."""

import json

import pytest
from click.testing import CliRunner

from assistant.deduction import Budget, solve
from assistant.record import Accusation, Holds, Lacks, Names, Question, Shown, record_to_json
from assistant.run.commands import main
from tests.support.records import positions, table
from tests.support.simulated import SIXTY_CARDS, game, pigeonholes

ASKED = ("plum", "rope", "study")


def run(record, *options):
    result = CliRunner().invoke(main, ["solve", "-", *options], input=json.dumps(record_to_json(record)))
    assert result.exit_code == 0, result.output
    return result.stdout


def answer(record):
    result = json.loads(run(record, "--json"))
    assert result.pop("ms") >= 0
    return result


def six_players(*log):
    return table([3] * 6, "scarlett candlestick kitchen", *log)


def test_each_line_of_a_file_gets_its_odds(tmp_path):
    file = tmp_path / "records.jsonl"
    file.write_text("".join(json.dumps(position["record"]) + "\n" for position in positions("standard")))
    lines = CliRunner().invoke(main, ["solve", str(file), "--json"]).stdout.splitlines()
    for line, position in zip(lines, positions("standard"), strict=True):
        result, expected = json.loads(line), position["expected"]
        assert list(result) == ["consistent", "exact", "deals", "odds", "ms"]
        assert (result["consistent"], result["exact"], result["deals"]) == (True, True, expected["deals"])
        assert result["odds"] == {card: pytest.approx(odds) for card, odds in expected["odds"].items()}


def test_an_estimate_has_a_margin_and_no_count():
    record = game(SIXTY_CARDS, 12, 0, seed=0)
    result = answer(record)
    assert (result["consistent"], result["exact"], result["deals"]) == (True, False, None)
    assert 0 < result["margin"] <= 0.02
    assert result["odds"][record.hand[0]] == {str(record.me): 1}
    assert "estimates within 2 points" in run(record)


def test_a_record_past_the_budget_lists_the_places_not_ruled_out(monkeypatch):
    monkeypatch.setattr("assistant.run.commands.solve.solve", lambda record: solve(record, Budget(50_000)))
    record = pigeonholes(12)
    result = answer(record)
    possible = result.pop("possible")
    assert result == {"consistent": None, "too_hard": True}
    assert possible == {card: [*map(str, range(12)), "case_file"] for card in record.cards}
    assert "too hard to solve" in run(record)


def test_an_impossible_log_names_its_conflict_and_repairs():
    record = six_players(Holds(1, "rope"), Holds(2, "plum"), Lacks(1, "rope"))
    assert answer(record) == {"consistent": False, "conflict": [0, 2], "repairs": [0, 2]}
    assert run(record).splitlines()[1:] == [
        "Entries that clash: 0 and 2.",
        "The log fits without entry 0 or 2.",
    ]


def test_a_malformed_record_is_refused_and_the_next_is_still_answered():
    lines = "{}\n" + json.dumps(record_to_json(six_players())) + "\n"
    result = CliRunner().invoke(main, ["solve", "-", "--json"], input=lines)
    first, second = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, list(first), second["deals"]) == (2, ["error"], 33_633_600_000)


def test_people_get_the_case_file_first_and_then_each_card():
    lines = run(six_players(Question(0, ASKED, (1,), (Shown(2, "rope"),)))).splitlines()
    assert lines[0].startswith("Likeliest in the case file: Plum 24%")
    assert ["Rope", "Player", "3"] in [line.split() for line in lines]


def test_people_are_told_in_their_language_when_the_case_is_solved():
    record = six_players(Accusation(1, ASKED, True))
    assert run(record).startswith("Solved. The case file holds Plum, Rope and Study.")
    assert run(record, "--language", "da").startswith("Opklaret. I sagsmappen ligger ")


def test_odds_that_are_not_certain_never_round_to_0_or_100():
    setup = game(SIXTY_CARDS, 3, 0, seed=0, spectator=True)
    first, second, third = setup.deck.values()
    log = [Question(0, (first[0], second[n], third[n]), (), (Shown(1),)) for n in range(12)]
    row = next(
        line
        for line in run(setup.with_log(log)).splitlines()
        if line.startswith(f"  {Names(setup).card(first[0])} ")
    )
    assert "Player 2 >99%" in row
    assert "Case file <1%" in row
