"""The site in Chromium, under a sub-path. After one first visit, the host is down unless a test publishes."""

import json
import shutil
import time
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from assistant.record import record_to_json
from assistant.run.phone.build import build
from assistant.store import schema
from tests.run.phone import answers
from tests.support.browser import assert_accessible
from tests.support.handset import CLEAR, INSETS, LOSE, Handset, iphone
from tests.support.pad import Thumb
from tests.support.records import positions
from tests.support.simulated import SIXTY_CARDS, game
from tests.support.site import SEEDED, SUB_PATH, Host
from tests.support.tables import offered
from tests.support.taps import from_menu, from_my_games, let_time_pass, tap
from tests.support.waiting import eventually

# Holds back Python's start until the test lets it go.
HOLD_PYTHON = """if (window === top) {
  const post = Worker.prototype.postMessage, held = new Promise((resolve) => (window.letGo = resolve));
  Worker.prototype.postMessage = function (message) { held.then(() => post.call(this, message)); };
}"""
END_UNVEILING = """document.querySelector("#unveiling[open]")?.close();
document.body.getAnimations().forEach((guard) => guard.finish())"""
NO_LOOKBEHIND = """RegExp = new Proxy(RegExp, {
  construct: (real, [text, flags]) => new real(`${text}`.includes("(?<=") ? "(" : text, flags),
})"""
SEND = """([url, id]) => fetch(`${url}/changes`, {
  method: "POST", headers: { "HX-Request": "true" },
  body: JSON.stringify({ id, action: "add", entries: [{ type: "cleared", card: CARD, ignored: true, id }] }),
}).then((reply) => reply.headers.has("Casefile-Version"))"""
DEAL_AND_EXPORT = """async ([app, dates]) => {
  for (const date of dates)
    await fetch(`${app}/today`, { method: "POST", body: new URLSearchParams({ date }) });
  return (await fetch(`${app}/export`)).json();
}"""
FALL_SILENT = """void (IDBDatabase.prototype.transaction = () => {
  window.isAsked = true;
  return { objectStore: () => new Proxy({}, { get: () => () => ({}) }) };
})"""


@pytest.fixture(scope="module")
def first_visit(playwright, site, tmp_path_factory):
    """By an iPhone's browser, which follows a link and stays in the browser."""
    with Host(site) as host:
        with Handset(playwright, tmp_path_factory.mktemp("installed"), host.url) as handset:
            page, visit = handset.page, {"progress": [], "asked": [], "states": []}
            handset.context.on("request", lambda request: visit["asked"].append(request.url))
            handset.context.expose_function("seen", visit["progress"].append)
            handset.context.add_init_script(iphone(on_home_screen=False))
            handset.context.add_init_script(
                "new MutationObserver(() => window.progress?.value && seen(progress.value))"
                ".observe(document, { subtree: true, attributeFilter: ['value'] })"
            )
            for link in ("", "#/rules"):
                page.goto("about:blank")
                page.goto(host.url + link)
                visit["states"].append(page.get_attribute("[data-state]:has(button):visible", "data-state"))
            visit["served before"] = list(host.asked)
            assert_accessible(page)
            tap(page, "[data-state]:visible button")
            app = handset.ready()
            app.wait_for_selector(".bar a")
            visit["opened"] = app.url
            tap(app, ".bar a")
            visit["ready"] = app.inner_text("#ready")
        yield host, handset, visit | {"served": list(host.asked)}


@pytest.fixture
def host(first_visit, site):
    host = first_visit[0]
    host.folder, host.is_up = site, False
    return host


@pytest.fixture
def restart(playwright, first_visit, host, tmp_path):
    """Starts the browser anew at each call, on a copy of the phone that made the first visit."""
    shutil.copytree(first_visit[1].profile, tmp_path / "phone", symlinks=True)
    handsets = []

    def start(**options):
        if handsets:
            handsets[-1].context.close()
        handsets.append(Handset(playwright, tmp_path / "phone", host.url, **options))
        return handsets[-1]

    yield start
    handsets[-1].context.close()
    assert [problem for handset in handsets for problem in handset.problems] == []


@pytest.fixture(scope="module")
def left_on(playwright, first_visit, tmp_path_factory):
    host, installed, _ = first_visit
    profile = shutil.copytree(installed.profile, tmp_path_factory.mktemp("on") / "phone", symlinks=True)
    with Handset(playwright, profile, host.url) as handset:
        handset.open()
        yield handset


