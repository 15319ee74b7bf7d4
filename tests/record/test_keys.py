import json
from typing import get_args

import pytest

from assistant.advice.position import Position
from assistant.deduction.why.steps import Rule
from assistant.notebook.fingerprints import player_keys
from assistant.record import Holds, Lacks, Question, parse_record, record_to_json
from assistant.record.statements import Source
from tests.support.records import table

KEYS = [
    "group",
    "public",
    "edition",
    "printing",
    "names",
    "first_seat",
    "confirmed",
]
VALUES = [None, True, False, 0, 1, 1.0, "", "a", [], [1], [True], [[1]], {}, {"cards": 1}]


def written(*log, everywhere=None):
    data = record_to_json(table([6] * 3, "plum green rope dagger study garage", *log))
    for part in (data, *data["players"], *data["log"]):
        part.update(everywhere or {})
    return data


def test_our_own_keys_are_read_as_fields():
    data = written(Lacks(1, "plum"), Holds(2, "white")) | {"edition": "2012", "printing": "da"}
    data["players"][0]["first_seat"] = 0
    data["log"][0] |= {"group": "a"}
    data["log"][1] |= {"public": True, "first_seat": 0}
    record = parse_record(data)
    assert (record.edition, record.printing, record.players[0].first_seat) == ("2012", "da", 0)
    assert record.extra == {}
    assert record.log == (
        Lacks(1, "plum", group="a"),
        Holds(2, "white", public=True, extra={"first_seat": 0}),
    )


@pytest.mark.parametrize("value", VALUES, ids=repr)
def test_any_value_under_our_keys_is_written_back_and_counts_as_it_always_did(value):
    data = written(Lacks(1, "plum"), Holds(2, "white"), everywhere=dict.fromkeys(KEYS, value))
    record = parse_record(data)
    assert json.dumps(record_to_json(record), sort_keys=True) == json.dumps(data, sort_keys=True)
    assert len(record.turns) == (2 if value is None else 1)
    assert player_keys(record)[2] == str(value)
    assert Position(record).on_board


@pytest.mark.parametrize("value", [True, "yes", [], [True], {"1": 1}])
def test_a_confirmed_of_another_shape_stays_foreign(value):
    (question,) = parse_record(
        written(Question(2, ("white", "rope", "study")), everywhere={"confirmed": value})
    ).log
    assert (question.confirmed, question.extra) == ((), {"confirmed": value})


def test_each_source_of_a_statement_has_a_rule():
    assert {source.upper() for source in get_args(Source)} <= set(Rule.__members__)
