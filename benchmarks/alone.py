"""Measures the site in Chromium, beside an earlier release's. It needs Linux, to weigh the browser."""

import gzip
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, repeat, zip_longest
from pathlib import Path
from random import Random
from typing import Any

import click
from phones.chromium import Chromium

from tests.support.server import ROOT
from tests.support.site import Host

POSITIONS = ROOT / "tests" / "positions" / "standard.jsonl"
LEVELS = ("odds", "advice")
Figures = Iterator[tuple[str, float]]
# A mobile network with a fair signal.
_NETWORK = {"offline": False, "latency": 100, "downloadThroughput": 500_000, "uploadThroughput": 100_000}
_APP = "(frames[0] ?? window)"
# A message that a frame's script sends arrives after that frame's layout and painting.
_PAINTED = """const painted = () => new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = resolve;
  requestAnimationFrame(() => port2.postMessage(null));
});"""
# Taps a question in. It gives the time from the last tap until the saved turn's news has been painted.
_TURN = """async ({ by, cards, shown }) => {
  const isWaiting = () => Object.keys(localStorage).some((key) => key.includes("outbox:"));
  let lastTap;
  async function tap(selector) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    lastTap = performance.now();
    // A click with no count is a key's, which also moves the focus.
    document.querySelector(selector).dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
  }
  await tap(`#who [data-seat="${by}"]`);
  for (const card of cards) await tap(`[data-pick="${card}"]`);
  await tap(shown.length ? `[data-do=answer][data-value="${shown[0].by}"]` : "[data-do=close]");
  if (!isWaiting()) await tap(`#answers [data-do=seen][data-value='${JSON.stringify(shown[0].card)}']`);
  while (isWaiting()) {
    await new Promise((resolve) => document.addEventListener("sheet:shown", resolve, { once: true }));
  }
  await painted();
  return performance.now() - lastTap;
}"""
# From a tap that supposes something of a card until what follows has been painted.
_SUPPOSE = """async (query) => {
  const panel = document.getElementById("sheet-panel"), button = document.createElement("button");
  button.dataset.panel = `${document.getElementById("sheet").dataset.url}/suppose?${query}`;
  document.body.append(button);
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  const start = performance.now();
  button.click();
  await new Promise((resolve) => panel.addEventListener("htmx:afterSwap", resolve, { once: true }));
  await painted();
  const taken = performance.now() - start, isOpen = Boolean(panel.querySelector("[data-unsuppose]"));
  panel.querySelector(isOpen ? "[data-unsuppose]" : "[data-close]").click();
  button.remove();
  return [isOpen ? "  to a supposition, ms" : "  to a settled one, with its reasons, ms", taken];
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
  const asker = frames[0]?.document.querySelector("#who [aria-pressed=true]");
  if (asker && splash.hidden) window.padAt = performance.now();
  else requestAnimationFrame(look);
})();"""
_NOTE_WORDS = """(function look() {
  const isDrawn = performance.getEntriesByType("paint").length;
  if (isDrawn && document.querySelector("[data-state]:not([hidden])")) window.wordsAt = performance.now();
  else requestAnimationFrame(look);
})();"""


def six_player_games(count: int) -> list[dict[str, Any]]:
    records = [json.loads(line)["record"] for line in POSITIONS.read_text("utf-8").splitlines()]
    usual = [
        record
        for record in records
        if len(record["players"]) == 6 and all(entry["type"] == "question" for entry in record["log"])
    ]
    return sorted(usual, key=lambda record: -len(record["log"]))[:count]


def turn_times(browser: Chromium, home: str, games: list[dict[str, Any]], level: str) -> Figures:
    """With no advice to wait for, each turn is followed by a supposition, in a release that has them."""
    chance = Random(1)

    def call(function: str, value: object) -> Any:
        # The app's frame, where there is one, gives the function its globals.
        scope = f"const {{ document, location, localStorage }} = {_APP}, HOME = {json.dumps(home)};"
        # With one pause for all, each tap would fall at the same point between two frames.
        scope += f"const PAUSE = {chance.uniform(150, 167)}; {_PAINTED}"
        return browser.run(f"{{ {scope} ({function})({json.dumps(value)}) }}")

    for game in games:
        # Other names keep an earlier round's results from being used again.
        players = [
            {**player, "name": f"{seat} {time.time_ns() % 9973}"}
            for seat, player in enumerate(game["players"])
        ]
        call(_IMPORT, json.dumps({**game, "players": players, "log": [], "sheet_notes": {"help": level}}))
        browser.wait_for(f"Boolean({_APP}.document.querySelector('#who [aria-pressed=true]'))")
        supposes = level == "odds" and browser.run(f"Boolean({_APP}.document.getElementById('supposed'))")
        cards = [card for cards in game["deck"].values() for card in cards if card not in game["hand"]]
        for number, entry in enumerate(game["log"]):
            yield f"Last tap to the news, with {level}, ms", call(_TURN, entry)
            if supposes:
                seat = (game["me"] + 1 + number % 5) % 6
                yield call(_SUPPOSE, f"card={cards[number % len(cards)]}&place={seat}")
            elif level == "odds":
                # It keeps the releases at the same turn of the same game.
                yield "", 0


