"""A phone that has release 1.0's site, a notebook with two waiting turns, and a solo game, updates with all.

The fixture is that release's service worker, and what its site had stored in Chromium. Never edit it.
"""

import json
import os
import shutil

from playwright.sync_api import expect

from tests.support.handset import Handset
from tests.support.pad import Thumb
from tests.support.server import ROOT
from tests.support.site import SUB_PATH, Host

RELEASED = ROOT / "tests" / "fixtures" / "phone-1"
INSTALL = """async ([path, { items, localStorage: stored }, file]) => {
  const shelve = (name, entries) => new Promise((resolve) => {
    const opening = indexedDB.open(`casefile ${name} ${path}`);
    opening.onupgradeneeded = () => {
      const shelf = opening.result.createObjectStore("items");
      for (const [key, value] of entries) shelf.put(value, key);
    };
    opening.onsuccess = () => resolve(opening.result.close());
  });
  const bytes = Uint8Array.from(file.match(/../g), (pair) => parseInt(pair, 16));
  const block = (_, number) => [number, bytes.slice(number * 4096, (number + 1) * 4096)];
  await shelve("games", [...Object.entries(items), ...Array.from({ length: bytes.length / 4096 }, block)]);
  await shelve("compiled", [["runtime", bytes]]);
  Object.assign(localStorage, stored);
  await navigator.serviceWorker.register("service-worker.js");
  await navigator.serviceWorker.ready;
}"""
# As that release's Update button does it.
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker.state === "installing") await new Promise((done) => (worker.onstatechange = done));
  await new Promise((done) => {
    navigator.serviceWorker.oncontrollerchange = done;
    registration.waiting.postMessage("update");
  });
}"""
NO_COLOR_MIX = "CSS.supports = (...given) => !given.join().includes('color-mix')"
CANNOT_START = """Worker.prototype.postMessage = function () { this.onerror({ message: "A fault." }); };
navigator.serviceWorker.addEventListener("controllerchange", () => (window.isReplaced = true));"""
# For icons that appear later. Chromium keeps a whole document for each time that it loads the sprite.
SPRITE_LOADS = """async () => {
  performance.clearResourceTimings();
  for (let count = 0; count < 3; count += 1) {
    const icon = document.body.appendChild(document.querySelector("svg.icon").cloneNode(true));
    while (!icon.getBBox().width) await new Promise(requestAnimationFrame);
  }
  return performance.getEntriesByType("resource").filter(({ name }) => name.includes(".svg")).length;
}"""


def test_the_games_and_the_waiting_turns_come_along(playwright, site, tmp_path):
    (old := tmp_path / "old").mkdir()
    worker = (RELEASED / "service-worker.js").read_text("utf-8")
    (old / "service-worker.js").write_text(
        worker.replace("{{ files | tojson }}", "{}").replace("{{ page | tojson }}", '"1.0"'), "utf-8"
    )
    # Or the host would say that the new one is no newer.
    os.utime(old / "service-worker.js", (1e9, 1e9))
    with Host(old) as host, Handset(playwright, tmp_path / "phone", host.url) as handset:
        page, text = handset.page, (RELEASED / "storage.json").read_text("utf-8")
        stored = json.loads(text.replace(json.loads(text)["site"], host.url))
        page.goto(host.url)
        page.evaluate(INSTALL, [SUB_PATH, stored, (RELEASED / "casefile.sqlite3").read_bytes().hex()])
        page.reload()
        assert page.inner_text("body") == "1.0"
        host.folder = site
        page.evaluate(UPDATE)
        host.is_up = False

        # That release ran in Chrome 110.
        page.add_init_script(NO_COLOR_MIX)
        app = handset.open()
        app.wait_for_selector("#who button")
        Thumb(app).settle()
        log = app.evaluate("url => fetch(url + '/export').then(reply => reply.json())", app.url)["log"]
        assert [entry.get("cards") for entry in log] == [
            *(entry.get("cards") for entry in stored["log"]),
            ["green", "dagger", "kitchen"],
            ["white", "wrench", "garage"],
        ]
        assert app.evaluate(SPRITE_LOADS) == 0
        app.goto(host.url + stored["table"])
        expect(app.locator("#opening")).to_be_visible()
        assert [one["name"] for one in page.evaluate("indexedDB.databases()")] == [
            f"casefile games {SUB_PATH}"
        ]

        # A release that can't start takes the next one.
        host.folder, host.is_up = shutil.copytree(site, tmp_path / "next"), True
        with (host.folder / "service-worker.js").open("a") as worker_file:
            worker_file.write("// Mended.")
        page.add_init_script(CANNOT_START)
        page.reload()
        expect(page.locator("[data-state=failed]:visible")).to_be_visible()
        page.wait_for_function("() => window.isReplaced")
        assert handset.problems == []
