"""Recovery codes, here called secrets, which make another device the owner of the same things."""

import secrets
import sqlite3
import time
import unicodedata

from assistant.store.database import Database

# No two of these look alike. Twelve of them make 57 bits.
ALPHABET = "0123456789ACDEFHJKMNPRTVWXY"
LENGTH = 12
_LOOK_ALIKES = str.maketrans("OQØILZSGBU", "000112568V")


def cleaned(typed: str) -> str:
    """A code as it is stored, whatever case, spacing or look-alike letters it was typed with."""
    letters = unicodedata.normalize("NFKC", typed).upper()
    return "".join(filter(str.isalnum, letters)).translate(_LOOK_ALIKES)


def grouped(code: str) -> str:
    return "-".join(code[start : start + 4] for start in range(0, LENGTH, 4))


def current_secret(db: sqlite3.Connection, owner: str) -> str | None:
    query = "SELECT code FROM recovery_codes WHERE owner = ? ORDER BY used DESC"
    row = db.execute(query, (owner,)).fetchone()
    return row["code"] if row else None


def new_secret(db: sqlite3.Connection, owner: str) -> str:
    code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
    db.execute("INSERT INTO recovery_codes VALUES (?, ?, ?)", (code, owner, time.time()))
    return code


def ensure_secret(database: Database, owner: str) -> str:
    with database.write() as db:
        return current_secret(db, owner) or new_secret(db, owner)


def replace_secret(database: Database, owner: str, device: str) -> str:
    """The old codes stop working, and every other device that came in with one is shut out."""
    with database.write() as db:
        db.execute("DELETE FROM recovery_codes WHERE owner = ?", (owner,))
        db.execute("DELETE FROM devices WHERE owner = ?", (owner,))
        # The first device owns by its own id, so only a new owner shuts that one out too.
        fresh = secrets.token_hex(32)
        _move(db, owner, fresh, device)
        return new_secret(db, fresh)


def recover(database: Database, owner: str, device: str, code: str) -> str | None:
    """Gives the code's owner, whom this device joins with all that it had. None for an unknown code."""
    with database.write() as db:
        row = db.execute("SELECT owner FROM recovery_codes WHERE code = ?", (code,)).fetchone()
        if row is None:
            return None
        if row["owner"] != owner:
            _move(db, owner, row["owner"], device)
            # The device that first had these things owned them by its id, and must follow them.
            db.execute("INSERT OR IGNORE INTO devices VALUES (?, ?)", (owner, row["owner"]))
        db.execute("UPDATE recovery_codes SET used = ? WHERE code = ?", (time.time(), code))
    return str(row["owner"])


def _move(db: sqlite3.Connection, old: str, new: str, device: str) -> None:
    owned = db.execute(
        """SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND c.name = 'owner'"""
    ).fetchall()
    for table in owned:
        db.execute(f'UPDATE OR IGNORE "{table["name"]}" SET owner = ? WHERE owner = ?', (new, old))
    db.execute("INSERT OR REPLACE INTO devices VALUES (?, ?)", (device, new))
