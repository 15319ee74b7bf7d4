import json
import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from assistant.record import Holds, Lacks, record_to_json
from assistant.run.commands import main
from tests.support.advice import asks, four

APP = Path(__file__).parents[3] / "app.py"
SOLVED = four(asks(0, "plum rope garage", passed=[1, 2, 3]))
OPEN = four(asks(1, "plum rope garage", passed=[2], shows=3), asks(2, "plum rope kitchen", shows=3))


def line(record):
    return json.dumps(record_to_json(record)) + "\n"


def run(text, *flags):
    return CliRunner().invoke(main, ["advise", "-", *flags], input=text)


def test_json_gives_a_question_for_each_room_and_the_accusation():
    answer = json.loads(run(line(SOLVED), "--json").stdout)
    assert answer.keys() == {"questions", "accuse", "ms"}
    assert answer["accuse"] == {"cards": ["plum", "rope", "garage"], "chance": 1, "now": True, "odds": 1}
    assert [question.keys() for question in answer["questions"]] == [{"cards", "score", "reason"}] * 9


def test_json_says_whether_to_set_off_in_the_2012_game():
    answer = json.loads(run(line(four(extra={"edition": "2012"})), "--json").stdout)
    assert answer["accuse"]["set_off"] is False


def test_people_get_sentences_in_their_language():
    assert (
        "The case file holds Plum, the rope and the garage.\n  Accuse if it is still"
        in run(line(SOLVED)).stdout
    )
    assert "Vent med at anklage." in run(line(OPEN), "--language", "da").stdout


def test_an_impossible_log_is_an_answer_and_not_an_error():
    impossible = line(four(Holds(1, "rope"), Lacks(1, "rope")))
    result = run(impossible, "--json")
    assert (result.exit_code, json.loads(result.stdout) | {"ms": 0}) == (
        0,
        {"consistent": False, "questions": [], "ms": 0},
    )
    assert "fix it first" in run(impossible).stdout


def test_a_deck_with_other_rooms_has_no_centre_to_set_off_for():
    pasted = line(four(extra={"edition": "2012"})).replace("bathroom", "attic")
    assert "set_off" not in json.loads(run(pasted, "--json").stdout)["accuse"]


def test_another_process_answers_each_line_at_once_and_the_same():
    here = json.loads(run(line(OPEN), "--json").stdout)
    command = [sys.executable, APP, "advise", "-", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"PYTHONHASHSEED": "7"}, **pipes) as process:
        print(line(OPEN), end="", file=process.stdin, flush=True)
        there = json.loads(process.stdout.readline())
    assert there | {"ms": 0} == here | {"ms": 0}
