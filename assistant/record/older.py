"""The first release wrote a question with a card missed as `lacks` entries. They become one question."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from assistant.record.errors import MalformedRecord
from assistant.record.keys import as_fields, as_keys, entry_to_json, record_to_json
from assistant.record.model import GAPS_FORMAT, Entry, Lacks, Question, Record, Shown
from assistant.record.parse import parse_record


def upgraded(record: Record) -> Record:
    """With the same turns. It stays as it is if another program meant something else by the keys."""
    log = tuple(one for turn in record.turns for one in upgraded_turn(record.log[turn.start : turn.stop]))
    if log != record.log:
        with suppress(MalformedRecord):
            return parse_record(
                {**record_to_json(record), "format": GAPS_FORMAT, "log": [*map(entry_to_json, log)]}
            )
    return record


def upgraded_turn(turn: Sequence[Entry]) -> Sequence[Entry]:
    """Only if each passer lacks each card, since the question would otherwise state more."""
    keys = as_keys(turn[0]) if isinstance(turn[0], Lacks) else {}
    by, answerers = keys.pop("asked_by", None), keys.pop("answered_by", None)
    if type(by) is int and isinstance(answerers, list):
        lacks = [one for one in turn if isinstance(one, Lacks) and one.ignored == turn[0].ignored]
        passed = tuple(dict.fromkeys(one.seat for one in lacks))
        cards = tuple(dict.fromkeys(one.card for one in lacks))
        is_whole = len({(one.seat, one.card) for one in lacks}) == len(passed) * len(cards) == len(turn)
        if is_whole and not any(seat in passed for seat in (by, *answerers)):
            question = Question(by, cards, passed, tuple(map(Shown, answerers)), **as_fields(Question, keys))
            # The group stays for `as_first_written`, except a shared game's, which is made anew each time.
            group = None if re.fullmatch(r"t\d+", question.group or "") else question.group
            return [replace(question, group=group, ignored=turn[0].ignored)]
    return turn


def as_first_written(question: Question, group: str | None) -> list[Entry]:
    """An edit that waited on a phone through the upgrade knows the turn by these entries."""
    keys = {"asked_by": question.by, "answered_by": [shown.by for shown in question.shown]}
    pairs = [(seat, card) for seat in question.passed for card in question.cards]
    group = group if len(pairs) > 1 else None
    return [Lacks(*pair, ignored=question.ignored, group=group, extra=keys) for pair in pairs]
