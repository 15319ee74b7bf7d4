"""Reads a database without changing it: to check it, and to copy it while servers write to it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from assistant.store.errors import Damaged, explained

LOCK_SECONDS = 5.0


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    # SQLite would take an emptied file for a new database, and delete the log beside it.
    log = Path(f"{path}-wal")
    if log.exists() and log.stat().st_size and not path.stat().st_size:
        raise Damaged
    # Only a writer can clear the journal that a crash leaves while the file is being created.
    mode = "rw" if Path(f"{path}-journal").exists() else "ro"
    address = f"{path.absolute().as_uri()}?mode={mode}"
    with explained(), closing(sqlite3.connect(address, timeout=LOCK_SECONDS, uri=True)) as db:
        yield db


def check(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise Damaged


def back_up(source: Path, target: Path) -> None:
    """One moment of `source` as one file. `target` is replaced only by a whole, sound copy."""
    with explained(), tempfile.TemporaryDirectory(dir=target.parent, prefix=".casefile-") as folder:
        draft = Path(folder, target.name)
        draft.touch(mode=0o600)
        with reading(source) as db, closing(sqlite3.connect(draft)) as copy:
            # `backup` would wait for ever for a lock, where a query gives up.
            db.execute("BEGIN")
            db.execute("SELECT count(*) FROM sqlite_master").fetchone()
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            check(copy)
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)
