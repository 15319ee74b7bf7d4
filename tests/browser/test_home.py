import json

from playwright.sync_api import expect

from tests.support.browser import assert_accessible


def test_the_example_is_opened_exported_deleted_and_imported(phone, tmp_path):
    phone.goto("/")
    phone.click("#example")
    expect(phone.locator("#sheet")).to_be_visible()
    phone.goto("/")
    for control in ("#resume", "#new-notebook", "#example", "#virtual-game .primary"):
        expect(phone.locator(control).first).to_be_in_viewport(ratio=1)
    assert_accessible(phone)

    phone.get_by_role("button", name="More for Example game").click()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Export").click()
    phone.get_by_role("button", name="More for Example game").click()
    phone.get_by_role("button", name="Delete").click()
    expect(phone.get_by_role("button", name="Undo")).to_be_in_viewport()

    phone.click("[data-open=import]")
    file, text = tmp_path / "game.json", download.value.path().read_text("utf-8")
    for content, error in (
        (" " * 3_000_000, "too large"),
        (json.dumps({**json.loads(text), "me": 9}), "no seat 9"),
    ):
        file.write_text(content, "utf-8")
        phone.set_input_files("#file", file)
        expect(phone.locator("#import-refusal")).to_contain_text(error)
    file.write_text(text, "utf-16")
    phone.set_input_files("#file", file)
    expect(phone.locator("#sheet")).to_be_visible()


def test_a_code_is_shown_only_on_request_and_brings_the_notebooks_to_another_phone(phones):
    old, new = phones(), phones(locale="da", color_scheme="dark")
    old.goto("/")
    old.click("#example")
    expect(old.locator("#sheet")).to_be_visible()
    old.goto("/")
    old.click("[data-open=recovery]")
    old.click("#show-code")
    code = old.inner_text("#code .code")
    old.keyboard.press("Escape")
    expect(old.locator("#code")).to_be_empty()

    new.goto("/")
    new.click("[data-open=recovery]")
    new.fill("#typed-code", code[:-1])
    new.keyboard.press("Enter")
    expect(new.locator("#recovery-refusal")).to_contain_text("men denne har 11")
    assert_accessible(new)
    new.fill("#typed-code", code.lower())
    new.keyboard.press("Enter")
    expect(new.locator("#resume")).to_contain_text("Eksempelspil")
