"""A phone's changes reach the stored notebook exactly once, and only the version that they were meant for."""

import pytest

from assistant.language import UserError
from assistant.notebook.edits import StaleChange
from assistant.record.fields import Field
from assistant.store import notebooks
from assistant.store.changes import carry_out
from assistant.store.database import Database
from tests.support.notebooks import question
from tests.support.records import table


@pytest.fixture
def send(tmp_path):
    """Carries out a change to Anna's notebook. Gives the askers in its log, or None if there is none."""
    database = Database(tmp_path)
    with database.write() as db:
        notebook_id = notebooks.create(db, "anna", table([3] * 6, "scarlett rope garage"))

    def send(change, owner="anna"):
        carry_out(database, owner, notebook_id, Field(change))
        with database.read() as db:
            notebook = notebooks.load(db, owner, notebook_id)
        return notebook and [entry.by for entry in notebook.record.log]

    return send


def turn(request_id, by):
    return {"id": request_id, "action": "add", "entries": [question(by, "plum dagger study", 3)]}


def test_a_change_that_is_sent_again_counts_once_even_after_it_was_undone(send):
    assert send(turn("a", 1)) == send(turn("a", 1)) == [1]
    assert send({"id": "b", "action": "undo", "base": "a"}) == []
    assert send(turn("a", 1)) == []
    assert send({"id": "c", "action": "redo", "base": "b"}) == [1]


@pytest.mark.parametrize("base", [1, "a", "never sent"])
def test_an_undo_never_takes_back_a_turn_that_its_phone_has_not_seen(send, base):
    send(turn("a", 1))
    send(turn("b", 2))
    with pytest.raises(StaleChange):
        send({"id": "c", "action": "undo", "base": base})
    assert send(turn("d", 4)) == [1, 2, 4]


def test_nobody_changes_another_owners_notebook(send):
    assert send(turn("a", 1), owner="bo") is None
    assert send(turn("b", 2)) == [2]


@pytest.mark.parametrize("request_id", ["", "x" * 65])
def test_an_id_that_is_empty_or_too_long_is_refused(send, request_id):
    with pytest.raises(UserError, match="1 to 64 characters"):
        send(turn(request_id, 1))
