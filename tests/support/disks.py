"""Things that go wrong with a database file."""

import sqlite3
from contextlib import closing, contextmanager

# Statements that leave a sound file which is no database of Casefile's.
STRANGERS = {
    "0 bytes": ["SELECT 1"],
    "no tables": ["PRAGMA journal_mode = WAL"],
    "another program's": ["CREATE TABLE recipes (name)"],
    "another program's, with a version": ["CREATE TABLE devices (name)", "PRAGMA user_version = 4"],
    "another program's, with a high version": ["CREATE TABLE recipes (name)", "PRAGMA user_version = 99"],
}


def run_sql(path, *statements):
    """As another program would. Gives the rows of the last statement."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def spoil_table(path, table):
    """Overwrites the first page of a table, and leaves the rest of the file sound."""
    [(page, size)] = run_sql(
        path,
        "PRAGMA wal_checkpoint(TRUNCATE)",
        f"SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = '{table}'",
    )
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def fill_up(database, pages=1):
    """Lets this thread's connection grow the file to `pages` only, past which SQLite reports a full disk."""
    # A migration leaves free pages.
    database.look_up("VACUUM")
    with database.read() as db:
        db.execute(f"PRAGMA max_page_count = {pages}")


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield
