"""`casefile why`, for programs and for people."""

import json
from functools import partial

from click.testing import CliRunner

from assistant.deduction import Budget
from assistant.deduction.why import explain_each
from assistant.record import Holds, Question, Shown, record_to_json
from assistant.run.commands import main, why
from tests.support.records import positions, table

SHOWN = table([6] * 3, "scarlett white dagger pistol kitchen garage").with_log(
    [Question(0, ("plum", "rope", "study"), (1,), (Shown(2, "rope"),))]
)


def run(record, *arguments):
    return CliRunner().invoke(main, ["why", "-", *arguments], input=json.dumps(record_to_json(record)))


def answer(record, *arguments):
    result = json.loads(run(record, *arguments, "--json").stdout)
    assert result.pop("ms") >= 0
    return result


def test_a_card_gets_its_place_its_entries_and_its_steps():
    reason = {"place": "2", "entries": [0], "steps": ["Player 3 showed you the rope in turn 1."]}
    assert answer(SHOWN, "rope") == {"why": {"rope": reason}}


def test_a_refusal_of_a_sound_record_names_its_line_only_among_many(tmp_path):
    def errors(text):
        (file := tmp_path / "records").write_text(text)
        output = CliRunner().invoke(main, ["why", str(file), "axe", "--json"]).stdout
        return [json.loads(line)["error"] for line in output.splitlines()]

    line, cause = json.dumps(record_to_json(SHOWN)), "'axe' is not in the deck"
    assert errors(line) == [cause]
    first, malformed, last = errors(f"{line}\n{{}}\n\n{line}")
    assert (first, last) == (cause, f"{cause} (the record at line 4)")
    assert malformed.count("the record at line") == 1


def test_without_a_card_every_certain_card_of_every_record_is_explained():
    some = positions("standard")[::4]
    lines = "\n".join(json.dumps(position["record"]) for position in some)
    output = CliRunner().invoke(main, ["why", "-", "--json"], input=lines).stdout
    for position, line in zip(some, output.splitlines(), strict=True):
        certain = {card: [*odds] for card, odds in position["expected"]["odds"].items() if len(odds) == 1}
        assert {card: [reason["place"]] for card, reason in json.loads(line)["why"].items()} == certain


def test_people_read_the_steps_under_the_card_in_their_language():
    assert run(SHOWN, "rope").stdout == "Rope: Player 3\n  Player 3 showed you the rope in turn 1.\n"
    assert run(SHOWN, "dagger", "--language", "da").stdout == "Daggert: Spiller 1\n  Du har selv daggerten.\n"


def test_an_uncertain_card_is_an_answer_with_nothing_in_it():
    assert answer(SHOWN, "plum") == {"why": {}}
    result = run(SHOWN, "plum")
    assert (result.exit_code, result.stdout) == (0, "It isn't certain yet where Plum is.\n")


def test_a_card_that_is_not_in_the_deck_is_refused():
    result = run(SHOWN, "ropee", "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (2, {"error": "'ropee' is not in the deck"})


def test_an_impossible_log_explains_nothing_and_says_why_not():
    record = SHOWN.with_log([*SHOWN.log, Holds(1, "rope")])
    assert answer(record) == {"why": {}, "consistent": False}
    result = run(record, "rope")
    assert result.exit_code == 0
    assert result.stdout.startswith("The log can't be true")


def test_past_the_budget_the_answer_says_so(monkeypatch):
    monkeypatch.setattr(why, "explain_each", partial(explain_each, budget=Budget(0)))
    result = answer(SHOWN, "rope")
    assert result["too_hard"] and result["why"]["rope"]["too_hard"]
    assert "too hard" in run(SHOWN, "rope").stdout
