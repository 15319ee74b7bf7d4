"""Why the database can't be used, in words for a player or a host."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from assistant.language import English, Message

NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


class StorageError(Exception):
    """Not a `UserError`: nothing was wrong with the request, so a phone keeps it and sends it again."""

    message: Message
    # Whether it can pass without anyone replacing the database or the program.
    passing = True

    def __str__(self) -> str:
        return self.message.text()


class DiskFull(StorageError):
    message = Message("The server's disk is full, so nothing new can be saved. Nothing saved is lost.")


class Locked(StorageError):
    message = Message("Another program has locked the database. Try again in a moment.")


class Unusable(StorageError):
    message = English(
        "The database can't be read or written. Check that the disk has room, "
        "and that the server's user may write to the file and its folder."
    )


class Damaged(StorageError):
    message = English("The database is damaged, and has been left as it is. Restore it from a backup.")
    passing = False


class NotCasefile(StorageError):
    message = English(
        "The database file is empty or is not Casefile's, and has been left as it is. "
        "Restore it from a backup, or move it away to start with no games."
    )
    passing = False


class TooNew(StorageError):
    message = English("The database is from a newer Casefile, and has been left as it is. Upgrade Casefile.")
    passing = False


_BY_CODE: dict[int, type[StorageError]] = {
    sqlite3.SQLITE_FULL: DiskFull,
    sqlite3.SQLITE_BUSY: Locked,
    sqlite3.SQLITE_LOCKED: Locked,
    sqlite3.SQLITE_PROTOCOL: Locked,
    sqlite3.SQLITE_IOERR: Unusable,
    sqlite3.SQLITE_CANTOPEN: Unusable,
    sqlite3.SQLITE_READONLY: Unusable,
    sqlite3.SQLITE_PERM: Unusable,
    sqlite3.SQLITE_CORRUPT: Damaged,
    sqlite3.SQLITE_NOTADB: Damaged,
}
_PRIMARY_CODE = 0xFF


@contextmanager
def explained() -> Iterator[None]:
    """Raises a `StorageError` for trouble with the disk or the file. A mistake in SQL passes through."""
    try:
        yield
    except sqlite3.Error as error:
        if kind := _BY_CODE.get(getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE):
            raise kind from error
        raise
    except OSError as error:
        raise (DiskFull if error.errno in NO_ROOM else Unusable) from error
