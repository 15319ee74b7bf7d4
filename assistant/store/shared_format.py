"""A shared game as the JSON text that is stored, and back."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Final, TypeVar

from assistant import rosters
from assistant.notebook.sharing.game import Dispute, Logged, Memo, Notice, SharedGame
from assistant.notebook.sharing.private import Detail, PrivatePart
from assistant.notebook.sharing.public import Entries, PublicLog, PublicTurn, TurnId, grouped
from assistant.record.fields import Field, compact
from assistant.rosters import Claim, Person, Roster
from assistant.store.packing import unpack

FORMAT: Final = "casefile-shared/1"
_KEPT: Final = 512
_Member = TypeVar("_Member", Person, Claim)


def state_text(game: SharedGame) -> str:
    roster = game.roster
    return compact(
        {
            "format": FORMAT,
            "ids": game.public.ids,
            "last_id": game.last_id,
            "logged": [[turn, one.when, one.by] for turn, one in game.logged.items()],
            "rivals": [[one.turn.id, one.turn.entries, one.against.id, one.by] for one in game.rivals],
            "news": [[one.number, one.by, one.texts] for one in game.news],
            "next_game": game.next_game,
            "people": [{**vars(one), "owner": None, "suspect": one.name} for one in roster.people],
            "claims": [{**vars(one), "owner": None} for one in roster.claims],
            "removed": [{**vars(one), "owner": None, "suspect": one.name} for one in game.removed],
            "last_number": roster.last_id,
            "invitation": roster.invitation,
        }
    )


def read_state(log: bytes, text: str, owners: Mapping[int, str]) -> SharedGame:
    """With no private parts. A person whose notebook has been erased is no longer there."""
    state = Field(json.loads(text))

    def members(key: str, kind: type[_Member], **given: str) -> tuple[_Member, ...]:
        found = state.key(key, []).items()
        return tuple(one.read(kind, owner=owners.get(one.value["id"], ""), **given) for one in found)

    state.key("format").one_of([FORMAT])
    public = read_public(log, tuple(state.value["ids"]))
    people, claims = members("people", Person, suspect=""), members("claims", Claim)
    roster = state.read(Roster, people=people, claims=claims, last_id=state.value["last_number"])
    rivals = state.key("rivals").read(list[tuple[TurnId, Entries, TurnId, str]])
    return SharedGame(
        public,
        rosters.with_a_host(roster.without_people(lambda person: not person.is_present)),
        {},
        last_id=state.value["last_id"],
        # These two are long, and are read for every turn.
        logged={turn: Logged(when, tuple(by)) for turn, when, by in state.value["logged"]},
        news=tuple(Notice(*one) for one in state.value["news"]),
        rivals=tuple(
            Dispute(PublicTurn(turn, entries), public.turns[public.ids.index(against)], by)
            for turn, entries, against, by in rivals
        ),
        next_game=state.value["next_game"],
        removed=members("removed", Person, suspect=""),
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
        }
        return {name: value for name, value in values.items() if value or (name == "asker" and value == 0)}

    details = [[turn, detail(one)] for turn, one in part.details.items()]
    return compact({**vars(part), "details": details, "own": [[one.after, one.entries] for one in part.own]})


@lru_cache(_KEPT)
def read_private(text: str) -> PrivatePart:
    """Entries are unchecked, since they may name a player or a card that the set-up has lost."""
    return Field(json.loads(text)).read(PrivatePart)


def read_memo(text: str) -> Memo:
    return Field(json.loads(text)).read(Memo)
