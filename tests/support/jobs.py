"""Work for worker processes, which must be able to import it."""

import os
import time

from assistant.language import Message, UserError


def pid(*_):
    return os.getpid()


def fresh(size):
    return os.urandom(size)


def load_table(folder, table_id):
    # Late, so that the other jobs' workers start quickly.
    from assistant.store import tables
    from assistant.store.database import Database

    with Database(folder).read() as db:
        return tables.load(db, table_id)


def refuse():
    raise UserError(Message("Home"))


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return "second try"


def spin(folder, name):
    """Burns CPU until a file named `stop` appears. The file `name` says which process does."""
    (folder / f"{name}.draft").write_text(str(os.getpid()))
    (folder / f"{name}.draft").replace(folder / name)
    deadline = time.monotonic() + 60
    while not (folder / "stop").exists() and time.monotonic() < deadline:
        sum(range(10_000))
    return name
