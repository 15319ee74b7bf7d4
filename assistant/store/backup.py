"""Checks a database, copies it while servers write to it, and puts a copy back."""

import os
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from assistant.store.errors import Damaged, Locked, explained
from assistant.store.write_lock import unused

LOCK_SECONDS = 5.0
# What SQLite adds to a database's name for the files that belong to it.
ENDINGS = ("", "-wal", "-shm", "-journal")
# This byte of a database is 2 if its latest changes may be in a `-wal` file.
_WRITE_VERSION = slice(18, 19)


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


def restore(source: Path, target: Path, accept: Callable[[sqlite3.Connection], object]) -> Path | None:
    """Puts a checked copy of `source` at `target`, and gives the folder in which the old files are kept.

    `accept` raises to refuse the copy. Raises `Locked` while a server runs.
    """
    folder, lock = target.parent, target.with_suffix(".lock")
    with explained():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with unused(lock), tempfile.TemporaryDirectory(dir=folder, prefix=".casefile-") as scratch:
        _give_to_owner_of(folder, lock)
        _check_closed(target)
        found, draft = Path(scratch, "found"), Path(scratch, "draft")
        shutil.copyfile(source, found)
        with found.open("rb") as file:
            uses_log = file.read(_WRITE_VERSION.stop)[_WRITE_VERSION] == b"\2"
        # A backup has no log, but SQLite would apply any that lay beside it.
        if uses_log and Path(f"{source}-wal").exists():
            shutil.copyfile(f"{source}-wal", f"{found}-wal")
        back_up(found, draft)
        with reading(draft) as db:
            accept(db)
            if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise Damaged
        _give_to_owner_of(folder, draft)
        return _swap(draft, target)


def _check_closed(target: Path) -> None:
    """A program that knows nothing of our lock would write on in the moved file. Windows refuses the move."""
    if sys.platform != "win32" and target.exists():
        import fcntl

        with explained(), target.open("rb+") as file:
            try:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                raise Locked from error


def _swap(draft: Path, target: Path) -> Path | None:
    """The old files are moved as they are, since they may be damaged. If one can't be, all go back."""
    kept = None
    with ExitStack() as undo:
        if old := [path for end in ENDINGS if (path := Path(f"{target}{end}")).exists()]:
            kept = Path(tempfile.mkdtemp(dir=target.parent, prefix=time.strftime("replaced-%Y-%m-%d-%H%M-")))
            undo.callback(kept.rmdir)
            _give_to_owner_of(target.parent, kept)
            for path in old:
                undo.callback(path.replace(kept / path.name).replace, path)
        draft.replace(target)
        undo.pop_all()
    return kept


def _give_to_owner_of(folder: Path, path: Path) -> None:
    """Root restores for a service that runs as another user."""
    if sys.platform != "win32" and os.geteuid() == 0:
        os.chown(path, folder.stat().st_uid, folder.stat().st_gid, follow_symlinks=False)
