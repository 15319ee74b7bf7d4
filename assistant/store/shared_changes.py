"""Opens a shared game and changes it. A phone that is behind changes the log that it had seen."""

import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from assistant.notebook.edits import ACTIONS, StaleChange, reseated, when_made
from assistant.notebook.sharing import seats
from assistant.notebook.sharing.book import ANSWERS, Book, Request, changed
from assistant.notebook.sharing.game import SharedGame
from assistant.notebook.sharing.joining import join, joined_whole, shareable, split
from assistant.notebook.sharing.private import PrivatePart
from assistant.notebook.sharing.public import PublicLog
from assistant.record import Record, Seat
from assistant.record.fields import Field, compact
from assistant.record.setup_draft import SetupDraft
from assistant.rosters import Person
from assistant.store import notebooks, notes, shared
from assistant.store.changes import Write, commit
from assistant.store.database import Database
from assistant.store.notebooks import Notebook, StoredState
from assistant.store.packing import pack
from assistant.store.shared import Berth, StoredGame

_ACTIONS = (*ACTIONS, *ANSWERS, *seats.DOOR, *notebooks.STEPS)


@dataclass(frozen=True)
class Cause:
    """Who made a change, and how it shows in their notebook's history."""

    owner: str
    berth: Berth | None = None
    position: int | None = None  # Of the state that the phone showed, if the table has added others since.
    log: PublicLog | None = None  # What the change made of that, before the table's turns came in.
    step: int = 0  # An undo or a redo.
    is_step: bool = False  # Even if it changed nothing, as the page says what the last step did.


@dataclass(frozen=True)
class KeptNotebook:
    """One that has left the table, and comes back with its phone."""

    notebook: Notebook
    member: str
    had: PublicLog  # The table's log as it last had it, as far as its history tells.
    state: StoredState

    def book_for(self, game: SharedGame, seat: Seat) -> Book | None:
        if game.seat_of(self.member) != seat:
            return None
        if self.state.private:
            return Book(*shared.read_sides(self.state), seen=self.had)
        log, part = split(self.notebook.record)
        return seats.returning(game, log, replace(part, me=game.public.keys[seat]), self.had)


