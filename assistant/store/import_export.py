"""Moves a device's decks, notebooks and games out as a collection, and takes files in, doubling nothing."""

import json
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from assistant import jobs
from assistant.game import lobby
from assistant.game.solo import why_it_stays
from assistant.language import UserError
from assistant.notebook.exchange import read_notes, without_notes
from assistant.record import Record
from assistant.record.fields import Field
from assistant.rosters import with_a_host
from assistant.sheet.notes import Notes
from assistant.store import collection, decks, library, notebooks, notes, recovery, results, tables
from assistant.store.collection import Collection, Item, LeftOut, digest, names_in
from assistant.store.database import Database
from assistant.store.decks import KeptDeck
from assistant.store.packing import pack

# What `take_in` counts.
COUNTED = ("deck", "notebook", "game", "results", "copy", "updated", "known")


def export(database: Database, owner: str) -> tuple[bytes, list[LeftOut]]:
    """It writes nothing, so it works on a full disk."""

    def things(db: sqlite3.Connection) -> Iterator[KeptDeck | Item | LeftOut]:
        yield from decks.kept(db, owner).values()
        for _, item in _owned(db, owner):
            jobs.give_way.get()()
            yield item

    with database.read() as db:
        return collection.write(things(db), results.kept(db, owner))


def of_records(records: Iterable[Record]) -> Collection:
    pairs, now = map(without_notes, records), time.time()
    return Collection([Item(one, {notes.NOTEBOOK_SEAT: kept}, now, packed=pack(one)) for one, kept in pairs])


def take_in(database: Database, owner: str, incoming: Collection) -> tuple[Counter[str], list[str]]:
    """All or nothing. Gives what happened, and the id that each item now has here."""
    counts, keys = Counter[str](), []
    # Worked out before the write lock is taken.
    coming = {item.steps[-1] for item in incoming.items}
    with _holding(database, owner) as (db, held):
        library.begin_import(db, owner)
        counts["results"] = sum(results.add(db, owner, result) for result in incoming.results)
        counts.update(_take_decks(db, owner, incoming.decks))
        for item, outcome, mine in _compared(incoming.items, coming, held):
            if outcome == "updated":
                for key in mine:
                    library.keep_before_import(db, key)
                    _update(db, owner, key, item)
            elif outcome != "known":
                mine = [_add(db, owner, replace(item, is_copy=True) if outcome == "copy" else item)]
            counts[outcome] += len(mine)
            keys.append(mine[0])
    return +counts, keys


def recover(database: Database, owner: str, device: str, code: str) -> bool:
    """Where an import has put a game on both sides, the code's own stays, and is brought up to date."""
    with database.read() as db:
        own = {key for key, _, _ in library.last_used(db, owner)} | set(decks.kept(db, owner))
    joined = recovery.recover(database, owner, device, code)
    if joined is None or joined == owner:
        return joined is not None
    with _holding(database, joined) as (db, held):
        kept = decks.kept(db, joined)
        there = [deck for key, deck in kept.items() if key not in own]
        for key in (key for key, deck in kept.items() if key in own and deck in there):
            decks.erase(db, key)
        brought = {key: held.pop(key) for key in list(held) if key in own}
        coming = {item.steps[-1] for item in brought.values()}
        for key, (item, outcome, theirs) in zip(
            brought, _compared(brought.values(), coming, held), strict=True
        ):
            if outcome == "copy" or (theirs and item.is_shared):
                _note(db, key, replace(item, is_copy=True))
            elif theirs and any(library.origin(db, one) is not None for one in (key, *theirs)):
                for other in theirs:
                    if outcome == "updated":
                        _update(db, joined, other, item)
                    else:
                        _add_notes(db, other, item)
                (notebooks.erase if isinstance(item.content, Record) else tables.delete)(db, key)
    return True


def _compared(
    items: Iterable[Item], coming: set[str], held: Mapping[str, Item]
) -> Iterator[tuple[Item, str, list[str]]]:
    """What each item counts as, and the held ones that it equals, precedes or goes on from."""
    reached = {step: key for key, one in held.items() for step in one.steps}
    ends: dict[str, list[str]] = {}
    for key, one in held.items():
        # What is among the items as it stands stays as it is.
        if not one.is_shared and one.steps[-1] not in coming:
            ends.setdefault(one.steps[-1], []).append(key)
    # Two notebooks may be set up alike by chance, so a set-up counts together with its first entry.
    # A virtual game goes by its deal, since a rematch keeps the id.
    kin = {
        trace
        for one in held.values()
        for trace in ((one.origin, one.steps[:2][-1]) if isinstance(one.content, Record) else one.steps[:1])
    }
    for item in items:
        if item.steps[-1] in reached:
            yield item, "known", [reached[item.steps[-1]]]
        elif earlier := [key for step in reversed(item.steps) for key in ends.pop(step, ())]:
            yield item, "updated", earlier
        elif kin.intersection((item.origin, *item.steps[:2])):
            yield item, "copy", []
        else:
            yield item, "notebook" if isinstance(item.content, Record) else "game", []