@pytest.fixture
def running(left_on, host):
    """The app's home page, on a phone that several tests share, since Python is slow to start."""
    handset = left_on
    handset.page.evaluate("delete sessionStorage.hold, window.letGo?.()")
    app = handset.ready()
    app.goto(f"{handset.url}app/")
    yield app
    assert handset.problems == []


def open_example(app):
    from_menu(app, "#new-example")
    tap(app, "#end-tour")
    app.wait_for_selector("#who button")
    return app


def import_record(app, record):
    file = {"name": "game.json", "mimeType": "application/json", "buffer": json.dumps(record).encode()}
    app.set_input_files("#file", file)
    app.wait_for_selector("#who button")


def go_home(app):
    tap(app, "[data-open=menu]")
    tap(app.locator("#menu").get_by_role("link", name="Home"))


def stored_log(app):
    return app.evaluate("url => fetch(url + '/export').then(reply => reply.json())", app.url)["log"]


def test_an_iphone_is_led_to_the_home_screen_before_the_download_and_keeps_its_link(first_visit):
    *_, visit = first_visit
    assert visit["states"] == ["home-screen", "invited"]
    assert not any("service-worker" in path for path in visit["served before"])
    assert visit["opened"].endswith("/app/rules")


def test_a_first_visit_shows_its_progress_and_asks_no_other_host(first_visit):
    host, handset, visit = first_visit
    assert "Ready to use offline" in visit["ready"]
    assert any(0 < share < 1 for share in visit["progress"]) and max(visit["progress"]) == 1
    assert [url for url in visit["asked"] if not url.startswith((host.url, "blob:"))] == []
    assert [path for path in visit["served"] if not path.startswith(SUB_PATH)] == []
    assert handset.problems == []


def test_a_notebook_is_kept_offline_and_is_back_before_python_is(restart):
    position = max(
        (
            position
            for position in positions("standard")
            if len(position["record"]["players"]) == 4
            and len(position["record"]["log"]) <= 5
            and all(entry["type"] == "question" for entry in position["record"]["log"])
        ),
        key=lambda position: len(position["record"]["log"]),
    )
    *earlier, last = position["record"]["log"]
    handset = restart()
    app = handset.open()
    assert_accessible(handset.page)
    import_record(app, {**position["record"], "log": earlier[:-1]})
    Thumb(app).question(earlier[-1])
    before = Thumb(app).marks()

    handset = restart(draws=True)
    handset.context.add_init_script(HOLD_PYTHON)
    handset.page.goto(handset.url)
    handset.page.frame_locator("iframe").locator("#who button").first.wait_for()
    [app] = handset.page.main_frame.child_frames
    expect(app.locator("#grid table")).to_be_visible()
    assert Thumb(app).cells() == before
    Thumb(app).question(last)
    expect(app.locator("body.behind")).to_be_attached()
    tap(app, "[data-open=menu]")
    tap(app, "#invite")
    assert not handset.page.evaluate("phone.isReady")
    handset.page.evaluate("letGo()")
    handset.ready()
    expect(app.locator("#holds")).to_contain_text(f"{len(earlier) + 1} turns")
    tap(app, "#back")
    odds = position["expected"]["odds"]
    assert {cell for cell, (state, _) in Thumb(app).marks().items() if state != "lacks"} == {
        (card, place) for card, row in odds.items() for place in row
    }

    tap(app, "#grid .has:visible")
    expect(app.locator("#sheet-panel .reasons")).to_be_visible()
    tap(app, "#sheet-panel [data-close]")
    tap(app, "[data-open=menu]")
    with handset.page.expect_download() as download:
        tap(app, "#menu a[download]")
    assert [entry["cards"] for entry in json.loads(download.value.path().read_bytes())["log"]] == [
        entry["cards"] for entry in position["record"]["log"]
    ]

    # Its own code, as a link and then as a photo, which the decoder reads with the host down.
    tap(app, "#invite")
    link = app.wait_for_selector("#link", state="attached").input_value()
    photo = {"name": "photo.png", "mimeType": "image/png", "buffer": app.locator("#game-code").screenshot()}
    handset.page.goto(link[:-9])
    expect(app.locator("#code-refusal")).to_contain_text("The end of this code is missing")
    app.wait_for_selector("#start-camera")
    app.set_input_files("#photo", photo)
    expect(app.locator("#outcome")).to_contain_text("up to date")


