import json
from functools import partial

import pytest
from click.testing import CliRunner

from assistant.deduction import Budget
from assistant.record import Holds, Question, record_to_json
from assistant.run.commands import check, main
from tests.support.records import table

UNANSWERED = Question(0, ("plum", "wrench", "bedroom"), (1, 2, 3, 4, 5), confirmed=(1, 2, 3, 4))


def line(*log):
    return json.dumps(record_to_json(table([3] * 6, "scarlett rope garage", *log))) + "\n"


def run(text, *flags, command="check"):
    return CliRunner().invoke(main, [command, "-", *flags], input=text)


def test_json_gives_the_cards_the_trust_and_the_passes():
    answer = json.loads(run(line(UNANSWERED), "--json").stdout)
    assert list(answer) == ["cards", "trust", "ask", "ms"]
    assert answer["cards"] == ["plum", "wrench", "bedroom"] and 0.5 < answer["trust"] < 1
    assert answer["ask"] == [{"entry": 0, "seat": 5, "chance": pytest.approx(1 - answer["trust"])}]


def test_people_get_words_to_say_in_their_language():
    assert (
        "you passed in turn 1. Will you look again for Plum, the wrench or the bedroom?"
        in run(line(UNANSWERED)).stdout
    )
    assert "du meldte pas i tur 1" in run(line(UNANSWERED), "--language", "da").stdout


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_impossible_and_malformed_records_get_the_lines_of_solve(flags):
    text = line(UNANSWERED, Holds(2, "plum")) + '{"format": "other"}\n'
    checked, solved = (run(text, *flags, command=command) for command in ("check", "solve"))
    assert checked.exit_code == solved.exit_code == 2
    lines = [
        [one.partition(', "ms"')[0] for one in result.output.splitlines()] for result in (checked, solved)
    ]
    assert lines[0] == lines[1]


def test_past_the_budget_it_says_so_and_shows_what_is_proven(monkeypatch):
    monkeypatch.setattr(check, "double_check", partial(check.double_check, budget=Budget(3000)))
    answer = json.loads(run(line(UNANSWERED), "--json").stdout)
    assert answer["too_hard"] and answer["possible"]["plum"] == ["case_file"] and "trust" not in answer
