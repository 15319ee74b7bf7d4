"""Deletes games that nobody has changed for a long time, where a host asks for that."""

import logging
import threading
import time

from assistant.store import notebooks, tables
from assistant.store.database import Database
from assistant.store.errors import StorageError

DAY_SECONDS = 24 * 3600
SWEEP_SECONDS = 3600

log = logging.getLogger(__name__)


def expire(database: Database, before: float) -> None:
    with database.read() as db:
        # What was imported keeps its age, but is given as long as anything new.
        old = db.execute(
            """SELECT id FROM notebooks LEFT JOIN arrivals ON notebook = id
            WHERE max(updated, coalesce(arrived, 0)) < ?""",
            (before,),
        ).fetchall()
    # One at a time, so that a long sweep holds up nobody's turn.
    for (notebook_id,) in old:
        with database.write() as db:
            query = "SELECT 1 FROM notebooks WHERE id = ? AND updated < ?"
            if db.execute(query, (notebook_id, before)).fetchone():
                notebooks.erase(db, notebook_id)
    with database.write() as db:
        tables.expire(db, before)


def keep_expiring(database: Database, days: int) -> None:
    """Now and every hour, for as long as the process lives."""

    def sweep() -> None:
        while True:
            try:
                expire(database, time.time() - days * DAY_SECONDS)
            except StorageError as error:
                log.error("Old games were not deleted: %s", error)
            time.sleep(SWEEP_SECONDS)

    threading.Thread(target=sweep, daemon=True).start()
