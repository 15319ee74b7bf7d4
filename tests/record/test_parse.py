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
GAPPY = {
    **SMALL,
    "format": "casefile/2",
    "players": [{"name": "", "cards": size} for size in (1, [0, 2], [1, 2], 1)],
    "face_up": [],
    "face_down": 0,
    "log": [
        {"type": "question", "by": 1, "cards": ["rope"], "passed": [], "shown": [{"by": None, "card": None}]},
        {"type": "leaves", "seat": 1, "to": [{"seat": 2, "card": None}]},
        {"type": "leaves", "seat": 2, "to": [{"seat": 0, "card": "rope"}, {"seat": None, "card": "hall"}]},
        {"type": "question", "by": 0, "cards": [], "passed": [3], "shown": [], "confirmed": [3]},
    ],
}
GONE = object()
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)


def altered(path, value, start=SMALL):
    data = parent = copy.deepcopy(start)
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
        (("format",), "casefile/3", "format: 'casefile/3' is from a newer Casefile"),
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


def test_every_gap_is_read_and_written_back():
    record = parse_record(GAPPY)
    assert record_to_json(record) == GAPPY
    assert (record.gone(), record.gone(2), record.answer_order(0)) == ({1, 2}, {1}, (3,))
    assert (record.current_hand, record.missed(record.log[0])) == (("plum", "rope"), ("suspect", "room"))
    assert record.log[3].confirmed == (3,)


def test_only_a_record_that_uses_a_gap_is_written_in_the_newer_format():
    assert record_to_json(parse_record({**SMALL, "format": "casefile/2"})) == SMALL
    for position in positions("gaps"):
        written = record_to_json(parse_record(position["record"]))
        assert written | {"format": ""} == position["record"] | {"format": ""}
        assert parse_record(written).has_gaps == (written["format"] == "casefile/2")


@pytest.mark.parametrize(
    ("path", "value", "error"),
    [
        (("players", 1, "cards"), [1, 2], "players[1].cards: expected a whole number from 0, found [1, 2]"),
        (
            ("log", 0, "cards"),
            ["rope", "study"],
            "log[0].cards: needs exactly one card of 'suspect', but has 0",
        ),
        (
            ("log", 0, "shown", 0, "by"),
            None,
            "log[0].shown[0].by: expected a whole number from 0, found null",
        ),
        (("log", 1), {"type": "leaves", "seat": 1, "to": []}, "log[1].type: 'leaves' is not one of question"),
    ],
)
def test_a_gap_needs_the_newer_format(path, value, error):
    with pytest.raises(MalformedRecord) as refusal:
        parse_record(altered(path, value))
    assert str(refusal.value).startswith(error)


@pytest.mark.parametrize(
    ("path", "value", "error"),
    [
        (("players", 1, "cards"), [2, 1], "players[1].cards: expected the fewest and the most cards"),
        (("players", 1, "cards"), [1], "players[1].cards: expected the fewest and the most cards"),
        (("players", 1, "cards"), [2, 3], "players: the hands (5-7), leftovers (0) and case file (3) don't"),
        (("players", 0, "cards"), [2, 3], "hand: 1 cards, but the writer holds 2-3"),
        (("log", 0, "cards"), ["rope", "dagger"], "log[0].cards: needs exactly one card of 'weapon'"),
        (("log", 0, "shown", 0, "card"), "hall", "log[0].shown[0].card: 'hall' was shown but not asked"),
        (("log", 3), {**SMALL["log"][6], "cards": []}, "log[3].cards: needs exactly one card of 'suspect'"),
        (("log", 3, "by"), 1, "log[3].by: seat 1 left in entry 1"),
        (("log", 3, "passed"), [3, 2], "log[3].passed[1]: seat 2 left in entry 2"),
        (("log", 3, "shown"), [{"by": 1}], "log[3].shown[0].by: seat 1 left in entry 1"),
        (("log", 2, "seat"), 1, "log[2].seat: seat 1 left in entry 1"),
        (("log", 2, "to", 0, "seat"), 2, "log[2].to[0].seat: seat 2 left in entry 2"),
        (
            ("log",),
            [{"type": "leaves", "seat": 0, "to": [{"seat": 1}]}],
            "log[0].seat: the writer can't leave",
        ),
        (("log", 1, "seat"), 0, "log[1].seat: the writer can't leave"),
        (("log", 2, "to", 0, "card"), None, "log[2].to: only one player may hand on cards unseen"),
        (("log", 2, "to", 0, "card"), "hall", "log[2].to[1].card: 'hall' is listed twice"),
        (("log", 2, "to", 1), GONE, "log[2].to: 1 cards, but the leaver holds 2-3"),
        (("log", 1, "to"), [{"seat": 3}] * 2, "log[1].to: 2 cards, but then the hands can't add up"),
    ],
)
def test_a_malformed_gap_is_refused_with_the_place_and_the_cause(path, value, error):
    with pytest.raises(MalformedRecord) as refusal:
        parse_record(altered(path, value, GAPPY))
    assert str(refusal.value).startswith(error)
    assert refusal.value.message.text("da") != str(refusal.value)


@settings(max_examples=600)
@given(
    st.sampled_from([(start, path) for start in (SMALL, GAPPY) for path in paths(start)]),
    ANY_JSON | st.just(GONE),
)
def test_any_value_anywhere_is_refused_or_survives_writing(where, value):
    try:
        record = parse_record(altered(where[1], value, where[0]))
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