def sizes(site: Path) -> Figures:
    files = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    yield "The whole site, gzipped, MB", sum(len(gzip.compress(file)) for file in files) / 1e6
    yield "  from a host that doesn't compress, MB", sum(map(len, files)) / 1e6


def first_words(profile: Path, url: str) -> Figures:
    with Chromium(profile) as browser:
        browser.before_each_page(_NOTE_WORDS)
        browser.send("Network.enable")
        browser.send("Network.emulateNetworkConditions", None, **_NETWORK)
        browser.send("Page.navigate", url=url)
        yield "First words and a bar, at 4 Mbit/s and 100 ms, ms", browser.wait_for("window.wordsAt")


def first_visit(profile: Path, url: str, game: dict[str, Any]) -> Figures:
    with Chromium(profile) as browser:
        browser.before_each_page("")
        began, worked = time.perf_counter(), browser.cpu_seconds()
        browser.open_site(url)
        next(turn_times(browser, f"{url}app/", [game], "odds"))
        yield "First visit, from loopback, to a saved turn, s", time.perf_counter() - began
        yield "  processor time, s", browser.cpu_seconds() - worked


def reopening(profile: Path, url: str) -> Figures:
    with Chromium(profile) as browser:
        browser.before_each_page(_NOTE_PAD)
        worked = browser.cpu_seconds()
        browser.open_site(url)
        yield "Reopening: sheet shown and pad usable, ms", browser.wait_for("window.padAt")
        yield (
            "Reopening: Python ready, ms",
            browser.run("performance.getEntriesByName('python-ready')[0].startTime"),
        )
        yield "  processor time, ms", (browser.cpu_seconds() - worked) * 1000


def playing(profile: Path, url: str, games: list[dict[str, Any]], is_slowed: bool) -> Figures:
    with Chromium(profile) as browser:
        browser.open_site(url)
        for level in LEVELS:
            yield from turn_times(browser, f"{url}app/", games, level)
        yield "Memory of the page's process after the games, MB", browser.megabytes()[0]
        browser.send("HeapProfiler.collectGarbage")
        time.sleep(1)
        yield "  once its garbage is collected, MB", browser.megabytes()[0]
        if is_slowed:
            with browser.throttled() as slowing:
                yield "Slowed by a factor of", slowing
                for what, taken in turn_times(browser, f"{url}app/", games[:1], "odds"):
                    yield what and f"  slowed: {what.strip()}", taken


@click.command(context_settings={"show_default": True})
@click.argument("others", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--starts", default=3, help="Times to reopen the site, each in a new browser.")
@click.option(
    "--games",
    default=1,
    type=click.IntRange(1),
    help="Six-player games to tap in, at each level.",
)
@click.option("--slowed", is_flag=True, help="Then one more, with Python slowed four times.")
def main(others: tuple[Path, ...], starts: int, games: int, slowed: bool) -> None:
    """OTHERS are checkouts of other releases, or their built sites. They take turns with this one."""
    game, *_ = played = six_player_games(games)
    figures: dict[str, dict[Host, list[float]]] = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        scratch, hosts = Path(stack.enter_context(tempfile.TemporaryDirectory())), []
        for number, site in enumerate((ROOT, *others)):
            if not (site / "index.html").exists():
                checkout, site = site, scratch / f"site-{number}"
                subprocess.run([sys.executable, "app.py", "site", site], cwd=checkout, check=True)
            hosts.append(stack.enter_context(Host(site)))

        def phone(host: Host) -> Path:
            return scratch / str(host.server_port)

        runs = [(host, sizes(host.folder)) for host in hosts]
        runs += [(host, first_words(phone(host).with_suffix(".slow"), host.url)) for host in hosts]
        runs += [(host, first_visit(phone(host), host.url, game)) for host in hosts]
        runs += [(host, reopening(phone(host), host.url)) for host in hosts * starts]
        for host, run in runs:
            for what, value in run:
                figures[what][host].append(value)
        # The releases alternate at each turn, so that whatever else the machine does slows them alike.
        plays = [zip(repeat(host), playing(phone(host), host.url, played, slowed)) for host in hosts]
        for host, (what, value) in chain(*plays) if slowed else filter(None, chain(*zip_longest(*plays))):
            figures[what][host].append(value)
    print(f"{'median / worst':52}" + "".join(f"{path.name:>20}" for path in (Path("this"), *others)))
    figures.pop("", None)
    for what, values in figures.items():
        cells = (
            f"{statistics.median(own):.1f} / {max(own):.1f}" if own else "" for own in map(values.get, hosts)
        )
        print(f"{what:52}" + "".join(f"{cell:>20}" for cell in cells))


if __name__ == "__main__":
    main()
