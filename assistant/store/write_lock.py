"""One writer at a time, among all the threads and servers of a data folder.

SQLite's own lock is not enough. It ends with the commit, before the checkpoint that the commit may start.
Up to 3.51.2, another connection's commit at that instant can damage the file:
https://sqlite.org/wal.html#walresetbug

The lock is that of an empty database, which works on every system and ends with a killed process.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from assistant.store.errors import Locked, explained


class WriteLock:
    def __init__(self, path: Path | None, seconds: float) -> None:
        """Without a `path`, only this process is held back."""
        self._seconds = seconds
        # Threads queue here, since SQLite's own way to wait is to sleep and try again.
        self._threads = threading.RLock()
        self._file = _connect(path, seconds)
        # A read that never ends hinders no writer, but tells `unused` that a server runs.
        self._presence = _connect(path, seconds)
        self._presence.execute("BEGIN")
        self._presence.execute("SELECT count(*) FROM sqlite_master").fetchall()

    @contextmanager
    def held(self) -> Iterator[None]:
        if not self._threads.acquire(timeout=self._seconds):
            raise Locked
        try:
            with explained():
                self._file.execute("BEGIN IMMEDIATE")
            try:
                yield
            finally:
                self._file.rollback()
        finally:
            self._threads.release()


@contextmanager
def unused(path: Path) -> Iterator[None]:
    """Raises `Locked` while any process has a `WriteLock` on `path`, and lets none make one meanwhile."""
    with explained(), closing(_connect(path, 0)) as file:
        file.execute("BEGIN EXCLUSIVE")
        yield


def _connect(path: Path | None, seconds: float) -> sqlite3.Connection:
    file = sqlite3.connect(path or ":memory:", timeout=seconds, isolation_level=None, check_same_thread=False)
    file.execute("PRAGMA journal_mode = MEMORY")
    return file
