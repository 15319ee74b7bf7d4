"""Reads the set-up and deck forms. A value that a form could not have sent falls back on its default."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any, get_args
from urllib.parse import quote

from flask import request

from assistant.record import Rules
from assistant.record.custom import DeckChanges
from assistant.record.deck import Deck
from assistant.record.editions import Leftovers
from assistant.record.limits import MAX_CARDS, MAX_PLAYERS
from assistant.record.paste import MOST_FIXES
from assistant.record.setup_draft import PlayerRow, SetupDraft

SPECTATOR = "spectator"
MOST_NEW_CATEGORIES = 6


def field_key(key: str) -> str:
    """Ids are opaque, and a browser would alter the line breaks or NULs in one."""
    return quote(key, safe="")


def read_draft(start: SetupDraft, deck: Deck) -> SetupDraft:
    rows = _rows() or start.rows
    me = _number("me", range(MAX_PLAYERS), 0 if start.me is None else start.me)
    return SetupDraft(
        deck,
        rows,
        _number("count", range(1, MAX_PLAYERS + 1), start.count),
        None if SPECTATOR in request.form else me,
        _choice("leftovers", get_args(Leftovers), start.leftovers),
        _number("set_aside", range(MAX_CARDS + 1), start.set_aside),
        Rules(
            _choice("answers", ("first", "everyone"), start.rules.answers),
            _choice("direction", ("left", "right"), start.rules.direction),
        ),
        _ticked("hand", deck.cards),
        _ticked("face_up", deck.cards),
    )


def carry_through(draft: SetupDraft) -> SetupDraft:
    """The hidden `dealt_*` fields say what the form's hand sizes were made for."""
    return draft.following(
        _number("dealt_count", range(1, MAX_PLAYERS + 1), draft.count),
        _choice("dealt_leftovers", get_args(Leftovers), draft.leftovers),
        _number("dealt_set_aside", range(MAX_CARDS + 1), draft.set_aside),
    )


def with_printing(deck: Deck) -> Deck:
    printing = request.values.get("printing", deck.printing)
    return replace(deck, printing=printing if printing in deck.edition.printings else None)


def read_changes(deck: Deck) -> DeckChanges:
    new = zip(request.form.getlist("new_category"), request.form.getlist("new_cards"), strict=False)
    return DeckChanges(
        _typed("card", deck.cards),
        _typed("category", deck.categories),
        _ticked("remove_card", deck.cards),
        _ticked("remove_category", deck.categories),
        _typed("add", deck.categories),
        [(heading, names) for heading, names in new if heading or names][:MOST_NEW_CATEGORIES],
    )


def read_fixes() -> list[str]:
    return request.form.getlist("fix")[:MOST_FIXES]


def _rows() -> tuple[PlayerRow, ...]:
    keys = request.form.getlist("row")
    if sorted(keys) != sorted(map(str, range(MAX_PLAYERS))):
        return ()
    return tuple(
        PlayerRow(int(key), request.form.get(f"name-{key}", ""), _sizes(f"cards-{key}")) for key in keys
    )


def _sizes(name: str) -> range:
    """Written as "3", or as "3-4"."""
    allowed = [str(number) for number in range(MAX_CARDS + 1)]
    ends = [int(end) if end in allowed else 0 for end in request.form.get(name, "").split("-", 1)]
    return range(min(ends), max(ends) + 1)


def _number(name: str, allowed: range, default: int) -> int:
    return int(_choice(name, [str(number) for number in allowed], default))


def _choice(name: str, allowed: Collection[str], default: Any) -> Any:
    return request.form[name] if request.form.get(name) in allowed else default


def _ticked(name: str, keys: Iterable[str]) -> tuple[str, ...]:
    ticked = set(request.form.getlist(name))
    return tuple(key for key in keys if field_key(key) in ticked)


def _typed(prefix: str, keys: Iterable[str]) -> dict[str, str]:
    fields = {key: f"{prefix}-{field_key(key)}" for key in keys}
    return {key: request.form[name] for key, name in fields.items() if name in request.form}
