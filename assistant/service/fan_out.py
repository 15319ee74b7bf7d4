"""Stores a changed shared game. A seat's notebook moves only with the public log and with its own part."""

import sqlite3
from dataclasses import dataclass, replace

from assistant.record import MalformedRecord
from assistant.sharing.game import SharedGame
from assistant.sharing.joining import join
from assistant.store import notebooks, notes, shared
from assistant.store.notebooks import Notebook
from assistant.store.packing import pack, repack
from assistant.store.shared import Berth, Sides, StoredGame
from assistant.table.model import Person


@dataclass(frozen=True)
class Cause:
    """Who made a change, and how it shows in their notebook's history."""

    owner: str
    berth: Berth | None = None
    request: str | None = None
    step: int = 0  # An undo or a redo.
    is_step: bool = False  # Even if it changed nothing, as the page says what the last step did.


class FanOut:
    """It is worked out before the write lock is taken, which every table shares."""

    def __init__(self, stored: StoredGame, game: SharedGame, cause: Cause) -> None:
        before, actor = stored.game, cause.berth and stored.member_of(cause.berth)
        is_told = game.public != before.public
        self._log = repack(game.public.record, stored.log) if is_told else stored.log
        self._stepping = {
            member
            for member, part in game.parts.items()
            if is_told or part != before.parts.get(member) or (cause.is_step and member == actor)
        }
        if actor and cause.request and actor not in self._stepping:
            game = game.with_memo(actor, replace(game.memo(actor), idle_request=cause.request))
        self._stored, self._game, self._cause = stored, game, cause
        arriving = {person.name for person in game.roster.people if not self._has_notebook(person)}
        earlier = {stored.member_of(one): one.record for one in stored.berths.values() if one.record}
        self._sides = {
            member: sides_of(game, member, self._log, earlier.get(member), is_actor=member == actor)
            for member in self._stepping | (arriving & game.parts.keys())
        }

    def write(self, db: sqlite3.Connection) -> None:
        """`stored` must still be current."""
        stored, game = self._stored, self._game
        # Departures come last, so that the game is never without a notebook while one is on its way.
        shared.save(db, stored, game, self._log)
        for person in game.roster.people:
            if self._has_notebook(person):
                self._update(db, person, stored.berths[person.id])
            elif person.name in game.parts:
                self._admit(db, person)
        for number in stored.berths.keys() - shared.numbers(game):
            self._see_off(db, stored.berths[number])

    def _has_notebook(self, person: Person) -> bool:
        berth = self._stored.berths.get(person.id)
        return berth is not None and berth.notebook is not None

    def _update(self, db: sqlite3.Connection, person: Person, berth: Berth) -> None:
        before, game, cause, member = self._stored.game, self._game, self._cause, person.name
        is_own, is_noted = berth == cause.berth, game.memo(member) != before.memo(member)
        if is_noted:
            shared.save_memo(db, berth, game.memo(member))
        if is_own and cause.step:
            shared.take_step(db, berth, cause.step)
        elif member in self._stepping:
            kept = game.public.turns[: len(before.public.turns)]
            part = game.parts[member]
            older = replace(
                part, details={at: one for at, one in part.details.items() if at <= before.last_id}
            )
            only_adds = game.public.with_turns(kept) == before.public and older == before.parts[member]
            shared.add_step(db, berth, self._sides[member], is_own, only_adds)
        elif is_noted or _in_view(game) != _in_view(before):
            shared.touch(db, berth)

    def _admit(self, db: sqlite3.Connection, person: Person) -> None:
        """A seat's further phone starts with the pencil marks of its first."""
        stored, sides = self._stored, self._sides[person.name]
        notebook = new_notebook(db, person.owner, sides.record)
        shared.link(db, stored.id, person.id, notebook, sides, self._game.memo(person.name))
        for elder in stored.game.roster.people_at(person.name):
            if earlier := stored.berths[elder.id].notebook:
                notes.save(db, notes.load(db, earlier), notebook.id)

    def _see_off(self, db: sqlite3.Connection, berth: Berth) -> None:
        """Whoever leaves keeps their notebook. A phone that is shut out of another's seat doesn't."""
        shared.unlink(db, self._stored.id, berth)
        if berth.notebook and berth.owner != self._cause.owner:
            person, actor = self._stored.game.roster.person(berth.number), self._cause.berth
            if actor and actor.number < person.id and self._stored.member_of(actor) == person.name:
                notebooks.erase(db, berth.notebook)


def _in_view(game: SharedGame) -> object:
    return game.roster, game.rivals, game.news, game.next_game


def sides_of(
    game: SharedGame, member: str, log: bytes, earlier: bytes | None = None, is_actor: bool = True
) -> Sides:
    """`earlier` is the seat's record so far, with which only a new or changed turn has to be checked."""
    part = game.parts[member]
    try:
        joined = join(game.public, part).record
        record = repack(joined, earlier) if earlier else pack(joined)
    except MalformedRecord:
        if is_actor:
            raise
        # One seat's many notes are no reason to refuse another's turn, which would tell of them too.
        record = pack(join(game.public, replace(part, own=(), extra={})).record)
    return Sides(record, log, game.public, part)


def new_notebook(db: sqlite3.Connection, owner: str, packed: bytes) -> Notebook:
    notebook = notebooks.load(db, owner, notebooks.create_packed(db, owner, packed))
    assert notebook
    return notebook