class FanOut:
    """All that a change writes, with the packing done before the write lock is taken."""

    def __init__(self, stored: StoredGame, game: SharedGame, cause: Cause) -> None:
        before = stored.game
        self._stored, self._game, self._cause = stored, game.keeping_verdicts(before), cause
        self._packed = {id(before.public): stored.log}
        self._texts: dict[int, str | None] = {}
        for berth in (one for one in stored.berths.values() if one.notebook):
            old = before.books[stored.member_of(berth)]
            self._packed[id(old.log)], self._texts[id(old.part)] = berth.state.record, berth.state.private
        self._states = {name: self._state(book.log, book.part) for name, book in self._game.books.items()}
        self._news = [
            (one.kind, one.about, one.by, pack(one.before), one.after and pack(one.after))
            for one in game.news
        ]
        self._log = self._pack(game.public)

    def _pack(self, log: PublicLog) -> bytes:
        if id(log) not in self._packed:
            self._packed[id(log)] = pack(log.record, self._stored.game.public.record)
        return self._packed[id(log)]

    def _state(self, log: PublicLog, part: PrivatePart) -> StoredState:
        return StoredState(
            self._pack(log), log.ids_text, self._texts.get(id(part)) or shared.private_text(part)
        )

    def write(self, db: sqlite3.Connection) -> bool:
        stored, game = self._stored, self._game
        if not shared.is_current(db, stored):
            return False
        # Departures come last, so that the game is never without a notebook while one is on its way.
        shared.save(db, stored, game, self._log)
        for notice in self._news:
            shared.tell(db, stored.id, notice)
        for person in game.roster.people:
            if (berth := stored.berths.get(person.id)) and berth.notebook:
                self._update(db, person.name, berth, berth.notebook)
            elif person.name in game.books:
                self._admit(db, person)
        for number in stored.berths.keys() - shared.numbers(game):
            self._see_off(db, stored.berths[number])
        return True

    def _update(self, db: sqlite3.Connection, member: str, berth: Berth, notebook: str) -> None:
        before, game, state = self._stored.game, self._game, self._states[member]
        old, book, is_own = before.books[member], game.books[member], berth == self._cause.berth
        cause = self._cause if is_own else Cause("")
        at, version = berth.position if cause.position is None else cause.position, berth.version
        # The table's turns have come in, so the history takes its steps first, and then mine as one.
        is_merged = not book.seen and (at < berth.position or book.log != (cause.log or old.log))
        if is_merged and berth.forked is not None:
            table = self._state(before.public, book.part)
            notebooks.save_state(db, notebook, berth.forked, table, is_own=False)
            at, version, is_step = berth.forked + 1, version + 1, state != table
        else:
            at = berth.position if is_merged else at
            is_step = (book.log, book.part) != (old.log, old.part) or at < berth.position or cause.is_step
        if cause.step and not is_merged:
            notebooks.move(db, notebook, at + cause.step, last=at if at < berth.position else None)
        elif is_step:
            notebooks.save_state(db, notebook, at, state, is_own)
        elif (old.memo, old.seen, _in_view(before)) != (book.memo, book.seen, _in_view(game)):
            db.execute("UPDATE notebooks SET version = version + 1 WHERE id = ?", (notebook,))
        if is_own or old.memo is not book.memo or old.seen or book.seen:
            stepped = version + 1 if is_own and (is_step or cause.step) else berth.stepped
            forked = min(at + min(cause.step, 0), at if berth.forked is None else berth.forked)
            self._save_berth(db, berth.number, notebook, book, stepped, forked)

    def _save_berth(
        self, db: sqlite3.Connection, number: int, notebook: str, book: Book, stepped: int, forked: int
    ) -> None:
        apart = (self._pack(book.seen), book.seen.ids_text, forked) if book.seen else (None, None, 0)
        db.execute(
            """UPDATE shared_phones SET notebook = ?, memo = ?, stepped = ?, seen = ?, seen_ids = ?,
            forked = ? WHERE game = ? AND number = ?""",
            (notebook, compact(book.memo), stepped, *apart, self._stored.id, number),
        )

    def _admit(self, db: sqlite3.Connection, person: Person) -> None:
        """Its history starts afresh. A seat's further phone starts with the pencil marks of its first."""
        stored, state = self._stored, self._states[person.name]
        kept = kept_notebook(db, stored.id, person.owner)
        if kept and kept.member == person.name and person.name not in stored.game.books:
            notebook = kept.notebook
        else:
            notebook = _new_notebook(db, person.owner, self._game.books[person.name].joined.record)
        db.execute("DELETE FROM shared_gone WHERE notebook = ?", (notebook.id,))
        notebooks.start_afresh(db, notebook, state)
        book, position = self._game.books[person.name], notebook.position + 1
        self._save_berth(db, person.id, notebook.id, book, notebook.version + 1, position)
        for elder in stored.game.roster.named(person.name):
            if earlier := stored.berths[elder.id].notebook:
                notes.save(db, notes.load(db, earlier), notebook.id)

    def _see_off(self, db: sqlite3.Connection, berth: Berth) -> None:
        """Whoever leaves keeps their notebook. A phone that is shut out of another's seat doesn't."""
        stored, actor = self._stored, self._cause.berth
        if berth.notebook:
            book = stored.game.books[member := stored.member_of(berth)]
            is_shut_out = berth.owner != self._cause.owner and (
                actor and actor.number < berth.number and stored.member_of(actor) == member
            )
            turns = None if is_shut_out else sum(turn in (book.seen or book.log).ids for turn in book.log.ids)
            row = (berth.notebook, stored.id, berth.owner, member, turns)
            db.execute(
                "REPLACE INTO shared_gone SELECT ?1, id, ?3, ?4, ?5 FROM shared_games WHERE id = ?2",
                row,
            )
            db.execute("UPDATE notebooks SET version = version + 1 WHERE id = ?", (berth.notebook,))
            if is_shut_out:
                notebooks.erase(db, berth.notebook)
        db.execute("DELETE FROM shared_phones WHERE game = ? AND number = ?", (stored.id, berth.number))