def test_a_solo_game_is_played_offline_to_its_end_and_moves_to_a_server(running, client):
    app = running
    choose_language(app, "da")
    expect(app.locator("#ready")).to_contain_text("Klar")
    # Against one computer, the first guess ends the game.
    app.goto(f"{app.url}play?level1=sharp&level2=&level3=&bonus=off")
    tap(app, "#new-game .primary")
    app.wait_for_selector("#opening")
    deadline = time.monotonic() + 400
    while not app.locator("#ending").count():
        assert time.monotonic() < deadline, app.inner_text("body")
        # A page that changes under the thumb is looked at again.
        with suppress(Error):
            make_a_move(app)
    expect(app.locator("html[lang=da] #ending")).to_be_visible()
    app.evaluate(END_UNVEILING)
    tap(app, ".bar a")
    with app.page.expect_download() as download:
        from_my_games(app, "[data-export]")
    app.page.keyboard.press("Escape")
    choose_language(app, "en")
    home = client.post(
        "/notebooks/import", data={"file": download.value.path().open("rb")}, follow_redirects=True
    )
    assert "The case is closed" in home.text


def test_todays_case_is_dealt_as_a_server_deals_it(running, client):
    """A par comes of a whole game, so the computers have played alike too."""
    dates = [f"2027-03-0{day}" for day in (2, 3, 4)]
    running.wait_for_selector("#today [data-run]")
    alone = cases_in(running.evaluate(DEAL_AND_EXPORT, [running.url.rstrip("/"), dates]))
    for on in dates:
        client.post("/today", data={"date": on})
    assert alone == cases_in(client.get("/export").json)
    assert len(alone) == len(dates)


def cases_in(collection):
    tables = ((one["seating"], one["game"]) for one in collection["games"] if one["seating"].get("day"))
    return {seating["day"]: (seating["par"], seating["computers"], game) for seating, game in tables}


def choose_language(app, language):
    tap(app, "[data-open=menu]")
    tap(app, f"[name=language][value={language}]")
    app.wait_for_selector(f"html[lang={language}]")


def make_a_move(app):
    """Guesses at once, from the centre."""
    version, fields = app.get_attribute("#table", "data-version"), offered(app.content())
    if app.locator("[data-tray=accusation]").count():
        cards = (f".accusation [type=radio][name={category}]" for category in ("suspect", "weapon", "room"))
        controls = ["[data-tray=accusation]", *cards, "[data-confirm]", "#sure [value=accuse]"]
    else:
        controls = [
            f'.choice button[value="{fields["move"][-1]}"]' if fields else "#skip[aria-pressed=false]"
        ]
    for control in controls:
        if app.locator(control).count():
            app.evaluate(END_UNVEILING)
            # A lone button may press itself and be gone.
            tap(app, control, timeout=10_000 if len(controls) > 1 else 1500)
    let_time_pass(app.page, 1000)
    app.wait_for_selector(f'#table:not([data-version="{version}"])', state="attached", timeout=3000)


def test_the_browser_gives_the_same_answers_as_a_server(restart):
    names = ("standard", "wide", "large", "mistakes")
    records = [
        position["record"] for name in names for position in positions(name)[:: 3 if name == "large" else 20]
    ]
    estimated = [record_to_json(game(SIXTY_CARDS, 12, 0, seed=0, spectator=True))]
    given = json.dumps(
        [records + estimated, [position["record"] for position in positions("standard")[::24]]]
    )
    handset = restart(bypass_csp=True)
    # The test starts a Python of its own.
    handset.context.add_init_script(HOLD_PYTHON)
    handset.page.goto(handset.url)
    solved, advised = json.loads(
        handset.page.evaluate(
            """async ([source, given]) => {
              const release = JSON.parse(document.getElementById("release").textContent);
              const { loadProgram } = await import(`./app/static/${release.stamp}/phone/program.js`);
              const { pyodide } = await loadProgram(location.href, release, () => {});
              return pyodide.runPython(`${source}\\nimport gc; gc.enable()\\nanswers`)(given);
            }""",
            [Path(answers.__file__).read_text("utf-8"), given],
        )
    )
    native = json.loads(answers.answers(given))
    assert max(deals or 0 for _, deals, _, _ in solved) > 2**53
    assert solved[-1][2], "an estimate has a margin"
    for ours, theirs in zip(solved, native[0], strict=True):
        assert ours[:2] == theirs[:2]
        assert ours[2:] == [pytest.approx(part, abs=1e-9) for part in theirs[2:]]
    assert advised == native[1]


