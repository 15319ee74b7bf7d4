"""A shared game as the JSON text that is stored, and back."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Final, get_args

from assistant.record import Entry, Handed, Shown, entry_to_json
from assistant.record.keys import as_fields
from assistant.sharing.game import Dispute, Logged, Memo, Notice, SharedGame
from assistant.sharing.private import Detail, OwnTurn, PrivatePart
from assistant.sharing.public import Entries, PublicLog, PublicTurn, TurnId, grouped
from assistant.store.packing import unpack
from assistant.table import lobby
from assistant.table.model import Claim, Person, Table

FORMAT: Final = "casefile-shared/1"
_KINDS: Final[dict[str, Any]] = {kind.type: kind for kind in get_args(Entry)}
_KEPT: Final = 512


def state_text(game: SharedGame) -> str:
    roster = game.roster
    return compact(
        {
            "format": FORMAT,
            "ids": game.public.ids,
            "last_id": game.last_id,
            "logged": [[turn, one.when, one.by] for turn, one in game.logged.items()],
            "rivals": [
                [one.turn.id, _written(one.turn.entries), one.against.id, one.by] for one in game.rivals
            ],
            "news": [[one.number, one.by, one.texts] for one in game.news],
            "next_game": game.next_game,
            "people": [{**vars(one), "owner": None} for one in roster.people],
            "claims": [{**vars(one), "owner": None} for one in roster.claims],
            "removed": [{**vars(one), "owner": None} for one in game.removed],
            "last_number": roster.last_id,
            "invitation": roster.invitation,
        }
    )


def read_state(log: bytes, text: str, owners: Mapping[int, str]) -> SharedGame:
    """With no private parts. A person whose notebook has been erased is no longer there."""
    state = json.loads(text)
    if state["format"] != FORMAT:
        raise ValueError("unknown format")
    public = read_public(log, tuple(state["ids"]))
    people, claims, removed = (
        [{**one, "owner": owners.get(one["id"], "")} for one in listed]
        for listed in (state["people"], state["claims"], state.get("removed", ()))
    )
    roster = Table(
        shared=True,
        people=tuple(Person(**one) for one in people),
        claims=tuple(Claim(**one) for one in claims),
        last_id=state["last_number"],
        invitation=state.get("invitation", ""),
    )
    return SharedGame(
        public,
        lobby.with_a_host(roster.without_people(lambda person: not person.is_present)),
        {},
        last_id=state["last_id"],
        logged={turn: Logged(when, tuple(by)) for turn, when, by in state["logged"]},
        rivals=tuple(
            Dispute(PublicTurn(turn, _entries(entries)), public.turns[public.ids.index(against)], by)
            for turn, entries, against, by in state["rivals"]
        ),
        news=tuple(Notice(*one) for one in state["news"]),
        next_game=state["next_game"],
        removed=tuple(Person(**one) for one in removed),
    )


@lru_cache(_KEPT // 4)
def read_public(log: bytes, ids: Sequence[TurnId]) -> PublicLog:
    record = unpack(log)
    turns = (grouped(record.log[turn.start : turn.stop], None) for turn in record.turns)
    return PublicLog(record.with_log(()), tuple(PublicTurn(*pair) for pair in zip(ids, turns, strict=True)))


def private_text(part: PrivatePart) -> str:
    def detail(one: Detail) -> dict[str, Any]:
        values = {
            **vars(one),
            "seen": [[shown.by, shown.card] for shown in one.seen],
            "got": [[handed.seat, handed.card] for handed in one.got],
            "mend": one.mend and list(map(_written, one.mend)),
        }
        return {name: value for name, value in values.items() if value or (name == "asker" and value == 0)}

    details = [[turn, detail(one)] for turn, one in part.details.items()]
    return compact(
        {**vars(part), "details": details, "own": [[one.after, _written(one.entries)] for one in part.own]}
    )


@lru_cache(_KEPT)
def read_private(text: str) -> PrivatePart:
    def detail(one: dict[str, Any]) -> Detail:
        was, mine = map(_entries, one.get("mend", ((), ())))
        return replace(
            Detail(**one),
            seen=tuple(Shown(*pair) for pair in one.get("seen", ())),
            got=tuple(Handed(*pair) for pair in one.get("got", ())),
            confirmed=tuple(one.get("confirmed", ())),
            mend=(was, mine) if was else None,
        )

    part = json.loads(text)
    return PrivatePart(
        part["me"],
        tuple(part["hand"]),
        {turn: detail(one) for turn, one in part["details"]},
        tuple(OwnTurn(after, _entries(entries)) for after, entries in part["own"]),
        _frozen(part["face_up"]),
        _frozen(part["sizes"]),
        part["extra"],
    )


def memo_text(memo: Memo) -> str:
    return compact({**vars(memo), "dismissed": sorted(memo.dismissed)})


def read_memo(text: str) -> Memo:
    memo = json.loads(text)
    return Memo(**{**memo, "dismissed": frozenset(memo["dismissed"])})


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _written(entries: Entries) -> list[dict[str, Any]]:
    return list(map(entry_to_json, entries))


def _entries(written: Sequence[dict[str, Any]]) -> Entries:
    """Unchecked, since a private entry may name a player or a card that the set-up has lost."""
    return tuple(_value(_KINDS[one["type"]], one, ignored=one.get("ignored", False)) for one in written)


def _value(kind: Any, written: Mapping[str, Any], **more: Any) -> Any:
    inner = {"shown": Shown, "to": Handed}
    own = (
        tuple(_value(inner[name], one) for one in written[name]) if name in inner else _frozen(written[name])
        for name in kind.__match_args__
    )
    others = {
        key: value for key, value in written.items() if key not in (*kind.__match_args__, "type", *more)
    }
    return kind(*own, **as_fields(kind, others), **more)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
