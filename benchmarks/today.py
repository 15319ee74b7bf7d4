"""Times the opening of Today's case beside an ordinary game's, on a server and on the phone alone.

Each is the request that deals and the page that it leads to. Every date is new, so no par is remembered.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

import click
from phones.chromium import Chromium

from tests.support.server import ROOT, Server
from tests.support.site import Host

_OPEN = """(async () => {
  const start = performance.now(), body = new URLSearchParams({ date: %s });
  const reply = await (frames[0] ?? window).fetch(%s, { method: "POST", body });
  if (!(await reply.text()).includes('id="opening"')) throw new Error("no game was dealt");
  return performance.now() - start;
})()"""


def report(where: str, browser: Chromium, home: str, days: int) -> None:
    """Today's case goes first, so its worst includes all that a first game has to load."""
    dates = [json.dumps(str(date(2027, 1, 1) + timedelta(day))) for day in range(days)]
    pairs = [
        [browser.run(_OPEN % (on, json.dumps(home + path))) for path in ("today", "play")] for on in dates
    ]
    for what, times in zip(("Today's case", "an ordinary game"), zip(*pairs, strict=True), strict=True):
        print(f"{where:13}{what:18}{statistics.median(times):7.0f} / {max(times):.0f} ms")


@click.command(context_settings={"show_default": True})
@click.option("--days", default=30, help="Dates to open.")
@click.option("--site", type=click.Path(exists=True, path_type=Path), help="A site that is built already.")
def main(days: int, site: Path | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Server(Path(folder, "data"), pauses=None) as server, Chromium(Path(folder, "one")) as browser:
            browser.send("Page.navigate", url=(home := f"http://127.0.0.1:{server.port}/"))
            browser.wait_for("Boolean(document.getElementById('today'))")
            report("server", browser, home, days)
        if site is None:
            subprocess.run(
                [sys.executable, "app.py", "site", site := Path(folder, "site")], cwd=ROOT, check=True
            )
        with Host(site) as host, Chromium(Path(folder, "other")) as browser:
            browser.open_site(host.url)
            report("phone alone", browser, f"{host.url}app/", days)


if __name__ == "__main__":
    main()