def _in_view(game: SharedGame) -> object:
    return game.roster, game.news, game.next_game


def _new_notebook(db: sqlite3.Connection, owner: str, record: Record) -> Notebook:
    notebook = notebooks.load(db, owner, notebooks.create(db, owner, record))
    assert notebook
    return notebook


def kept_notebook(db: sqlite3.Connection, game_id: str, owner: str) -> KeptNotebook | None:
    """The last that the owner took away from this table, unless it has gone on to another."""
    row = db.execute(
        """SELECT notebook, member, turns FROM shared_gone g JOIN notebooks n ON n.id = g.notebook
        WHERE game = ? AND n.owner = ? AND id NOT IN (SELECT notebook FROM shared_phones WHERE notebook = id)
        ORDER BY updated DESC""",
        (game_id, owner),
    ).fetchone()
    if not (row and (notebook := notebooks.load(db, owner, row["notebook"]))):
        return None
    query = """SELECT record, ids, private FROM notebook_states WHERE notebook = ?1 AND position <= ?2
        AND (private IS NOT NULL OR position = ?2) ORDER BY position DESC LIMIT 2"""
    states = [StoredState(*one) for one in db.execute(query, (notebook.id, notebook.position))]
    log = next((shared.read_sides(one)[0] for one in states if one.private), PublicLog(notebook.record))
    return KeptNotebook(notebook, row["member"], log.with_turns(log.turns[: row["turns"]]), states[0])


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
    notebook = _new_notebook(db, owner, join(public, part).record)
    return _open(db, seats.opened(shareable(public), part, owner), notebook), notebook.id


def create_next(
    db: sqlite3.Connection, owner: str, earlier: Notebook, record: Record, draft: SetupDraft
) -> str | None:
    """The id of the notebook that begins a table's next game, or None if that has begun already."""
    stored = shared.load(db, earlier.shared or "")
    if stored and stored.game.next_game and shared.load(db, stored.game.next_game):
        return None
    notebook = _new_notebook(db, owner, record)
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


def _seated(db: sqlite3.Connection, notebook: Notebook) -> tuple[StoredGame, Berth, str]:
    """`notebook` is shared, and from this transaction."""
    stored = shared.load(db, notebook.shared or "")
    if not (stored and (berth := stored.berth_of(notebook.id))):
        raise StaleChange
    return stored, berth, stored.member_of(berth)


def correctable(db: sqlite3.Connection, notebook: Notebook) -> Record:
    stored, _, member = _seated(db, notebook)
    return seats.correctable(stored.game.books[member])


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
    """The game afterwards, or None if there is none. Each notebook that it changes can undo it."""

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
    stored, berth, member = _seated(db, notebook)
    game, is_last = stored.game, change.key("more", False).value is not True
    if is_done:
        game = game.sending(member) if is_last else game
        return None if game is stored.game else FanOut(stored, game, Cause(berth.owner, berth)).write
    if change.key("action").value == "settle":
        # It waited on a phone through the upgrade that gave each dispute to one seat.
        raise StaleChange
    action, request = change.key("action").one_of(_ACTIONS), change.key("id").text()
    book, step, now = game.books[member], notebooks.STEPS.get(action, 0), time.time()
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

    def write(db: sqlite3.Connection) -> bool:
        if is_written := fan_out.write(db):
            notebooks.note_request(db, notebook, request)
        return is_written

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
