"""Finds the notebook of a code's game, starts one, or catches it up."""

import hashlib
import re
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass, replace

from assistant.language import Message, UserError
from assistant.notebook.codes.codec import GAME_BYTES
from assistant.notebook.codes.comparing import Comparison, compare, looks_like_one_game
from assistant.notebook.edits import StaleChange
from assistant.notebook.sharing.answers import ANSWERS
from assistant.notebook.sharing.edits import dating
from assistant.notebook.sharing.game import SharedGame
from assistant.notebook.sharing.joining import split
from assistant.notebook.sharing.private import PrivatePart
from assistant.notebook.sharing.prompts import mends_of
from assistant.notebook.sharing.public import PublicLog
from assistant.notebook.sharing.seats import holder
from assistant.record import Card, Seat
from assistant.record.fields import Field
from assistant.sheet.notes import Notes
from assistant.store import notebooks, notes, shared, shared_changes
from assistant.store.database import Database
from assistant.store.notebooks import Notebook, UnreadableNotebook

# A key of the record, so that the game is still known after an export and an import.
GAME_KEY = "table_game"
_GAME_ID = re.compile(f"[0-9a-f]{{{2 * GAME_BYTES}}}")
_NO_SEAT = Message("The code's set-up has no seat for this notebook's player. Keep your own.")


@dataclass(frozen=True)
class OwnLog:
    """A notebook's side of its game."""

    public: PublicLog
    last_id: int
    is_mended: bool = False

    def beside(self, theirs: PublicLog) -> Comparison:
        return compare(self.public, theirs, self.last_id + 1)


def game_of(notebook: Notebook) -> str:
    kept = notebook.record.extra.get(GAME_KEY)
    if isinstance(kept, str) and _GAME_ID.fullmatch(kept):
        return kept
    return hashlib.sha256(notebook.id.encode()).digest()[:GAME_BYTES].hex()


def own_log(db: sqlite3.Connection, notebook: Notebook) -> OwnLog:
    stored = shared.load(db, notebook.shared) if notebook.shared else None
    if stored and (berth := stored.berth_of(notebook.id)):
        game = stored.game
        return OwnLog(game.public, game.last_id, game.joined(stored.member_of(berth)).is_mended)
    public = split(notebook.record)[0]
    return OwnLog(public, len(public.turns))


def invite(database: Database, owner: str, notebook_id: str) -> Notebook | None:
    """The notebook as it was before, or None if the owner has no such notebook."""
    with database.write() as db:
        if notebook := notebooks.load(db, owner, notebook_id):
            share(db, owner, notebook, game_of(notebook))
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
        notebook_id = shared_changes.create(db, owner, theirs, part)
        if level:
            notes.save(db, Notes(level), notebook_id)
    return notebook_id


def catch_up(
    database: Database, owner: str, notebook: Notebook, own: OwnLog, game: str, merged: PublicLog
) -> None:
    """As one step that can be undone. Raises `StaleChange` if the log is no longer `own`."""
    if merged == own.public:
        return
    with database.write() as db:
        now = notebooks.load(db, owner, notebook.id)
        if now is None or now.version != notebook.version:
            raise StaleChange
        game_id = share(db, owner, now, game)

    def change(table: SharedGame) -> SharedGame:
        if table.public != own.public:
            raise StaleChange
        seated = (key for seat, key in enumerate(table.public.keys) if holder(table, seat))
        if any(key not in merged.keys for key in seated):
            raise UserError(_NO_SEAT)
        table = table.changed_by(table.roster.member(owner).name, merged)
        # A code has no times, and where its turns stand among mine is a guess.
        for turn in sorted(set(merged.ids).difference(own.public.ids)):
            table = dating(table, turn, made=0)
        return table

    shared_changes.change_game(database, owner, game_id, change)


def tell_mends(database: Database, owner: str, game_id: str) -> None:
    """Puts all the notebook's mends into its public log, and so into its code."""

    def change(table: SharedGame) -> SharedGame:
        member = table.roster.member(owner).name
        mends = list(mends_of(table, member))
        return ANSWERS["tell"](table, member, Field({"mends": mends}), time.time()) if mends else table

    shared_changes.change_game(database, owner, game_id, change)
