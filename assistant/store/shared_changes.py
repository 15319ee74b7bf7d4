"""Opens a shared game and changes it. A phone that is behind changes the log that it had seen."""

import sqlite3
import time
from collections.abc import Callable
from dataclasses import replace

from assistant.notebook.edits import ACTIONS, StaleChange, reseated, when_made
from assistant.notebook.sharing import seats
from assistant.notebook.sharing.book import ANSWERS, Book, Request, changed
from assistant.notebook.sharing.game import SharedGame
from assistant.notebook.sharing.joining import join, joined_whole, shareable, split
from assistant.notebook.sharing.lining_up import counted
from assistant.notebook.sharing.private import PrivatePart
from assistant.notebook.sharing.public import PublicLog
from assistant.record import Record
from assistant.record.fields import Field, compact
from assistant.record.setup_draft import SetupDraft
from assistant.store import notebooks, shared
from assistant.store.changes import Write, commit
from assistant.store.database import Database
from assistant.store.fan_out import Cause, FanOut, new_notebook
from assistant.store.notebooks import Notebook, StoredState
from assistant.store.packing import pack
from assistant.store.shared import Berth, StoredGame

_ACTIONS = (*ACTIONS, *ANSWERS, *seats.DOOR, *notebooks.STEPS)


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


def create(db: sqlite3.Connection, owner: str, public: PublicLog, part: PrivatePart) -> tuple[str, str]:
    """The ids of a shared game and of its only notebook."""
    notebook = new_notebook(db, owner, join(public, part).record)
    return _open(db, seats.opened(shareable(public), part, owner), notebook), notebook.id


def create_next(
    db: sqlite3.Connection, owner: str, earlier: Notebook, record: Record, draft: SetupDraft
) -> str | None:
    """The id of the notebook that begins a table's next game, or None if that has begun already."""
    stored = shared.load(db, earlier.shared or "")
    if stored and stored.game.next_game and shared.load(db, stored.game.next_game):
        return None
    notebook = new_notebook(db, owner, record)
    if stored and any(person.owner != owner for person in stored.game.roster.people):
        fresh = seats.next_game(stored.game, owner, seats.opened(*split(record), owner), draft)
        game = replace(stored.game, next_game=_open(db, fresh, notebook, stored.code))
        FanOut(stored, game, Cause(owner)).write(db)
    return notebook.id


def _open(db: sqlite3.Connection, game: SharedGame, notebook: Notebook, code: str | None = None) -> str:
    log, host = pack(game.public.record), game.roster.people[0]
    game_id, book = shared.create(db, game, log, code), game.books[host.name]
    notebooks.start_afresh(
        db, notebook, StoredState(log, game.public.ids_text, shared.private_text(book.part))
    )
    query = "UPDATE shared_phones SET notebook = ?, memo = ?, stepped = ? WHERE game = ? AND number = ?"
    db.execute(query, (notebook.id, compact(book.memo), notebook.version + 1, game_id, host.id))
    return game_id


def correct_setup(
    database: Database, owner: str, game_id: str, before: Record, after: Record, draft: SetupDraft
) -> None:
    def corrected(game: SharedGame) -> SharedGame:
        member = game.roster.member(owner).name
        if seats.correctable(game.books[member]) != before:
            raise StaleChange
        return seats.corrected(game, member, after, draft)

    change_game(database, owner, game_id, corrected)


def change_game(
    database: Database, owner: str, game_id: str, change: Callable[[SharedGame], SharedGame]
) -> StoredGame | None:
    """The game afterwards, or None if there is none. Each notebook that it changes can undo it.

    With `NOBODY` as the owner, it is no phone's own step.
    """

    def plan(db: sqlite3.Connection) -> Write | None:
        stored = shared.load(db, game_id)
        if stored is None or (game := change(stored.game)) == stored.game:
            return None
        person = seats.person_on(stored.game, owner)
        return FanOut(stored, game, Cause(owner, stored.berths[person.id] if person else None)).write

    commit(database, plan)
    with database.read() as db:
        return shared.load(db, game_id)


