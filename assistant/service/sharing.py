"""Changes a shared game exactly once, and brings each seat's notebook up to date with it."""

import sqlite3
import time
from collections.abc import Callable
from dataclasses import replace

from assistant.notebook.edits import StaleChange
from assistant.notebook.reseating import reseated
from assistant.record import Record
from assistant.record.fields import Field
from assistant.record.setup_draft import SetupDraft
from assistant.service.fan_out import Cause, FanOut, new_notebook, sides_of
from assistant.sharing import seats, setup
from assistant.sharing.answers import ANSWERS
from assistant.sharing.edits import EDITS
from assistant.sharing.game import SharedGame
from assistant.sharing.joining import join
from assistant.sharing.private import PrivatePart
from assistant.sharing.public import PublicLog
from assistant.sharing.splitting import shareable, split
from assistant.store import notebooks, shared
from assistant.store.database import Database
from assistant.store.notebooks import Notebook
from assistant.store.packing import pack
from assistant.store.shared import Berth, StoredGame

_STEPS = {"undo": -1, "redo": 1}
_ACTIONS = (*EDITS, *ANSWERS, *seats.DOOR, *_STEPS)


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
    notebook = new_notebook(db, owner, pack(join(public, part).record))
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
    notebook = new_notebook(db, owner, pack(record))
    fresh = seats.next_game(stored.game, owner, seats.opened(*split(record), owner), draft)
    game = replace(stored.game, next_game=_open(db, fresh, notebook, stored.code))
    FanOut(stored, game, Cause(owner)).write(db)
    return notebook.id


def correctable(db: sqlite3.Connection, notebook: Notebook) -> Record:
    """`notebook` is shared, and from this transaction."""
    stored = shared.load(db, notebook.shared or "")
    if not (stored and (berth := stored.berth_of(notebook.id))):
        raise StaleChange
    return setup.correctable(stored.game, stored.member_of(berth))


def correct_setup(
    database: Database, owner: str, game_id: str, before: Record, after: Record, draft: SetupDraft
) -> None:
    def corrected(game: SharedGame) -> SharedGame:
        member = game.roster.member(owner).name
        if setup.correctable(game, member) != before:
            raise StaleChange
        return setup.corrected(game, member, after, draft)

    change_game(database, owner, game_id, corrected)


def _open(db: sqlite3.Connection, game: SharedGame, notebook: Notebook, code: str | None = None) -> str:
    log, host = pack(game.public.record), game.roster.people[0]
    game_id = shared.create(db, game, log, code)
    shared.link(db, game_id, host.id, notebook, sides_of(game, host.name, log), game.memo(host.name))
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
        if action in _STEPS:
            sides = shared.neighbour(db, berth, _STEPS[action])
        else:
            change = reseated(change, notebook.record, notebooks.history(db, notebook))
    cause = Cause(owner, berth, request, is_step=action in EDITS and action != "add")
    if action in seats.DOOR:
        game = replace(game, roster=seats.DOOR[action](game.roster, berth.owner, change))
    elif action not in _STEPS:
        game = (EDITS | ANSWERS)[action](game, member, change, time.time())
    elif sides:
        game = game.changed_by(member, sides[0], is_undo=action == "undo").with_part(member, sides[1])
        cause = replace(cause, step=_STEPS[action])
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
    if action not in ("undo", "redo", "asker", "amend", "mend"):
        return
    base = change.key("base")
    has_waited = isinstance(base.value, str)
    version = notebooks.version_after(db, notebook, base.value) if has_waited else base.count()
    # A mend names its entries by their places, which later turns don't move.
    if version is None or version < (berth.shifted if action == "mend" else berth.stepped):
        raise StaleChange
    if has_waited and action == "undo" and (base.value == idle or not berth.is_own_step):
        raise StaleChange