def _take_decks(db: sqlite3.Connection, owner: str, incoming: Iterable[KeptDeck]) -> Iterator[str]:
    """A deck with other cards under a title that is taken gets a number."""
    held = decks.kept(db, owner).values()
    known, titles = {_cards(one) for one in held}, {one.title for one in held}
    for one in incoming:
        if _cards(one) in known:
            yield "known"
        elif one.title in titles:
            title = next(title for n in count(2) if (title := f"{one.title} ({n})") not in titles)
            decks.create(db, owner, replace(one, title=title))
            yield "copy"
        else:
            decks.create(db, owner, one)
            yield "deck"


def _cards(kept: KeptDeck) -> str:
    return json.dumps([dict(kept.deck.categories), replace(kept.deck, title="").to_keys()], sort_keys=True)


def _add(db: sqlite3.Connection, owner: str, item: Item) -> str:
    if isinstance(item.content, Record):
        key = notebooks.create_packed(db, owner, item.packed)
        if item.is_example:
            library.mark_example(db, key)
    else:
        # By a clock that is ahead, the computers would wait.
        key = tables.create(db, replace(item.content, moved=min(item.content.moved, time.time()))).id
    _add_notes(db, key, item)
    _note(db, key, item)
    return key


def _update(db: sqlite3.Connection, owner: str, key: str, item: Item) -> None:
    """In a notebook, it is a step that Undo takes back."""
    if isinstance(item.content, Record):
        notebook = notebooks.load(db, owner, key)
        assert notebook
        notebooks.save_state(db, notebook.id, notebook.position, item.packed or pack(item.content))
    else:
        saved = tables.load(db, key)
        assert saved
        levels = {**item.content.help_levels, **saved.table.help_levels}
        table = replace(item.content, help_levels=levels, earlier_moves=saved.table.earlier_moves)
        tables.save(db, saved, replace(table, moved=min(table.moved, time.time())))
    _add_notes(db, key, item)


def _add_notes(db: sqlite3.Connection, key: str, item: Item) -> None:
    for seat, theirs in item.notes.items():
        notes.save(db, _notes(db, key, seat).over(theirs), key, seat)


def _note(db: sqlite3.Connection, key: str, item: Item) -> None:
    kind = "notebook" if isinstance(item.content, Record) else "game"
    library.note_arrival(db, kind, key, item.origin, item.is_copy, item.updated)


@contextmanager
def _holding(database: Database, owner: str) -> Iterator[tuple[sqlite3.Connection, dict[str, Item]]]:
    """A write transaction, and the owner's things by id. They are read before it, unless one changes."""

    def held(db: sqlite3.Connection) -> dict[str, Item]:
        return {key: item for key, item in _owned(db, owner) if isinstance(item, Item) and item.steps}

    with database.read() as db:
        before, found = library.last_used(db, owner), held(db)
    with database.write() as db:
        yield db, found if library.last_used(db, owner) == before else held(db)


def _owned(db: sqlite3.Connection, owner: str) -> Iterator[tuple[str, Item | LeftOut]]:
    """Each notebook and game by its id, or why it stays. The last used come first, in case not all fit."""
    examples, copies = library.examples(db, owner), library.copies(db, owner)
    for key, kind, updated in library.last_used(db, owner):
        # The id itself is part of an address, so it stays here.
        origin, is_copy = library.origin(db, key) or digest(key), key in copies
        try:
            key, item = (key, _notebook(db, owner, key)) if kind == "notebook" else _game(db, owner, key)
        except (notebooks.UnreadableNotebook, tables.UnreadableTable):
            item = LeftOut("damaged")
        if isinstance(item, Item):
            item = replace(item, updated=updated, origin=origin, is_example=key in examples, is_copy=is_copy)
        yield key, item


def _notebook(db: sqlite3.Connection, owner: str, key: str) -> Item:
    notebook = notebooks.load(db, owner, key)
    assert notebook
    kept = {notes.NOTEBOOK_SEAT: _notes(db, key, notes.NOTEBOOK_SEAT)}
    return Item(notebook.record, kept, is_shared=bool(notebook.shared))


def _game(db: sqlite3.Connection, owner: str, key: str) -> tuple[str, Item | LeftOut]:
    saved = tables.load(db, key)
    assert saved
    table = saved.table
    if not table.game and table.owners == {owner} and (finished := tables.load_finished(db, key)):
        # After Play again, the lobby still has the game that ended.
        table, key = with_a_host(lobby.as_held_now(finished, table, owner)), tables.finished_key(key)
    if cause := why_it_stays(table, owner):
        return key, LeftOut(cause, names_in(table))
    kept = {seat: _notes(db, key, seat) for seat in map(table.seat_of, table.people_on(owner))}
    return key, Item(replace(table, claims=(), invitation=""), kept)


def _notes(db: sqlite3.Connection, key: str, seat: int) -> Notes:
    """Damaged notes don't keep their game from moving."""
    try:
        return read_notes(Field(vars(notes.load(db, key, seat))))
    except (ValueError, UserError):
        return Notes()
