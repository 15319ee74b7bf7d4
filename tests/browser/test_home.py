import json

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.notebooks import open_notebook
from tests.support.records import awkward, table
from tests.support.taps import tap


def test_the_example_is_opened_exported_deleted_and_imported(phone, server, tmp_path):
    open_notebook(phone, server, awkward(table([3] * 6, "plum rope study")))
    phone.goto("/")
    tap(phone, "#example")
    expect(phone.locator("#sheet")).to_be_visible()
    phone.goto("/")
    for control in ("#resume", "#new-notebook", "#example", "#virtual-game .primary"):
        expect(phone.locator(control).first).to_be_in_viewport(ratio=1)
    assert_accessible(phone)

    tap(phone.get_by_role("button", name="More for Example game"))
    with phone.expect_download() as download:
        tap(phone.get_by_role("link", name="Export", exact=True))
    tap(phone.get_by_role("button", name="More for Example game"))
    tap(phone.get_by_role("button", name="Delete"))
    expect(phone.get_by_role("button", name="Undo")).to_be_in_viewport()

    tap(phone, "[data-open=import]")
    file, text = tmp_path / "game.json", download.value.path().read_text("utf-8")
    for content, error in (
        (" " * 9_000_000, "too large"),
        (json.dumps({**json.loads(text), "me": 9}), "no seat 9"),
    ):
        file.write_text(content, "utf-8")
        phone.set_input_files("#file", file)
        expect(phone.locator("#import-refusal")).to_contain_text(error)
    file.write_text(text, "utf-16")
    phone.set_input_files("#file", file)
    expect(phone.locator("#sheet")).to_be_visible()


def test_a_code_is_shown_only_on_request_and_brings_the_notebooks_to_another_phone(phones, server):
    old, new = phones(), phones(locale="da", color_scheme="dark")
    open_notebook(old, server, awkward(table([3] * 6, "plum rope study")))
    old.goto("/")
    tap(old, "#example")
    expect(old.locator("#sheet")).to_be_visible()
    old.goto("/")
    tap(old, "[data-open=recovery]")
    tap(old, "#show-code")
    code = old.inner_text("#code .code")
    old.keyboard.press("Escape")
    expect(old.locator("#code")).to_be_empty()

    new.goto("/")
    tap(new, "[data-open=recovery]")
    new.fill("#typed-code", code[:-1])
    new.keyboard.press("Enter")
    expect(new.locator("#recovery-refusal")).to_contain_text("men denne har 11")
    assert_accessible(new)
    new.fill("#typed-code", code.lower())
    new.keyboard.press("Enter")
    expect(new.locator("#resume")).to_contain_text("Eksempelspil")
