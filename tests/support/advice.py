"""Small positions for the advice's tests."""

import json
from dataclasses import replace
from pathlib import Path

from assistant.record import Accusation, Question, Shown, parse_record
from tests.support.records import table

FAULTS = Path(__file__).parents[1] / "advice" / "faults"
HAND = "scarlett mustard candlestick courtyard"
FACE_UP = "games_room study"


def asks(by, cards, *, passed=(), shows=None, card=None, **other):
    shown = () if shows is None else (Shown(shows, card),)
    return Question(by, tuple(cards.split()), tuple(passed), shown, **other)


def accuses(by, cards, correct=False):
    return Accusation(by, tuple(cards.split()), correct)


def four(*log, **other):
    """Four seats, of which I am the first."""
    return table([4] * 4, HAND, *log, face_up=FACE_UP, **other)


def computers(record):
    """With every seat played by a computer."""
    return replace(record, players=tuple(replace(player, computer=True) for player in record.players))


def fault(name):
    """A record on which the advice once misled."""
    return parse_record(json.loads((FAULTS / f"{name}.json").read_text("utf-8")))
