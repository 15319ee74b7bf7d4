"""A database with one notebook in it."""

import pytest

from assistant.record import parse_record
from assistant.store import notebooks
from assistant.store.database import Database
from tests.support.records import positions


@pytest.fixture
def record():
    return parse_record(positions("standard")[20]["record"])


@pytest.fixture
def database(tmp_path, record):
    database = Database(tmp_path / "data")
    with database.write() as db:
        notebooks.create(db, "Ada", record)
    return database
