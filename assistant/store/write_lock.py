"""One writer at a time, among all the threads and servers of a data folder.

SQLite's own lock is not enough. It ends with the commit, before the checkpoint that the commit may start.
Up to 3.51.2, another connection's commit at that instant can damage the file:
https://sqlite.org/wal.html#walresetbug
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.store.errors import Locked, explained


class WriteLock:
    def __init__(self, path: Path | None, seconds: float) -> None:
        """`path` is an empty database, whose lock works on every system and ends with a killed process.

        Without one, only this process is held back.
        """
        self._seconds = seconds
        # Threads queue here, since SQLite's own way to wait is to sleep and try again.
        self._threads = threading.RLock()
        self._file = sqlite3.connect(
            path or ":memory:", timeout=seconds, isolation_level=None, check_same_thread=False
        )
        self._file.execute("PRAGMA journal_mode = MEMORY")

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
