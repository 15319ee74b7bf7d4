"""The decks that players made, kept for their next games."""

import json
import secrets
import sqlite3
import time
from dataclasses import dataclass

from assistant.record.deck import Deck
from assistant.store.database import Database


@dataclass(frozen=True)
class KeptDeck:
    title: str
    deck: Deck


def kept(db: sqlite3.Connection, owner: str) -> dict[str, KeptDeck]:
    """By id, oldest first. A damaged one is left out, so that games can still be set up."""
    rows = db.execute("SELECT * FROM decks WHERE owner = ? AND deleted IS NULL ORDER BY rowid", (owner,))
    return {row["id"]: KeptDeck(row["title"], deck) for row in rows if (deck := _unpack(row["deck"]))}


def create(db: sqlite3.Connection, owner: str, deck: KeptDeck) -> str:
    deck_id = secrets.token_hex(8)
    db.execute("INSERT INTO decks VALUES (?, ?, ?, ?, NULL)", (deck_id, owner, deck.title, _pack(deck.deck)))
    return deck_id


def keep(database: Database, owner: str, deck_id: str | None, deck: KeptDeck) -> str:
    """With no id, as a new deck."""
    with database.write() as db:
        if deck_id is None:
            return create(db, owner, deck)
        query = "UPDATE decks SET title = ?, deck = ? WHERE id = ? AND owner = ?"
        db.execute(query, (deck.title, _pack(deck.deck), deck_id, owner))
        return deck_id


def set_deleted(database: Database, owner: str, deck_id: str, deleted: bool) -> bool:
    """False if the owner has no such deck."""
    query = "UPDATE decks SET deleted = ? WHERE id = ? AND owner = ?"
    with database.write() as db:
        return db.execute(query, (time.time() if deleted else None, deck_id, owner)).rowcount == 1


def erase(db: sqlite3.Connection, deck_id: str) -> None:
    db.execute("DELETE FROM decks WHERE id = ?", (deck_id,))


def is_deleted(db: sqlite3.Connection, owner: str, deck_id: str) -> bool:
    query = "SELECT 1 FROM decks WHERE id = ? AND owner = ? AND deleted IS NOT NULL"
    return db.execute(query, (deck_id, owner)).fetchone() is not None


def _pack(deck: Deck) -> str:
    return json.dumps({"deck": dict(deck.categories), **deck.to_keys()})


def _unpack(text: str) -> Deck | None:
    try:
        keys = json.loads(text)
        return Deck.from_keys({category: tuple(cards) for category, cards in keys["deck"].items()}, keys)
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
