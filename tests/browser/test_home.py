import json

from playwright.sync_api import expect

from assistant.record import parse_record
from tests.support.browser import assert_accessible, put_down, share_of
from tests.support.notebooks import give_notebook, open_notebook
from tests.support.pad import press
from tests.support.records import awkward, positions, table
from tests.support.setup import settled
from tests.support.taps import from_menu, from_my_games, tap


def test_the_example_is_opened_exported_deleted_and_imported(phone, server, tmp_path):
    give_notebook(phone, server, awkward(table([3] * 6, "plum rope study")))
    phone.goto("/")
    from_menu(phone, "#new-example")
    expect(phone.locator("#sheet")).to_be_visible()
    phone.goto("/")
    for control in ("#resume", "#new-notebook", "#virtual-game .primary"):
        expect(phone.locator(control).first).to_be_in_viewport(ratio=1)
    assert_accessible(phone)

    from_my_games(phone, "[aria-label='More for Example game']")
    with phone.expect_download() as download:
        tap(phone.get_by_role("link", name="Export", exact=True))
    tap(phone.get_by_role("button", name="More for Example game"))
    tap(phone.get_by_role("button", name="Delete"))
    expect(phone.get_by_role("button", name="Undo")).to_be_in_viewport()

    from_my_games(phone, "[data-open=import]")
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
    old, new = phones(), phones(language="da", color_scheme="dark")
    give_notebook(old, server, awkward(table([3] * 6, "plum rope study")))
    old.goto("/")
    from_my_games(old, "[data-open=recovery]")
    tap(old, "#show-code")
    code = old.inner_text("#code .code")
    old.keyboard.press("Escape")
    expect(old.locator("#code")).to_be_empty()

    new.goto("/")
    from_my_games(new, "[data-open=recovery]")
    new.fill("#typed-code", code[:-1])
    new.keyboard.press("Enter")
    expect(new.locator("#recovery-refusal")).to_contain_text("men denne har 11")
    assert_accessible(new)
    new.fill("#typed-code", code.lower())
    new.keyboard.press("Enter")
    expect(new.locator("#resume")).to_contain_text("Wilhelmina")


_PLAY_NOW = "fetch('/play', { method: 'POST', redirect: 'manual' }).then(({ type }) => type)"
_TOO_SMALL_OR_CUT_OFF = """([part, scale]) => {
  const all = [...document.querySelectorAll(`${part} *`)];
  const size = (one) => parseFloat(getComputedStyle(one).fontSize);
  all.map(size).forEach((pixels, at) => (all[at].style.fontSize = `${pixels * scale}px`));
  const faults = all.filter((one) => one.checkVisibility()).filter((one) => {
    const box = one.getBoundingClientRect();
    const hasText = [...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const isTarget = one.matches("a, button, summary, .chip, .segments > *, input:not([type]), [type=text]");
    const isCut = box.right > document.body.clientWidth + 1 || one.scrollWidth > one.clientWidth + 1;
    const isSmall = isTarget && Math.min(box.width, box.height) < 43.5;
    return isSmall || (hasText && (size(one) < 14 * scale || isCut));
  });
  all.forEach((one) => (one.style.fontSize = ""));
  return faults.map((one) => one.outerHTML.slice(0, 120));
}"""


def test_home_the_set_up_and_a_fix_can_be_read_and_tapped_at_any_text_size(phone, server, language):
    def look(part="body"):
        assert [phone.evaluate(_TOO_SMALL_OR_CUT_OFF, [part, scale]) for scale in (1, 1.5)] == [[], []]

    _, notebook = give_notebook(phone, server, awkward(table([3] * 6, "plum rope study")))

    def set_up():
        phone.goto(f"/notebooks/new?again={notebook}")
        press(phone, "#count-5", "#more-options summary", "#leftovers-dealt", "#other-names summary")
        settled(phone)
        look()

    def home():
        put_down(phone)
        assert phone.evaluate(_PLAY_NOW) == "opaqueredirect"
        phone.goto("/")
        phone.wait_for_selector(f"html[lang={language}] #today [data-run]", state="attached")
        press(phone, "#more")
        look()
        press(phone, "[data-open=notebooks]")
        assert phone.locator("#notebooks a[href^='/tables/']").count()
        look()

    def fix():
        open_notebook(phone, server, awkward(parse_record(positions("mistakes")[9]["record"])))
        press(phone, "#fix")
        phone.wait_for_selector(".query")
        phone.evaluate("document.querySelectorAll('dialog details').forEach((one) => (one.open = true))")
        look("dialog[open]")

    for screen in share_of(language, (set_up, home, fix)):
        screen()
