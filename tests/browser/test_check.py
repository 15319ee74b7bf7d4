"""The double-check, with one thumb."""

from playwright.sync_api import expect

from assistant.record import Question
from tests.support.browser import assert_accessible
from tests.support.notebooks import open_notebook
from tests.support.pad import QuickThumb
from tests.support.records import awkward, table

SOLVED = awkward(
    table([3] * 6, "scarlett rope garage", Question(0, ("plum", "wrench", "bedroom"), (1, 2, 3, 4, 5)))
)


def test_one_looks_again_the_question_goes_on_the_pad_and_another_had_a_card(phone, server):
    stored, thumb = open_notebook(phone, server, SOLVED), QuickThumb(phone)
    thumb.tap("#check-line")
    expect(phone.locator(".looks > li")).to_have_count(3)
    assert_accessible(phone)
    first = phone.locator(".looks q").first.inner_text()
    thumb.tap('.looks > :first-child button:has-text("Still no card")')
    expect(phone.locator(".looks")).not_to_contain_text(first)
    assert len(stored().log[0].confirmed) == 1
    thumb.tap("#check [data-ask]")
    expect(phone.locator('.tile[aria-pressed="true"]')).to_have_count(3)
    thumb.tap("#cancel")
    thumb.tap("#check-line")
    thumb.tap('.looks > :first-child button:has-text("A card was found")')
    expect(phone.locator("#check-line")).to_have_count(0)
    assert [shown.overlooked for shown in stored().log[0].shown] == [True]