def test_a_turn_is_saved_while_a_long_count_is_under_way(running):
    record = game(SIXTY_CARDS, 12, 6, seed=0, spectator=True)
    app, page = running, running.page
    # The turn is sent just after Python has been handed the count.
    page.evaluate(
        """() => {
          const post = Worker.prototype.postMessage;
          window.replies = [];
          window.stopWatching = () => void (Worker.prototype.postMessage = post);
          Worker.prototype.postMessage = function (message) {
            const { url } = message.request;
            const note = ({ data: { result } }) => {
              if (!result) return;
              replies.push([url.split("/").pop(), result.isInterrupted]);
              this.removeEventListener("message", note);
            };
            this.addEventListener("message", note);
            post.call(this, message);
            const [notebook, rest] = url.split("/sheet");
            if (rest === "?patient") window.sent ??= Promise.resolve(notebook).then(window.send);
          };
        }"""
    )
    page.evaluate(
        f"() => {{ window.send = (url) => ({sending(record.cards[0], 'frames[0]')})([url, 'turn']); }}"
    )
    import_record(app, record_to_json(record))
    tap(app, "[data-view=grid]")
    expect(app.locator("#sheet")).to_contain_text("The odds are estimates")
    tap(app, "[data-view=cards]")
    replies = page.evaluate("stopWatching(), replies")
    saved = replies.index(["changes", False])
    assert ["sheet?patient", True] in replies[:saved] and ["sheet?patient", False] not in replies[:saved]


def test_a_turn_that_finds_no_room_is_not_confirmed_and_arrives_once_there_is_some(running):
    app = open_example(running)
    before, thumb = len(stored_log(app)), Thumb(app)
    app.page.evaluate("""() => {
      const put = IDBObjectStore.prototype.put;
      window.makeRoom = () => void (IDBObjectStore.prototype.put = put);
      IDBObjectStore.prototype.put = function (value, key) {
        if (key === "head") throw new DOMException("", "QuotaExceededError");
        return put.call(this, value, key);
      };
    }""")
    thumb.turn("plum rope study")
    expect(app.locator("#outbox")).to_contain_text("storage is full")
    assert len(stored_log(app)) == before
    url = app.url
    go_home(app)
    expect(app.locator("[data-when=full] a[download]")).to_be_visible()
    app.page.evaluate("makeRoom()")
    app.goto(url)
    thumb.settle()
    assert len(stored_log(app)) == before + 1


def test_reopening_gives_nothing_away_and_loses_nothing(running, left_on):
    """The last test on that phone, since it leaves Python held back."""
    handset = left_on
    handset.context.add_init_script(f"if (sessionStorage.hold) {{ {HOLD_PYTHON} }}")
    app = open_example(running)
    home, notebook = f"{handset.url}app/", app.url
    choose_help(app, "advice")

    with handset.page.expect_download():
        handset.page.evaluate("location.hash = '#/export'")
    app.wait_for_selector("#resume")

    assert_a_blank_sheet_prints_from_inside_the_frame(handset, app)

    app.goto(f"{home}notebooks/new")
    app.fill("#name-1", "Annemette")

    table = app.evaluate(
        """async (home) => {
          const post = (url, fields) => fetch(url, { method: "POST", body: new URLSearchParams(fields) });
          const { url } = await post(`${home}tables`, { name: "Anna", suspect: "plum" });
          await post(`${url}/sit`, { name: "Bo", suspect: "green" });
          await post(`${url}/start`, {});
          return url;
        }""",
        home,
    )
    app.goto(table)
    tap(app, "#covered .primary")
    app.wait_for_selector("#opening .playing-card")
    app = handset.open()
    expect(app.locator("#covered")).to_be_visible()
    assert not app.locator(".playing-card").count()
    app.goto(f"{home}notebooks/new")
    expect(app.locator("#name-1")).to_have_value("Annemette")

    app.goto(notebook)
    choose_help(app, "coach")
    app.wait_for_function("() => localStorage['casefile:last-reply'].includes('data-help=\\\\\"coach')")
    handset.page.evaluate("sessionStorage.hold = true")
    handset.page.reload()
    expect(handset.page.frame_locator("iframe").locator("#sheet[data-help=coach]")).to_be_visible()


def choose_help(app, level):
    tap(app, "[data-open=menu]")
    tap(app, "#menu [data-panel$='/help']")
    tap(app, f"#sheet-panel [value={level}]")
    app.wait_for_selector(f"#sheet[data-help={level}]")


