"""Opens a shared game and changes it, exactly once. Each seat's notebook follows the log and its own part."""

import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from assistant.notebook.edits import StaleChange, reseated
from assistant.notebook.sharing import edits, seats
from assistant.notebook.sharing.answers import ANSWERS
from assistant.notebook.sharing.edits import EDITS
from assistant.notebook.sharing.game import SharedGame
from assistant.notebook.sharing.joining import join, shareable, split
from assistant.notebook.sharing.private import PrivatePart
from assistant.notebook.sharing.public import PublicLog
from assistant.record import MalformedRecord, Record
from assistant.record.fields import Field
from assistant.record.setup_draft import SetupDraft
from assistant.rosters import Person
from assistant.store import notebooks, notes, shared
from assistant.store.database import Database
from assistant.store.notebooks import Notebook
from assistant.store.packing import pack, repack
from assistant.store.shared import Berth, Sides, StoredGame

_ACTIONS = (*EDITS, *ANSWERS, *seats.DOOR, *notebooks.STEPS)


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
        game = game.keeping_verdicts(before)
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
            member: _sides_of(game, member, self._log, earlier.get(member), is_actor=member == actor)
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
        notebook = _new_notebook(db, person.owner, sides.record)
        shared.link(db, stored.id, person.id, notebook, sides, self._game.memo(person.name))
        for elder in stored.game.roster.named(person.name):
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


def _sides_of(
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


def _new_notebook(db: sqlite3.Connection, owner: str, packed: bytes) -> Notebook:
    notebook = notebooks.load(db, owner, notebooks.create_packed(db, owner, packed))
    assert notebook
    return notebook


def invite(database: Database, owner: str, notebook_id: str) -> str | None:
    """The id of the notebook's shared game, or None if the owner has no such notebook."""
    with database.write() as db:
        notebook = notebooks.load(db, owner, notebook_id)
        return share(db, owner, notebook) if notebook else None


def share(db: sqlite3.Connection, owner: str, notebook: Notebook) -> str:
    """The id of the notebook's shared game, which is made if need be. `notebook` is from this transaction."""
    if notebook.shared:
        return notebook.shared
    public, part = split(notebook.record)
    game = seats.opened(shareable(public), part, owner)
    return _open(db, seats.without_old_blanks(game, game.roster.people[0].name), notebook)


def create(db: sqlite3.Connection, owner: str, public: PublicLog, part: PrivatePart) -> str:
    """The id of a notebook that is made as the only one of a shared game."""
    notebook = _new_notebook(db, owner, pack(join(public, part).record))
    _open(db, seats.opened(shareable(public), part, owner), notebook)
    return notebook.id


def create_next(
    db: sqlite3.Connection, owner: str, earlier: Notebook, record: Record, draft: SetupDraft
) -> str | None:
    """The id of the notebook that begins a table's next game, or None if that has begun already."""
    stored = shared.load(db, earlier.shared or "")
    if stored is None:
        return notebooks.create(db, owner, record)
    if stored.game.next_game and shared.load(db, stored.game.next_game):
        return None
    notebook = _new_notebook(db, owner, pack(record))
    fresh = seats.next_game(stored.game, owner, seats.opened(*split(record), owner), draft)
    game = replace(stored.game, next_game=_open(db, fresh, notebook, stored.code))
    FanOut(stored, game, Cause(owner)).write(db)
    return notebook.id


def correctable(db: sqlite3.Connection, notebook: Notebook) -> Record:
    """`notebook` is shared, and from this transaction."""
    stored = shared.load(db, notebook.shared or "")
    if not (stored and (berth := stored.berth_of(notebook.id))):
        raise StaleChange
    return edits.correctable(stored.game, stored.member_of(berth))


def correct_setup(
    database: Database, owner: str, game_id: str, before: Record, after: Record, draft: SetupDraft
) -> None:
    def corrected(game: SharedGame) -> SharedGame:
        member = game.roster.member(owner).name
        if edits.correctable(game, member) != before:
            raise StaleChange
        return edits.corrected(game, member, after, draft)

    change_game(database, owner, game_id, corrected)


def _open(db: sqlite3.Connection, game: SharedGame, notebook: Notebook, code: str | None = None) -> str:
    log, host = pack(game.public.record), game.roster.people[0]
    game_id = shared.create(db, game, log, code)
    shared.link(db, game_id, host.id, notebook, _sides_of(game, host.name, log), game.memo(host.name))
    return game_id


def change_game(
    database: Database, owner: str, game_id: str, change: Callable[[SharedGame], SharedGame]
) -> StoredGame | None:
    """The game afterwards, or None if there is none. Each notebook that it changes can undo it."""
    while True:
        with database.read() as db:
            stored = shared.load(db, game_id)
        if stored is None or (game := change(stored.game)) == stored.game:
            return stored
        person = seats.person_on(stored.game, owner)
        fan_out = FanOut(stored, game, Cause(owner, stored.berths[person.id] if person else None))
        with database.write() as db:
            if shared.is_current(db, stored):
                fan_out.write(db)
                return shared.load(db, game_id)


def carry_out(database: Database, owner: str, notebook: Notebook, change: Field) -> None:
    """Does nothing if the game has changed since the notebook was loaded. The caller then tries again."""
    action, request = change.key("action").one_of(_ACTIONS), change.key("id").text()
    with database.read() as db:
        stored = shared.load(db, notebook.shared or "")
        berth = stored and stored.berth_of(notebook.id)
        if not (stored and berth and berth.version == notebook.version):
            return
        game, member = stored.game, stored.member_of(berth)
        _check_base(db, notebook, berth, game.memo(member).idle_request, change)
        if action in notebooks.STEPS:
            sides = shared.neighbour(db, berth, notebooks.STEPS[action])
        else:
            change = reseated(change, notebook.record, notebooks.history(db, notebook))
    cause = Cause(owner, berth, request, is_step=action in EDITS and action != "add")
    if action in seats.DOOR:
        game = replace(game, roster=seats.DOOR[action](game.roster, berth.owner, change))
    elif action not in notebooks.STEPS:
        game = (EDITS | ANSWERS)[action](game, member, change, time.time())
    elif sides:
        game = game.changed_by(member, sides[0], is_undo=action == "undo").with_part(member, sides[1])
        cause = replace(cause, step=notebooks.STEPS[action])
    fan_out = FanOut(stored, game, cause)
    with database.write() as db:
        if shared.is_current(db, stored):
            fan_out.write(db)
            notebooks.note_request(db, notebook, request)


def _check_base(
    db: sqlite3.Connection, notebook: Notebook, berth: Berth, idle: str | None, change: Field
) -> None:
    """Some changes mean "the last step", which must be the one that the phone showed."""
    action = change.key("action").value
    if action not in notebooks.NEED_BASE:
        return
    base, version = change.key("base").value, notebooks.base_of(db, notebook, change)
    # A mend names its entries by their places, which later turns don't move.
    if version is None or version < (berth.shifted if action == "mend" else berth.stepped):
        raise StaleChange
    if isinstance(base, str) and action == "undo" and (base == idle or not berth.is_own_step):
        raise StaleChange
