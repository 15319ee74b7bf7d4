"""Finds a card that was stuck behind another, as the pages do, and holds the result to the real deal."""

import json
from bisect import bisect_left
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from assistant.deduction import fits
from assistant.deduction.mistakes import Slip
from assistant.deduction.mistakes.inquiry import inquire
from assistant.notebook.edits import edit
from assistant.notebook.fingerprints import turn_fingerprint
from assistant.notebook.mending import mend_name, seen_finds
from assistant.record import Card, Holds, Place, Question, Record, entry_to_json, parse_record, record_to_json
from assistant.record.fields import Field
from tests.support.gaps import holds_in
from tests.support.overlooking import Game, Habits, play

_FOUND_AT = 1000  # Seconds.


def fault(name: str) -> tuple[Record, dict[Card, Place], int, list[int]]:
    """A saved game, its real deal, and who overlooked a card in which entries."""
    path = Path(__file__).parents[1] / "deduction/mistakes/faults" / f"{name}.json"
    record = parse_record(json.loads(path.read_text("utf-8")))
    truth = record.extra["truth"]
    deal = {card: int(place) if place.isdigit() else place for card, place in truth["deal"].items()}
    return record, deal, truth["seat"], [turn - 1 for turn in truth["overlooked_in_turns"]]


def stuck_games(seed: str) -> Iterator[tuple[Game, Random]]:
    """Without end. In each, the stuck card is passed on."""
    for number in count():
        rng = Random(f"{seed} {number}")
        if (game := play(rng, Habits(), is_one_stuck=True)).slips:
            yield game, rng


def is_true(record: Record, game: Game) -> bool:
    exported = parse_record(record_to_json(record))
    return all(holds_in(exported, entry, game.deal) for entry in exported.log)


def after_second_look(game: Game, rng: Random) -> tuple[Record, int]:
    """The notebook, and how many of its last turns were played after the find.

    The card was missed at a second look before, one earlier turn waits on a phone, and one is inserted.
    """
    log, [card] = game.record.log, game.hidden
    end = rng.randint(min(game.slips)[0] + 1, len(log))
    slips = sorted(slip for slip in game.slips if slip[0] < end)
    (found, seat), *others = rng.sample(slips, len(slips))
    waiting, missed, confirmed = [*(index for index, _ in others), None, None, None][:3]
    kept = [index for index in range(end) if index not in (waiting, missed)]
    record = game.record.with_log(log[index] for index in kept)

    def look(index: int, **answer: object) -> Record:
        cards = list(log[index].cards)
        return _changed(record, action="look", entry=kept.index(index), seat=seat, cards=cards, **answer)

    record = record if confirmed is None else look(confirmed, had=False)
    record = look(found, had=True, card=rng.choice([card, None]))
    later = [index for index in range(end, len(log)) if (index, seat) not in game.slips][:6]
    for index in later:
        record = _changed(record, 60, action="add", entries=[entry_to_json(log[index])])
    if missed is not None:
        at = min(bisect_left(kept, missed), len(record.log) - 1)
        where = {"turn": at, "check": turn_fingerprint(record.log[at : at + 1])}
        record = _changed(record, 90, action="insert", entries=[entry_to_json(log[missed])], **where)
    if waiting is not None:
        entries = [entry_to_json(log[waiting])]
        record = _changed(record, 120, action="add", entries=entries, made=0, sent=121_000)
    return record, len(later)


def later_passes(record: Record) -> list[bool]:
    """For each question that was played after the find, whether it has all its passes."""
    questions = (entry for entry in record.log if isinstance(entry, Question) and entry.after_find)
    return [not question.passed_before_find for question in questions]


def clashing(game: Game, rng: Random) -> Record:
    """The log a few turns after it turns impossible. If it never does, I get a glimpse of the card."""
    record, log, [card] = game.record, game.record.log, game.hidden
    end = bisect_left(range(len(log) + 1), True, key=lambda end: not fits(record.with_log(log[:end])))
    if end <= len(log):
        return record.with_log(log[: end + rng.choice([0, 0, 1, 4])])
    index, seat = rng.choice(sorted(game.slips))
    return record.with_log([*log[: index + 1], Holds(seat, card)])


def true_mend(record: Record, game: Game, rng: Random) -> tuple[Record, bool] | None:
    """What Mend's true answer gives, if it is offered, and whether it stands above More."""
    inquiry, [card] = inquire(record), game.hidden
    assert inquiry
    for query in (*inquiry.first, *inquiry.more):
        for answer in query.answers:
            if answer.slip is Slip.OVERLOOKED and (answer.indexes[0], answer.wrong) in game.slips:
                seen = [find for find in seen_finds(record, answer) if find.right == card]
                name = mend_name(rng.choice([answer, *seen]))
                return _changed(record, action="mend", mend=name), query in inquiry.first
    return None


def _changed(record: Record, later: int = 0, **change: Any) -> Record:
    return edit(record, Field({"id": "change", **change}), _FOUND_AT + later)
