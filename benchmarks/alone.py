"""Measures the site in Chromium, with the native app beside it. It needs Linux, to weigh the browser."""

import gzip
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import click
from phones.chromium import Chromium

from assistant.site.build import build
from tests.support.server import ROOT, Server
from tests.support.site import Host

POSITIONS = ROOT / "tests" / "positions" / "standard.jsonl"
LEVELS = ("odds", "advice")
_APP = "(frames[0] ?? window)"
# Taps a question in. It gives the time from the last tap to the frame that shows the saved turn's sheet.
_TURN = """async ({ by, cards, shown }) => {
  const isWaiting = () => Object.keys(localStorage).some((key) => key.includes("outbox:"));
  let lastTap;
  async function tap(selector) {
    await new Promise((resolve) => setTimeout(resolve, 150));
    lastTap = performance.now();
    document.querySelector(selector).click();
  }
  await tap(`#who [data-seat="${by}"]`);
  for (const card of cards) await tap(`#grid [data-pick="${card}"]`);
  await tap(shown.length ? `[data-do=answer][data-value="${shown[0].by}"]` : "[data-do=close]");
  if (!isWaiting()) await tap(`#answers [data-do=seen][data-value='${JSON.stringify(shown[0].card)}']`);
  while (isWaiting()) {
    await new Promise((resolve) => document.addEventListener("sheet:shown", resolve, { once: true }));
  }
  await new Promise(requestAnimationFrame);
  return performance.now() - lastTap;
}"""
_IMPORT = """async (text) => {
  const body = new FormData();
  body.append("file", new Blob([text]), "game.json");
  const options = { method: "POST", body, headers: { "HX-Request": "true" } };
  const reply = await (frames[0] ?? window).fetch(HOME + "notebooks/import", options);
  document.body.replaceChildren();
  location.href = reply.headers.get("HX-Redirect");
}"""
_NOTE_PAD = """if (window === top) (function look() {
  if (frames[0]?.document.querySelector("#answers button") && splash.hidden) window.padAt = performance.now();
  else requestAnimationFrame(look);
})();"""
_START = """
import pathlib, sys
from assistant.web import create_app
from assistant.web.settings import Settings
create_app(Settings(pathlib.Path(sys.argv[1]))).test_client().get("/")
"""


def six_player_games(count: int) -> list[dict[str, Any]]:
    records = [json.loads(line)["record"] for line in POSITIONS.read_text("utf-8").splitlines()]
    usual = [
        record
        for record in records
        if len(record["players"]) == 6 and all(entry["type"] == "question" for entry in record["log"])
    ]
    return sorted(usual, key=lambda record: -len(record["log"]))[:count]


def turn_times(browser: Chromium, home: str, games: list[dict[str, Any]], level: str) -> list[float]:
    def call(function: str, value: object) -> Any:
        # The app's frame, where there is one, gives the function its globals.
        scope = f"const {{ document, location, localStorage }} = {_APP}, HOME = {json.dumps(home)};"
        return browser.run(f"{{ {scope} ({function})({json.dumps(value)}) }}")

    times = []
    for game in games:
        # Other names keep an earlier round's results from being used again.
        players = [
            {**player, "name": f"{seat} {time.time_ns() % 9973}"}
            for seat, player in enumerate(game["players"])
        ]
        call(_IMPORT, json.dumps({**game, "players": players, "log": [], "sheet_notes": {"help": level}}))
        browser.wait_for(f"Boolean({_APP}.document.querySelector('#answers button'))")
        times += [call(_TURN, entry) for entry in game["log"]]
    return times


def native_start(folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", _START, folder], cwd=ROOT, check=True)
    return (time.perf_counter() - start) * 1000


def report(what: str, values: list[float], unit: str = "ms") -> None:
    print(f"{what:58}{statistics.median(values):9.1f}{max(values):9.1f} {unit}", flush=True)


def first_visit(profile: Path, url: str, game: dict[str, Any]) -> None:
    with Chromium(profile) as browser:
        began = time.perf_counter()
        browser.open_site(url)
        report("First visit, from loopback", [(time.perf_counter() - began) * 1000])
        report("  memory then: the page's process", [browser.megabytes()[0]], "MB")
        turn_times(browser, f"{url}app/", [{**game, "log": game["log"][:6]}], "odds")


def reopening(profile: Path, url: str, starts: int) -> None:
    pads, readies, natives = [], [], []
    for _ in range(starts):
        with Chromium(profile) as browser:
            browser.send("Page.enable")
            browser.send("Page.addScriptToEvaluateOnNewDocument", source=_NOTE_PAD)
            # The browser's own start is not the site's.
            time.sleep(2)
            browser.open_site(url)
            pads.append(browser.wait_for("window.padAt"))
            readies.append(browser.run("performance.getEntriesByName('python-ready')[0].startTime"))
        natives.append(native_start(profile.with_name("native")))
    report("Reopening offline: sheet shown and pad usable", pads)
    report("Reopening offline: Python ready", readies)
    report("  native: from a new process to its first page", natives)


def playing(profile: Path, url: str, games: list[dict[str, Any]]) -> None:
    with Chromium(profile) as browser:
        time.sleep(2)
        empty = browser.megabytes()[1]
        browser.open_site(url)
        for level in LEVELS:
            report(
                f"Last tap to the saved sheet, with {level}", turn_times(browser, f"{url}app/", games, level)
            )
        page, whole = browser.megabytes()
        report("Memory after those games: the page's process", [page], "MB")
        report("  all the browser's processes, less an empty browser", [whole - empty], "MB")
        browser.send("HeapProfiler.collectGarbage")
        time.sleep(2)
        report("  the page's process, once its garbage is collected", [browser.megabytes()[0]], "MB")
        with browser.throttled() as slowing:
            for level in LEVELS:
                times = turn_times(browser, f"{url}app/", games[:1], level)
                report(f"  with {level}, and the worker {slowing:.1f} times slower", times)
        with Server(profile.with_name("data")) as server:
            home = f"http://127.0.0.1:{server.port}/"
            browser.send("Page.navigate", url=home)
            browser.wait_for("!window.phone && document.readyState === 'complete'")
            report("  native: with odds, from a server", turn_times(browser, home, games, "odds"))


@click.command(context_settings={"show_default": True})
@click.option("--games", default=2, help="Six-player games to tap in, at each level of help.")
@click.option("--starts", default=5, help="Times to reopen the site, each in a new browser.")
def main(games: int, starts: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        build(site)
        print(f"{'':58}{'median':>9}{'worst':>9}")
        packed = sum(len(gzip.compress(path.read_bytes())) for path in site.rglob("*") if path.is_file())
        report("The whole site, gzipped", [packed / 1e6], "MB")
        with Host(site) as host:
            profile, chosen = Path(scratch, "profile"), six_player_games(games)
            first_visit(profile, host.url, chosen[0])
            host.is_up = False
            reopening(profile, host.url, starts)
            playing(profile, host.url, chosen)


if __name__ == "__main__":
    main()
