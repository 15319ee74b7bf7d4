"""Kills the browser while turns are being saved, and checks that each confirmed turn is there exactly once.

As the outbox does, it sends again the turn that was on its way.
"""

import json
import random
import sys
import tempfile
import time
from pathlib import Path

import click
from phones.chromium import Chromium

from assistant.run.phone.build import build
from tests.support.site import Host

# Each turn carries its number. They are ignored entries, so that the log stays possible.
_SEND = """(async (url, number) => {
  for (window.confirmed = number - 1; ; window.confirmed = number++) {
    const entries = [{ type: "cleared", card: "rope", ignored: true, number }];
    const body = JSON.stringify({ id: `turn ${number}`, action: "add", entries });
    const options = { method: "POST", body, headers: { "HX-Request": "true" } };
    const reply = await frames[0].fetch(`${url}/changes`, options);
    if (!reply.headers.has("Casefile-Version")) throw new Error(reply.status);
  }
})"""
# The kill follows a confirmation at once, or falls somewhere in the next turn.
_NEXT = """new Promise((done) => {
  const last = confirmed, look = () => (confirmed > last ? done(confirmed) : setTimeout(look));
  look();
})"""


def stored(browser: Chromium, notebook: str) -> list[int]:
    log = browser.run(f"fetch({json.dumps(notebook + '/export')}).then((reply) => reply.json())")["log"]
    return [entry["number"] for entry in log if "number" in entry]


def run(profile: Path, url: str, kills: int) -> dict[str, int]:
    rng, confirmed = random.Random(1), 0
    counts = dict.fromkeys(("kills", "confirmed", "lost", "doubled", "saved but unconfirmed"), 0)
    with Chromium(profile) as browser:
        browser.open_site(url)
        notebook = browser.run(
            "fetch('app/notebooks/example', { method: 'POST' }).then((reply) => reply.url)"
        )
    for round_number in range(kills + 1):
        with Chromium(profile) as browser:
            browser.open_site(url)
            numbers = stored(browser, notebook)
            counts["lost"] = max(counts["lost"], len(set(range(1, confirmed + 1)).difference(numbers)))
            counts["doubled"] = max(counts["doubled"], len(numbers) - len(set(numbers)))
            counts["saved but unconfirmed"] += confirmed + 1 in numbers
            if round_number < kills:
                browser.run(f"void {_SEND}({json.dumps(notebook)}, {confirmed + 1})")
                for _ in range(rng.randint(1, 3)):
                    began, confirmed = time.monotonic(), browser.run(_NEXT)
                time.sleep(rng.choice((0, rng.random())) * min(time.monotonic() - began, 0.1))
                browser.kill()
                counts["kills"] += 1
    return counts | {"confirmed": confirmed}


@click.command(context_settings={"show_default": True})
@click.option("--kills", default=100)
def main(kills: int) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        build(site := Path(scratch, "site"))
        with Host(site) as host:
            counts = run(Path(scratch, "profile"), host.url, kills)
    print(json.dumps(counts))
    sys.exit(bool(counts["lost"] or counts["doubled"]))


if __name__ == "__main__":
    main()
