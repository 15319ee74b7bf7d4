"""Writes a change to a shared game into every seat's history, and admits or sees off phones."""

import sqlite3
from dataclasses import dataclass, replace

from assistant.notebook.sharing import seats
from assistant.notebook.sharing.book import Book
from assistant.notebook.sharing.game import SharedGame
from assistant.notebook.sharing.joining import split
from assistant.notebook.sharing.private import PrivatePart
from assistant.notebook.sharing.public import PublicLog
from assistant.record import Record, Seat
from assistant.record.fields import compact
from assistant.rosters import Person
from assistant.store import notebooks, notes, shared
from assistant.store.notebooks import Notebook, StoredState
from assistant.store.packing import pack
from assistant.store.shared import Berth, StoredGame

# Of those that a merge writes at once, while it has the write lock.
_MOST_STEPS = 20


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
        for number in stored.berths.keys() - shared.owners(game):
            self._see_off(db, stored.berths[number])
        return True

    def _update(self, db: sqlite3.Connection, member: str, berth: Berth, notebook: str) -> None:
        before, game, state = self._stored.game, self._game, self._states[member]
        old, book, is_own = before.books[member], game.books[member], berth == self._cause.berth
        cause = self._cause if is_own else Cause("")
        at, version = berth.position if cause.position is None else cause.position, berth.version
        is_behind = at < berth.position
        # The table's turns have come in, on top of what the phone showed.
        is_merged = not book.seen and (is_behind or book.log != (cause.log or old.log))
        is_step = (book.log, book.part) != (old.log, old.part) or is_behind or cause.is_step
        if is_merged and berth.forked is not None:
            at = self._rewrite(db, notebook, berth.forked, book)
            version += at - berth.forked
            is_step = book.log != before.public
        elif is_merged:
            at = berth.position
        if cause.step and not is_merged:
            notebooks.move(db, notebook, at + cause.step, last=at if is_behind else None)
        elif is_step:
            notebooks.save_state(db, notebook, at, state, is_own)
        elif (old.memo, old.seen, _in_view(before)) != (book.memo, book.seen, _in_view(game)):
            db.execute("UPDATE notebooks SET version = version + 1 WHERE id = ?", (notebook,))
        if is_own or old.memo is not book.memo or old.seen or book.seen:
            stepped = version + 1 if is_own and (is_step or cause.step) else berth.stepped
            forked = min(at + min(cause.step, 0), at if berth.forked is None else berth.forked)
            self._save_berth(db, berth.number, notebook, book, stepped, forked)

    def _rewrite(self, db: sqlite3.Connection, notebook: str, forked: int, book: Book) -> int:
        """Replaces a seat's own steps with the table's and then its new turns, short of the very last.

        So an undo takes back one turn, and not a whole spell offline. Gives the position that it reaches.
        """
        table, then = self._stored.game.public, notebooks.state_at(db, notebook, forked)
        theirs = _leading_up(shared.read_sides(then)[0], table) if then else []
        steps = [*theirs, table, *_leading_up(table, book.log)]
        private = shared.private_text(book.part)
        for at, log in enumerate(steps, forked):
            state = StoredState(pack(log.record), log.ids_text, private)
            notebooks.save_state(db, notebook, at, state, is_own=at > forked + len(theirs))
        return forked + len(steps)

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
            notebook = new_notebook(db, person.owner, self._game.books[person.name].joined.record)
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
            row = (berth.notebook, stored.id, berth.owner, member, None if is_shut_out else book.saw)
            db.execute(
                "REPLACE INTO shared_gone SELECT ?1, id, ?3, ?4, ?5 FROM shared_games WHERE id = ?2",
                row,
            )
            db.execute("UPDATE notebooks SET version = version + 1 WHERE id = ?", (berth.notebook,))
            if is_shut_out:
                notebooks.erase(db, berth.notebook)
        db.execute("DELETE FROM shared_phones WHERE game = ? AND number = ?", (stored.id, berth.number))


def _leading_up(earlier: PublicLog, later: PublicLog) -> list[PublicLog]:
    """The logs between the two: first with any corrections, and then with the new turns one at a time."""
    known = set(earlier.ids)
    old = max((count for count, turn in enumerate(later.ids, 1) if turn in known), default=0)
    logs = (later.with_turns(later.turns[:count]) for count in range(old, len(later.turns))[-_MOST_STEPS:])
    return [log for log in logs if log != earlier]


def _in_view(game: SharedGame) -> object:
    return game.roster, game.news, game.next_game


def new_notebook(db: sqlite3.Connection, owner: str, record: Record) -> Notebook:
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
    had = log.with_turns(turn for turn in log.turns if turn.id <= row["turns"])
    return KeptNotebook(notebook, row["member"], had, states[0])