def assert_a_blank_sheet_prints_from_inside_the_frame(handset, app):
    from_menu(app, "#print-blank")
    app.wait_for_selector("#blanks")
    app.evaluate("addEventListener('beforeprint', () => (document.title = 'printing'))")
    tap(app, "#print")
    app.wait_for_function("() => document.title === 'printing'")
    assert handset.page.pdf(format="Letter").count(b"/Type /Page\n") == 1


def sending(card, sender="window"):
    return SEND.replace("CARD", json.dumps(card)).replace("fetch", f"{sender}.fetch")


def test_neither_a_second_tab_nor_a_cleared_storage_loses_a_turn(restart):
    """On one phone, since Python is slow to start."""
    handset = restart()
    assert_a_second_tab_takes_over_and_the_first_cannot_write_even_if_it_is_never_told(handset)
    assert_a_cleared_storage_is_filled_again_or_else_its_only_copy_is_offered(handset)


def assert_a_second_tab_takes_over_and_the_first_cannot_write_even_if_it_is_never_told(handset):
    # As in some WebKits, which isolate the page and still have no shared memory.
    handset.context.add_init_script("delete window.SharedArrayBuffer")
    deafness = handset.page.add_init_script("window.BroadcastChannel = class { postMessage() {} }")
    first = open_example(handset.open())
    url, before = first.url, len(stored_log(first))
    first.evaluate(
        f"""(url) => void (async () => {{
          for (let number = 0; ; number += 1) {{
            if (await ({sending("rope")})([url, `first ${{number}}`])) top.confirmed = number + 1;
            await new Promise((resolve) => setTimeout(resolve, 100));
          }}
        }})()""",
        url,
    )
    handset.page.wait_for_function("() => window.confirmed")
    tab = handset.context.new_page()
    second = handset.open(tab)
    expect(handset.page.get_by_text("open in another tab")).to_be_visible()
    assert second.evaluate(sending("rope"), [url, "second"])
    confirmed = [f"first {number}" for number in range(handset.page.evaluate("confirmed"))]
    ids = [entry["id"] for entry in stored_log(second)[before:]]
    assert ids == [*confirmed, "second"]

    deafness.close()
    with handset.page.expect_navigation():
        tap(handset.page.get_by_role("button", name="Use it here"))
    assert [entry["id"] for entry in stored_log(handset.ready())[before:]] == ids
    tab.close()


def assert_a_cleared_storage_is_filled_again_or_else_its_only_copy_is_offered(handset):
    page, app = handset.page, handset.ready()
    before = len(stored_log(app))
    # This closes the connection too.
    cleared = {"origin": page.evaluate("origin"), "storageTypes": "indexeddb,local_storage"}
    handset.context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)
    Thumb(app).turn("plum rope study")
    Thumb(app).settle()
    # With no change to save, on coming back to the page.
    page.evaluate(CLEAR)
    page.evaluate("document.onvisibilitychange()")
    app = handset.open()
    tap(app, "#resume")
    app.wait_for_selector("#who button")
    assert len(stored_log(app)) == before + 1

    # Another tab has begun anew on the empty disk by the time that this one hears of it.
    page.evaluate("document.onvisibilitychange = null")
    page.evaluate(CLEAR)
    tab = handset.context.new_page()
    tab.add_init_script("window.BroadcastChannel = class { postMessage() {} }")
    handset.open(tab, "#/")
    page.evaluate("new BroadcastChannel(`casefile ${location.href}`).postMessage('taking over')")
    with page.expect_download() as download:
        tap(state(page, "cleared"), "button")
    [notebook] = json.loads(download.value.path().read_bytes())["notebooks"]
    assert len(notebook["record"]["log"]) == before + 1

    # Clearing all of a site's data takes its service worker first, and a reload would end the only copy.
    open_example(tab.main_frame.child_frames[0])
    handset.context.new_cdp_session(tab).send("Storage.clearDataForOrigin", cleared | {"storageTypes": "all"})
    with tab.expect_download() as download:
        tap(state(tab, "cleared"), "button")
    assert len(json.loads(download.value.path().read_bytes())["notebooks"]) == 1


def state(page, name):
    return page.locator(f"[data-state={name}]:visible")


