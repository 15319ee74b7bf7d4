"""Carrying out the mend that a phone names."""

import pytest

from assistant.language import UserError
from assistant.notebook.edits import edit
from assistant.record import Handed, Leaves, Question, Shown
from assistant.record.fields import Field
from tests.support.records import table

ASKED = ("plum", "dagger", "study")
LEAVES = Leaves(3, (Handed(1),) * 3)
RECORD = table([3] * 6, "scarlett rope garage", LEAVES, Question(1, ASKED, (2, 4), (Shown(5),)))


def mend(name):
    return edit(RECORD, Field({"action": "mend", "mend": name}))


def test_a_mend_says_what_it_does():
    mended = mend({"slip": "answerer", "entries": [1], "wrong": 5, "right": 4})
    assert mended.log == (LEAVES, Question(1, ASKED, (2,), (Shown(4),)))


def test_an_index_from_an_older_page_is_refused_with_what_to_do():
    with pytest.raises(UserError, match="pick it again"):
        mend(0)


@pytest.mark.parametrize(
    "name",
    [
        {},
        {"slip": "answerer", "entries": [1], "wrong": 5, "right": 3},
        {"slip": "answerer", "entries": [1], "wrong": 4, "right": 2},
        {"slip": "unsure", "entries": [2]},
        {"slip": "unsure", "entries": "all"},
        {"slip": "hand", "wrong": "rope", "right": "garage"},
        {"slip": "hand_size", "sizes": [[1, 9]]},
    ],
)
def test_a_mend_that_does_not_go_with_the_log_is_refused(name):
    with pytest.raises(UserError):
        mend(name)
