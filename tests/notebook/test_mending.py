"""Choosing one of the mends that an impossible log is offered."""

import pytest

from assistant.deduction import solve
from assistant.deduction.mistakes import diagnose
from assistant.language import UserError
from assistant.notebook.edits import edit
from assistant.record import Holds, Lacks
from assistant.record.fields import Field
from tests.support.records import table

CLASHING = table([3] * 6, "scarlett rope garage", Holds(1, "plum"), Holds(2, "pistol"), Lacks(1, "plum"))


def mend(record, number):
    return edit(record, Field({"action": "mend", "mend": number}))


def test_each_mend_on_offer_makes_the_log_fit_in_its_own_way_and_spares_the_innocent_turn():
    mended = [mend(CLASHING, number) for number in range(len(diagnose(CLASHING).choices))]
    assert len(set(map(repr, mended))) == len(mended) > 1
    for record in mended:
        assert solve(record).consistent
        assert Holds(2, "pistol") in record.log


def test_a_mend_that_is_not_on_offer_is_refused():
    with pytest.raises(UserError):
        mend(CLASHING, len(diagnose(CLASHING).choices))


def test_a_log_that_was_mended_already_is_not_mended_again():
    mended = mend(CLASHING, 0)
    with pytest.raises(UserError):
        mend(mended, 0)
