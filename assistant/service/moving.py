"""Moves a device's decks, notebooks and solo games out as a collection, and takes one in."""

import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from itertools import chain

from assistant import jobs
from assistant.language import UserError
from assistant.notebook.exchange import without_notes
from assistant.record import Record
from assistant.record.fields import Field
from assistant.service import collection
from assistant.service.collection import Collection, Item
from assistant.service.lineage import History, Version, digest, grew_from, joined
from assistant.sheet.notes import Notes
from assistant.store import arrivals, decks, library, notebooks, notes, results, tables
from assistant.store.database import Database
from assistant.store.decks import KeptDeck
from assistant.table.model import Table

# What `take_in` counts, beside the new things of each kind and the causes of being left out.
COUNTED = (*collection.KINDS, "updated", "forked", "known", "results", *collection.CAUSES)

# Of each stored thing, by its id.
_Histories = dict[arrivals.Kind, dict[str, History]]


def export(database: Database, owner: str) -> bytes:
    """It writes nothing, so it works on a full disk."""

    def items(db: sqlite3.Connection) -> Iterator[Item | str]:
        for _, item in _owned(db, owner):
            jobs.give_way.get()()
            yield item

    with database.read() as db:
        return collection.write(items(db), results.kept(db, owner))


def take_records(database: Database, owner: str, records: Iterable[Record]) -> list[str]:
    """The ids of the notebooks that single records become. All or nothing."""
    ids = []
    with database.write() as db:
        for record, kept in map(without_notes, records):
            ids.append(notebooks.create(db, owner, record))
            notes.save(db, kept, ids[-1])
    return ids


def take_in(database: Database, owner: str, incoming: Collection) -> Counter[str]:
    """All or nothing. A thing takes the place only of a version that it grew from."""
    with database.read() as db:
        before, held = arrivals.snapshot(db, owner), _histories(db, owner)
    counts = Counter(incoming.left_out)
    with database.write() as db:
        if arrivals.snapshot(db, owner) != before:
            held = _histories(db, owner)
        counts["results"] = sum(results.add(db, owner, result) for result in incoming.results)
        for kind in collection.KINDS:
            items = [item for item in incoming.items if item.kind == kind]
            counts.update(_merge(db, owner, items, held[kind]))
    return +counts


def _merge(db: sqlite3.Connection, owner: str, items: list[Item], held: dict[str, History]) -> Iterator[str]:
    """Stores what is new, and gives what each item counts as."""
    here = {history[-1].content for history in held.values()}
    # What is in the file as it stands here stays, and nothing is replaced twice.
    coming = {item.history[-1].content for item in items}
    replaceable = {key for key, history in held.items() if history[-1].content not in coming}
    by_trace: dict[str, dict[str, History]] = {}
    for key, history in held.items():
        for trace in _traces(history):
            by_trace.setdefault(trace, {})[key] = history
    for item in items:
        if item.history[-1].content in here:
            yield "known"
            continue
        kin = dict(chain.from_iterable(by_trace.get(trace, {}).items() for trace in _traces(item.history)))
        if any(grew_from(history, item.history) for history in kin.values()):
            yield "known"
        elif older := [key for key in kin if key in replaceable and grew_from(item.history, kin[key])]:
            replaceable.remove(older[0])
            _store(db, owner, replace(item, history=joined(kin[older[0]], item.history)), older[0])
            yield "updated"
        else:
            _store(db, owner, item, None)
            yield from (item.kind, "forked") if kin else (item.kind,)


def _traces(history: History) -> list[str]:
    return [trace for version in history for trace in (version.copy, version.content)]


def _store(db: sqlite3.Connection, owner: str, item: Item, key: str | None) -> None:
    """As something new, or in the place of `key`. A notebook can then undo it."""
    content = item.content
    if isinstance(content, KeptDeck):
        if key:
            decks.update(db, owner, key, content)
        key = key or decks.create(db, owner, content)
    elif isinstance(content, Record):
        # A shared notebook has the table's log, which no file takes the place of.
        if key and (notebook := notebooks.load(db, owner, key)) and not notebook.shared:
            notebooks.save_packed(db, notebook, item.packed)
        else:
            key = notebooks.create_packed(db, owner, item.packed)
            if item.is_example:
                library.mark_example(db, key)
        notes.save(db, item.notes, key)
    else:
        # By a clock that is ahead, the computers would wait.
        table = replace(content, moved=min(content.moved, time.time()))
        table = table.with_help(table.people, item.notes.help) if item.notes.help else table
        if key and (saved := tables.load(db, key)):
            tables.save(db, saved, table)
        else:
            key = tables.create(db, table).id
        notes.save(db, replace(item.notes, help=None), key, _own_seat(table))
    arrivals.note(db, item.kind, key, list(map(asdict, item.history)), item.history[-1].updated)


def _histories(db: sqlite3.Connection, owner: str) -> _Histories:
    held: _Histories = {kind: {} for kind in collection.KINDS}
    for key, item in _owned(db, owner):
        if isinstance(item, Item):
            held[item.kind][key] = item.history
    return held


def _owned(db: sqlite3.Connection, owner: str) -> Iterator[tuple[str, Item | str]]:
    """Each thing by its id, or why it can't move. The last used come first, in case not all fit."""
    for key, deck in decks.kept(db, owner).items():
        yield key, _with_history(db, key, Item(deck), 0)
    examples = library.examples(db, owner)
    for key, kind, updated in arrivals.last_used(db, owner):
        try:
            item = _notebook(db, owner, key, key in examples) if kind == "notebook" else _game(db, key)
        except (notebooks.UnreadableNotebook, tables.UnreadableTable):
            yield key, "damaged"
        else:
            yield key, _with_history(db, key, item, updated) if item else "with_others"


def _notebook(db: sqlite3.Connection, owner: str, key: str, is_example: bool) -> Item:
    notebook = notebooks.load(db, owner, key)
    assert notebook
    return Item(notebook.record, _notes(db, key, notes.NOTEBOOK_SEAT), is_example)


def _game(db: sqlite3.Connection, key: str) -> Item | None:
    """None for any table that friends can sit at, on whichever phone, and whether or not it is over."""
    saved = tables.load(db, key)
    assert saved
    if saved.table.shared:
        return None
    if saved.table.game is None or len(saved.table.people) != 1:
        raise tables.UnreadableTable
    level = saved.table.help_levels.get(saved.table.people[0].name)
    return Item(saved.table, replace(_notes(db, key, _own_seat(saved.table)), help=level))


def _own_seat(table: Table) -> int:
    return table.seat_of(table.people[0])


def _notes(db: sqlite3.Connection, key: str, seat: int) -> Notes:
    """Damaged notes don't keep their game from moving."""
    try:
        return collection.read_notes(Field(asdict(notes.load(db, key, seat))))
    except (ValueError, UserError):
        return Notes()


def _with_history(db: sqlite3.Connection, key: str, item: Item, updated: float) -> Item:
    try:
        earlier = collection.read_history(Field(arrivals.history(db, item.kind, key)))
    except (ValueError, UserError):
        earlier = ()
    # The id itself is part of an address, so it stays here.
    return replace(
        item, history=joined(earlier, (Version(digest(key), item.fingerprint, updated, time.time()),))
    )
