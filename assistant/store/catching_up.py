"""Finds the notebook of a code's game, starts one, or catches it up."""

import hashlib
import re
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from assistant.notebook.codes.codec import GAME_BYTES
from assistant.notebook.codes.comparing import beside_a_code, dropped_from, looks_like_one_game
from assistant.notebook.edits import StaleChange
from assistant.notebook.sharing.book import ANSWERS, Book, Request
from assistant.notebook.sharing.game import SharedGame
from assistant.notebook.sharing.joining import split
from assistant.notebook.sharing.lining_up import counted
from assistant.notebook.sharing.merge import Merge, Picks
from assistant.notebook.sharing.private import PrivatePart
from assistant.notebook.sharing.prompts import mends_of
from assistant.notebook.sharing.public import Entries, PublicLog
from assistant.record import Card, Seat
from assistant.record.fields import Field
from assistant.rosters import NOBODY
from assistant.sheet.notes import Notes
from assistant.store import notebooks, notes, shared, shared_changes
from assistant.store.database import Database
from assistant.store.notebooks import Notebook, UnreadableNotebook

# A key of the record, so that the game is still known after an export and an import.
GAME_KEY = "table_game"
_GAME_ID = re.compile(f"[0-9a-f]{{{2 * GAME_BYTES}}}")


@dataclass(frozen=True)
class OwnLog:
    """A notebook's side of its game."""

    book: Book
    last_id: int
    # The turns that it has shown or taken in a code, and has since deleted or corrected.
    dropped: Sequence[Entries] = ()

    def beside(self, theirs: PublicLog, dropped: Sequence[Entries], picks: Picks) -> Merge:
        return beside_a_code(self.book.log, self.dropped, theirs.numbered(self.last_id + 1), dropped, picks)


def game_of(notebook: Notebook) -> str:
    kept = notebook.record.extra.get(GAME_KEY)
    if isinstance(kept, str) and _GAME_ID.fullmatch(kept):
        return kept
    return hashlib.sha256(notebook.id.encode()).digest()[:GAME_BYTES].hex()


def own_log(db: sqlite3.Connection, notebook: Notebook) -> OwnLog:
    if not (seat := shared.seat_of(db, notebook)):
        book = Book(*split(notebook.record))
        return OwnLog(book, len(book.log.turns))
    dropped = dropped_from(seat.book.log, shared.passed(db, seat.stored.id))
    return OwnLog(seat.book, seat.stored.game.last_id, list(dropped))


def _note_passed(db: sqlite3.Connection, game_id: str, turns: Counter[Entries]) -> None:
    """Only a turn that has been in a code is passed on as deleted, so a mistap gives nothing away."""
    if turns - (passed := shared.passed(db, game_id)):
        shared.save_passed(db, game_id, passed | turns)


def invite(database: Database, owner: str, notebook_id: str) -> Notebook | None:
    """The notebook as it was before, or None if the owner has no such notebook."""
    with database.write() as db:
        if notebook := notebooks.load(db, owner, notebook_id):
            game_id = share(db, owner, notebook, game_of(notebook))
            stored = shared.load(db, game_id)
            assert stored
            _note_passed(db, game_id, counted(stored.game.public))
    return notebook


def share(db: sqlite3.Connection, owner: str, notebook: Notebook, game: str) -> str:
    """From here on, its mends stay out of its public log."""
    record = replace(notebook.record, extra={**notebook.record.extra, GAME_KEY: game})
    return shared_changes.share(db, owner, replace(notebook, record=record))


def notebook_for(db: sqlite3.Connection, owner: str, game: str, theirs: PublicLog) -> Notebook | None:
    """Of several, the last used."""
    alike = None
    for notebook_id in notebooks.ids(db, owner):
        with suppress(UnreadableNotebook):
            if notebook := notebooks.load(db, owner, notebook_id):
                if game_of(notebook) == game:
                    return notebook
                if not alike and _may_be(notebook, theirs):
                    alike = notebook if looks_like_one_game(split(notebook.record)[0], theirs) else None
    return alike


def _may_be(notebook: Notebook, theirs: PublicLog) -> bool:
    """Spares a phone the splitting of every game that it has kept."""
    own, other = ({frozenset(one.cards) for one in record.log} for record in (notebook.record, theirs.record))
    return 3 * len(own & other) >= min(len(own), len(other))


def start(
    database: Database,
    owner: str,
    game: str,
    theirs: PublicLog,
    seat: Seat,
    hand: tuple[Card, ...],
    level: str | None,
) -> str:
    """The id of a guest's notebook. A double tap, or Back and the same again, makes only one."""
    part = PrivatePart(theirs.keys[seat], hand, extra={GAME_KEY: game})
    with database.write() as db:
        known = notebook_for(db, owner, game, theirs)
        if known and (known.record.me, known.record.hand) == (seat, hand):
            return known.id
        game_id, notebook_id = shared_changes.create(db, owner, theirs, part)
        _note_passed(db, game_id, counted(theirs))
        if level:
            notes.save(db, Notes(level), notebook_id)
    return notebook_id


def catch_up(
    database: Database, owner: str, notebook: Notebook, game: str, merge: Merge, dropped: Sequence[Entries]
) -> None:
    """As one step that can be undone. Raises `StaleChange` if the notebook has changed since the merge."""
    merged = merge.merged()
    if merged.log == merge.mine and not (notebook.shared and merge.pairs):
        return
    with database.write() as db:
        now = notebooks.load(db, owner, notebook.id)
        if now is None or now.version != notebook.version:
            raise StaleChange
        game_id = share(db, owner, now, game)

    def change(table: SharedGame) -> SharedGame:
        book = table.books[member := table.roster.member(owner).name]
        if book.log != merge.mine or table.last_id >= min(merge.theirs.ids, default=table.last_id + 1):
            raise StaleChange
        book = book.taking(merged, merge.theirs, {})
        return table.editing(
            member, replace(book, part=replace(book.part, extra={**book.part.extra, GAME_KEY: game}))
        )

    shared_changes.change_game(database, NOBODY, game_id, change)
    with database.write() as db:
        _note_passed(db, game_id, counted(merge.theirs, dropped))


def tell_mends(database: Database, owner: str, notebook_id: str, game_id: str) -> None:
    """Puts all the notebook's mends into its public log, and so into its code."""

    def change(table: SharedGame) -> SharedGame:
        book = table.books[member := table.roster.member(owner).name]
        request = Request(Field({"mends": list(mends_of(book))}), table.last_id + 1, 0)
        return table.editing(member, ANSWERS["tell"](book, request)) if mends_of(book) else table

    shared_changes.change_game(database, owner, game_id, change)
    invite(database, owner, notebook_id)
