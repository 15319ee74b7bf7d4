"""A record's stored bytes, when only the added or changed entries are checked."""

import json
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from assistant.language import UserError
from assistant.record import Holds, parse_record, record_to_json
from assistant.store.packing import pack, unpack

GAPS = Path(__file__).parents[1] / "positions" / "gaps.jsonl"


def test_what_is_remembered_of_an_added_changed_or_deleted_turn_is_what_a_fresh_start_would_read():
    for line in GAPS.read_text("utf-8").splitlines():
        record = parse_record(json.loads(line)["record"])
        log = record.log
        for earlier in (log[:-2], (*log[:-3], *log[-2:]), (*log, *log[:1])):
            packed = pack(record, record.with_log(earlier))
            assert unpack(packed) == parse_record(json.loads(zlib.decompress(packed))) == record


@pytest.mark.parametrize("fault", [{"card": "no such card"}, {"seat": 99}, {"extra": {"odd": float("nan")}}])
def test_an_added_or_changed_entry_that_could_not_be_read_again_is_refused(record, fault):
    entry = replace(Holds(0, record.cards[0]), **fault)
    with pytest.raises(UserError):
        pack(record.with_log([*record.log, entry]), record)
    with pytest.raises(UserError):
        pack(record.with_log([entry, *record.log[1:]]), record)


def test_a_log_that_grows_turn_by_turn_is_stored_as_it_would_be_at_once():
    for line in GAPS.read_text("utf-8").splitlines()[::5]:
        whole = parse_record(json.loads(line)["record"])
        earlier = unpack(pack(whole.with_log(())))
        for turn in whole.turns:
            record = whole.with_log(whole.log[: turn.stop])
            packed = pack(record, earlier)
            assert json.loads(zlib.decompress(packed)) == record_to_json(record)
            earlier = unpack(packed)
