"""The short codes that friends type to join. Virtual tables and shared notebooks draw on the same ones."""

import secrets
import sqlite3
from typing import Final, Literal

# No vowels, so that a code spells nothing and is easy to read aloud.
CODE_LETTERS: Final = "BCDFGHJKLMNPRSTVXZ"
CODE_LENGTH: Final = 6


def find(db: sqlite3.Connection, code: str) -> tuple[Literal["table", "shared"], str, str | None] | None:
    """What has this code, however it was spaced or cased, with its id and its invitation's key."""
    letters = "".join(char for char in code.upper() if char.isascii() and char.isalnum())
    row = db.execute(
        """SELECT kind, id, CASE WHEN json_valid(state) THEN json_extract(state, '$.invitation') END FROM (
            SELECT 'table' AS kind, id, seating AS state FROM tables WHERE code = :code
            UNION ALL SELECT 'shared', id, state FROM shared_games WHERE code = :code)""",
        {"code": letters},
    ).fetchone()
    return (row[0], row[1], row[2] or None) if row else None


def free(db: sqlite3.Connection) -> str:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if find(db, code) is None:
            return code
