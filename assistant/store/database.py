"""Connections and transactions. Trouble with the disk or the file is raised as a `StorageError`."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from assistant.store.backup import ENDINGS, LOCK_SECONDS, check, reading
from assistant.store.errors import Damaged, Locked, explained
from assistant.store.schema import Schema
from assistant.store.write_lock import WriteLock

FILE_NAME = "casefile.sqlite3"
_IN_MEMORY = ("synchronous = OFF", "journal_mode = MEMORY")


def default_folder() -> Path:
    return user_data_path("casefile", appauthor=False)


class Database:
    def __init__(self, folder: Path, schema: Schema | None = None, alone: bool = False) -> None:
        """Opens the folder's database, creating or upgrading it. Any other file is left as it is.

        `alone` is for a file in memory that one thread uses. It is then whole after each transaction.
        """
        self._is_alone = alone
        self.path = folder / FILE_NAME
        self._schema = schema or Schema()
        self._local = threading.local()
        self._is_damaged = False
        with explained():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = WriteLock(None if alone else self.path.with_suffix(".lock"), LOCK_SECONDS)
            if not self.path.exists():
                self._create()
            with reading(self.path) as db:
                db.execute("BEGIN")
                self._schema.recognise(db)
                is_ready = self._schema.version(db) == self._schema.latest
                is_ready &= alone or db.execute("PRAGMA journal_mode").fetchone()[0] == "wal"
                check(db)
            if not is_ready:
                with self._lock.held():
                    self._prepare(self.path)

    def read(self) -> AbstractContextManager[sqlite3.Connection]:
        """One consistent snapshot."""
        return self._transaction("BEGIN")

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """Holds the only write lock, so keep it short. All is on disk once the block has ended."""
        with self._lock.held(), self._transaction("BEGIN IMMEDIATE") as db:
            # A newer server on the same folder may have upgraded it.
            self._schema.version(db)
            yield db

    def look_up(self, query: str, *values: object) -> sqlite3.Row | None:
        """One row. Unlike `read`, it may be used inside a transaction too."""
        with self.connection() as db:
            return next(iter(db.execute(query, values).fetchall()), None)

    def probe(self) -> None:
        """Raises if the database can't be read, or is too new, or has shown damage since the start."""
        if self._is_damaged:
            raise Damaged
        with self.read() as db:
            self._schema.version(db)

    def reopen(self) -> None:
        """After the file has been put back as it was."""
        if db := vars(self._local).pop("db", None):
            db.close()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self.connection() as db:
            db.execute(begin)
            with db:
                yield db

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """For a single query. It begins no transaction, so it is quicker, and may be used inside one."""
        try:
            with explained():
                if not hasattr(self._local, "db"):
                    self._local.db = self._connect(self.path, "foreign_keys = ON")
                yield self._local.db
        except Damaged:
            self._is_damaged = True
            raise

    def _connect(self, path: Path, *pragmas: str) -> sqlite3.Connection:
        db = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None)
        db.row_factory = sqlite3.Row
        # macOS needs fullfsync to get past the drive's cache. The others ignore it.
        durable = ("synchronous = FULL", "fullfsync = ON")
        for pragma in (*(_IN_MEMORY if self._is_alone else durable), *pragmas):
            db.execute(f"PRAGMA {pragma}")
        return db

    def _create(self) -> None:
        """Under another name until it is whole, so that a crash leaves no empty database to be refused."""
        draft = self.path.with_suffix(".new")
        with self._lock.held():
            if self.path.exists():
                return
            for end in ENDINGS:
                Path(f"{draft}{end}").unlink(missing_ok=True)
            # The log of a database that was moved away would be applied to this one.
            for end in ("-wal", "-journal"):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{end}").replace(f"{self.path}{end}.old")
            self._prepare(draft)
            draft.replace(self.path)

    def _prepare(self, path: Path) -> None:
        # With foreign keys on, a script that rebuilds a table would delete the rows that refer to it.
        with closing(self._connect(path, "foreign_keys = OFF")) as db:
            if self._schema.version(db) < self._schema.latest:
                db.execute("BEGIN IMMEDIATE")
                with db:
                    self._schema.migrate(db, path)
            # Last, so that a new database is all in its one file.
            if not self._is_alone:
                _use_write_ahead_log(db)


def _use_write_ahead_log(db: sqlite3.Connection) -> None:
    """SQLite may refuse the switch without waiting, while another server that starts is reading."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            with explained():
                db.execute("PRAGMA journal_mode = WAL")
            return
        except Locked:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.02)
