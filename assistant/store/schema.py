"""Brings a database up to date, by the numbered scripts in `migrations/`."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from assistant.store.backup import back_up
from assistant.store.errors import Damaged, NotCasefile, TooNew

MIGRATIONS = Path(__file__).parent / "migrations"


class Schema:
    def __init__(self, folder: Path = MIGRATIONS) -> None:
        self.scripts = {int(path.name.partition("_")[0]): path for path in sorted(folder.glob("*.sql"))}
        self.latest = max(self.scripts)

    def version(self, db: sqlite3.Connection) -> int:
        """The number of the last script that `db` has been through. Raises `TooNew`."""
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > self.latest:
            raise TooNew
        return version

    def recognise(self, db: sqlite3.Connection) -> None:
        """Raises `NotCasefile` unless `db` has the tables that its version should have."""
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        with closing(sqlite3.connect(":memory:")) as model:
            self._run(model, after=0, up_to=version)
            wanted = _tables(model)
        found = wanted & _tables(db)
        # A newer release may have dropped some.
        if not found or (found != wanted and version <= self.latest):
            raise NotCasefile

    def migrate(self, db: sqlite3.Connection, path: Path) -> None:
        """Within the caller's write transaction, so that of two servers that start together one does it."""
        version = self.version(db)
        if version == self.latest:
            return
        if version:
            back_up(path, path.with_stem(f"{path.stem}-schema-{version}"))
        self._run(db, after=version, up_to=self.latest)
        if db.execute("PRAGMA foreign_key_check").fetchone():
            raise Damaged
        db.execute(f"PRAGMA user_version = {self.latest}")

    def _run(self, db: sqlite3.Connection, after: int, up_to: int) -> None:
        for number, script in self.scripts.items():
            if after < number <= up_to:
                for statement in _statements(script.read_text(encoding="utf-8")):
                    db.execute(statement)


def _tables(db: sqlite3.Connection) -> set[str]:
    return {row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _statements(script: str) -> Iterator[str]:
    """One at a time, since `executescript` would commit the transaction."""
    statement = ""
    for part in script.split(";"):
        statement += part + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
