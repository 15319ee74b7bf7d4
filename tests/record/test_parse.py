import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.record import MalformedRecord, Names, Question, Shown, parse_record, record_to_json
from tests.support.records import positions

SMALL = {
    "format": "casefile/1",
    "deck": {"suspect": ["plum", "green"], "weapon": ["rope", "dagger"], "room": ["garage", "study", "hall"]},
    "players": [{"name": "Ann", "cards": 1}, {"name": "", "cards": 1}],
    "me": 0,
    "hand": ["plum"],
    "face_up": ["hall"],
    "face_down": 1,
    "rules": {"answers": "everyone", "direction": "right"},
    "log": [
        {
            "type": "question",
            "by": 0,
            "cards": ["green", "rope", "study"],
            "passed": [],
            "shown": [{"by": 1, "card": "rope"}],
        },
        {"type": "holds", "seat": 1, "card": "rope"},
        {"type": "lacks", "seat": 1, "card": "study", "ignored": True},
        {"type": "unclaimed", "card": "green"},
        {"type": "cleared", "card": "garage"},
        {"type": "peek", "position": 0, "card": "garage"},
        {"type": "accusation", "by": 1, "cards": ["plum", "rope", "study"], "correct": False},
    ],
}
GONE = object()
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)


def altered(path, value):
    data = parent = copy.deepcopy(SMALL)
    for step in path[:-1]:
        parent = parent[step]
    if value is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return data


def paths(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from paths(child, (*path, key))


def test_every_kind_of_entry_is_read_and_written_back():
    record = parse_record(SMALL)
    assert record.log[0] == Question(0, ("green", "rope", "study"), (), (Shown(1, "rope"),))
    assert (record.log[2].ignored, record.out, record.answer_order(0)) == (True, {1}, (1,))
    assert record_to_json(record) == SMALL


@pytest.mark.parametrize("name", ["standard", "wide", "large", "mistakes"])
def test_every_reference_position_is_written_back_as_it_was_read(name):
    for position in positions(name):
        assert record_to_json(parse_record(position["record"])) == position["record"]


@pytest.mark.parametrize("path", [(), ("players", 1), ("rules",), ("log", 3), ("log", 0, "shown", 0)])
def test_an_unknown_key_is_kept_wherever_it_stands(path):
    data = altered((*path, "theirs"), {"a": [1, None]})
    assert record_to_json(parse_record(data)) == data


def test_a_seat_written_as_a_float_is_that_seat():
    assert parse_record(altered(("log", 1, "seat"), 1.0)) == parse_record(SMALL)


@pytest.mark.parametrize(
    ("path", "value", "error"),
    [
        (("format",), "clue", "format: 'clue' is unknown"),
        (("format",), "casefile/2", "format: 'casefile/2' is from a newer Casefile"),
        (("deck",), GONE, "deck: this key is missing"),
        (("deck", "room"), [], "deck.room: there are no cards"),
        (("deck", "room", 0), "rope", "deck.room[0]: 'rope' is listed twice"),
        (("deck", "room"), [f"room{n}" for n in range(57)], "deck: 61 cards, but the limit is 60"),
        (("players",), [{"cards": 0}] * 13, "players: 13 players, but the limit is 12"),
        (("players", 1, "cards"), 2, "players: the hands (3), leftovers (2) and case file (3) don't add up"),
        (("players", 1, "cards"), True, "players[1].cards: expected a whole number from 0, found true"),
        (("me",), 2, "me: there is no seat 2"),
        (("me",), None, "hand: 1 cards, but the writer holds 0"),
        (("face_up", 0), "plum", "face_up: 'plum' is in the hand too"),
        (("rules", "answers"), "all", "rules.answers: 'all' is not one of first, everyone"),
        (("log",), [{}] * 2001, "log: 2001 entries, but the limit is 2000"),
        (("log", 0, "cards", 1), "ropee", "log[0].cards: 'ropee' is not in the deck"),
        (("log", 0, "cards", 1), "plum", "log[0].cards: needs exactly one card of 'suspect', but has 2"),
        (("log", 0, "shown", 0, "card"), "hall", "log[0].shown[0].card: 'hall' was shown but not asked"),
        (("log", 0, "passed"), [-1], "log[0].passed[0]: expected a whole number from 0"),
        (("log", 1, "type"), "has", "log[1].type: 'has' is not one of question, holds"),
        (("log", 5, "position"), 1, "log[5].position: there is no position 1 among 1 face-down cards"),
        (("log", 6, "correct"), "no", "log[6].correct: expected true or false"),
    ],
)
def test_a_malformed_record_is_refused_with_the_place_and_the_cause(path, value, error):
    with pytest.raises(MalformedRecord) as refusal:
        parse_record(altered(path, value))
    assert str(refusal.value).startswith(error)


@settings(max_examples=300)
@given(st.sampled_from(list(paths(SMALL))), ANY_JSON | st.just(GONE))
def test_any_value_anywhere_is_refused_or_survives_writing(path, value):
    try:
        record = parse_record(altered(path, value))
    except MalformedRecord as error:
        assert 0 < len(error.message.text("da")) < 400
    else:
        assert parse_record(record_to_json(record)) == record


@given(ANY_JSON, ANY_JSON, ANY_JSON)
def test_anything_may_stand_under_the_optional_keys(edition, printing, names):
    for own in (names, {"cards": names, "categories": names}, {"cards": {"rope": names}}):
        record = parse_record({**SMALL, "edition": edition, "printing": printing, "names": own})
        shown = {Names(record).card(card) for card in record.cards}
        assert len(shown) == len(record.cards)
        assert "" not in shown