def planned(db: sqlite3.Connection, notebook: Notebook, change: Field, is_done: bool) -> Write | None:
    """While the phone has `more` changes waiting, its seat keeps a log of its own."""
    if not (seat := shared.seat_of(db, notebook)):
        raise StaleChange
    stored, berth, member = seat.stored, seat.berth, seat.person.name
    game, is_last = stored.game, change.key("more", False).value is not True
    if is_done:
        game = game.sending(member) if is_last else game
        return None if game is stored.game else FanOut(stored, game, Cause(berth.owner, berth)).write
    if change.key("action").value == "settle":
        # It waited on a phone through the upgrade that gave each dispute to one seat.
        raise StaleChange
    action, request = change.key("action").one_of(_ACTIONS), change.key("id").text()
    book, step, now = seat.book, notebooks.STEPS.get(action, 0), time.time()
    at, log = _as_shown(db, notebook, berth, book, change)
    book = shown = replace(book, log=log, seen=book.seen or log)
    if action in seats.DOOR:
        game = replace(game, roster=seats.DOOR[action](game.roster, berth.owner, change))
    elif not step:
        change = reseated(change, notebook.record, notebooks.history(db, notebook))
        book = changed(book, Request(change, game.last_id + 1, now))
    elif state := notebooks.state_at(db, notebook.id, at + step):
        log, part = shared.read_sides(state)
        book = replace(book, log=log, part=part)
    else:
        step = 0
    if book.part.own != shown.part.own and not step:
        # Raises if the notes have become too many or too large.
        pack(joined_whole(book.log, book.part).record)
    game = game.with_book(member, book)
    if is_last and member in game.books:
        made = {book.memo.turns.get(request, 0): when_made(change, now)} if action == "add" else {}
        game = game.sending(member, action, made)
        mine = game.books[member]
        if action == "add" and mine.memo.turns.get(request) != book.memo.turns.get(request):
            game = game.with_book(member, replace(mine, memo=replace(mine.memo, twin=request)))
    is_step = action in ACTIONS and action != "add"
    fan_out = FanOut(stored, game, Cause(berth.owner, berth, at, book.log, step, is_step))

    # To take back what came from a code deletes nothing, so the next code must not say that it does.
    is_untaken = step < 0 and not notebooks.is_own_step(db, notebook, at)

    def write(db: sqlite3.Connection) -> bool:
        if not fan_out.write(db):
            return False
        notebooks.note_request(db, notebook, request)
        if is_untaken and (passed := shared.passed(db, stored.id)):
            shared.save_passed(db, stored.id, passed - (counted(shown.log) - counted(book.log)))
        return True

    return write


def _as_shown(
    db: sqlite3.Connection, notebook: Notebook, berth: Berth, book: Book, change: Field
) -> tuple[int, PublicLog]:
    """The position and the log that the phone showed, if only the table has added steps since.

    Some changes mean "the last step", so for them nothing else will do.
    """
    action, base = change.key("action").value, change.key("base", None).value
    needs_it, table = action in notebooks.NEED_BASE, book.log.setup
    version = notebooks.base_of(db, notebook, change) if needs_it or base is not None else None
    if (
        version is not None
        and version >= berth.stepped
        and (row := notebooks.state_then(db, notebook, version))
    ):
        at, is_own, state = row
        log = book.log if at == berth.position else shared.read_sides(state)[0]
        # An undo that waited takes back what the phone did itself, or what it showed before it fell behind.
        is_blind = (
            action == "undo"
            and isinstance(base, str)
            and not (book.seen or (is_own and version == berth.stepped))
        )
        is_alike = (log.keys, log.setup.deck, log.setup.rules) == (book.log.keys, table.deck, table.rules)
        if not is_blind and (at == berth.position or (is_alike and not book.seen and action != "redo")):
            return at, log
    if needs_it:
        raise StaleChange
    return berth.position, book.log