def test_on_the_home_screen_the_insets_count_once_a_file_is_shared_and_a_lost_storage_loses_no_turn(restart):
    handset = restart()
    handset.context.add_init_script(iphone(on_home_screen=True))
    size, insets = INSETS["upright"]
    page = handset.page
    page.set_viewport_size(size)
    handset.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    app = open_example(handset.open())
    keys = app.locator("#other").bounding_box()
    assert 0 <= size["height"] - insets["bottom"] - keys["y"] - keys["height"] < 10
    assert (
        insets["top"] <= app.locator(".sheet-tabs button >> nth=0").bounding_box()["y"] < insets["top"] + 10
    )

    before = len(stored_log(app))
    page.evaluate(FALL_SILENT)
    Thumb(app).turn("green dagger garage")
    page.wait_for_function("() => window.isAsked")
    page.clock.run_for(16_000)
    with page.expect_navigation():
        tap(state(page, "lost"), "button")
    app = handset.ready()
    Thumb(app).settle()
    assert len(stored_log(app)) == before + 1

    page.evaluate("refusals.push('NotAllowedError')")
    tap(app, "[data-open=menu]")
    tap(app, "#menu a[download]")
    tap(app, "#save-file")
    [(_, text)] = eventually(lambda: page.evaluate("shared"))
    assert len(json.loads(text)["log"]) == len(stored_log(app))

    page.keyboard.press("Escape")
    page.evaluate(LOSE)
    Thumb(app).turn("plum rope study")
    expect(state(page, "lost")).to_be_visible()
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('outbox:')).length") == 1


def test_an_update_waits_whole_in_the_background_and_migrates_the_database(restart, host, tmp_path):
    script = "INSERT INTO sheet_notes (game, seat, help) SELECT id, -1, 'coach' FROM notebooks;"
    migration = (
        f"from {schema.__name__} import MIGRATIONS\n(MIGRATIONS / '900_help.sql').write_text({script!r})"
    )
    build(tmp_path / "new", SEEDED + migration)
    [program] = (tmp_path / "new").glob("entry/*/*")
    sound = program.read_bytes()
    program.write_bytes(sound[:-1])
    handset = restart()
    app = open_example(handset.open())
    url, log = app.url, stored_log(app)
    update = """async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing ?? registration.waiting;
      while (worker?.state === "installing") await new Promise((done) => (worker.onstatechange = done));
      return Boolean(registration.waiting);
    }"""
    host.folder, host.is_up, host.asked[:] = tmp_path / "new", True, []
    assert not handset.page.evaluate(update)
    assert any(path.endswith(program.name) for path in host.asked)
    go_home(app)
    expect(app.locator("[data-when=update-broken]")).to_be_visible()
    tap(app, "#resume")
    app.wait_for_selector("#who button")
    assert stored_log(app) == log

    program.write_bytes(sound)
    # A check of the page's own may have met the damaged file just now.
    assert handset.page.evaluate(update) or handset.page.evaluate(update)
    assert {Path(path).name for path in host.asked} == {"service-worker.js", program.name}
    host.is_up = False
    assert app.evaluate(sending("rope"), [url, "meanwhile"])
    expect(app.locator("#sheet[data-help=odds]")).to_be_visible()
    go_home(app)
    with handset.page.expect_navigation():
        tap(app, "#update")
    app = handset.ready()
    tap(app, "#resume")
    expect(app.locator("#sheet[data-help=coach]")).to_be_visible()
    assert stored_log(app)[:-1] == log


def test_a_browser_that_blocks_storage_says_so(restart):
    handset = restart()
    for script in (
        "delete Navigator.prototype.serviceWorker",
        "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }",
    ):
        page = handset.context.new_page()
        page.add_init_script(script)
        page.goto(handset.url)
        expect(page.locator("[data-state=blocked]:visible")).to_be_visible()
    assert_accessible(page)


def test_an_old_phone_downloads_nothing_and_a_download_that_breaks_off_can_be_tried_again(
    playwright, site, tmp_path
):
    shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("*.wasm.xz"))
    with (
        Host(tmp_path / "site") as host,
        Handset(playwright, tmp_path / "phone", host.url, locale="da") as handset,
    ):
        for script in (
            "delete window.WebAssembly",  # Lockdown Mode
            NO_LOOKBEHIND,  # iOS 16.3
            "CSS.supports = (...given) => !given.join().includes('color-mix')",  # Chrome 110
        ):
            page = handset.context.new_page()
            page.add_init_script(script)
            page.goto(host.url)
            expect(page.locator("[data-state=unsupported]:visible")).to_contain_text("iOS 16.4")
        assert [path for path in host.asked if path.endswith((".xz", "service-worker.js"))] == []

        handset.page.goto(host.url)
        expect(handset.page.locator("[data-state]:visible")).to_contain_text("ikke hentet færdig")
        host.folder = site
        tap(handset.page.get_by_role("button", name="Prøv igen"))
        handset.page.wait_for_selector("[data-state=starting]:visible")
