"""Plays whole solo games in Chromium at their own pace, and counts the taps and the waiting.

The player taps at once, never taps Faster or Skip, and leaves alone a button that presses itself. It asks at
random, and after so many questions it reads the case file and accuses. A round runs from one of its turns to
the next, so the opening and the last turn are left out.
"""
# mypy: allow-untyped-calls

import statistics
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import click
from playwright.sync_api import Page, sync_playwright

from assistant.engine import events
from assistant.game import sight
from assistant.store import tables
from assistant.store.database import Database
from tests.support.browser import launch, new_phone
from tests.support.server import Server
from tests.support.table_browser import Player, stored_game, table_id
from tests.support.taps import tap

LOOK_MS = 50
GAME_SECONDS = 900
_COUNT_TAPS = (
    "addEventListener('mousedown', () => (sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1), true)"
)
_NEEDS_A_TAP = """() => {
  const table = document.getElementById("table");
  return Boolean(table && !table.dataset.onward && table.querySelector("#dock form[action$='/move']"));
}"""


@dataclass
class Tally:
    turns: int = 0
    taps: int = 0
    # Seconds from the end of my turn, with its card put away, to the start of my next.
    waits: list[float] = field(default_factory=list)
    rounds: list[float] = field(default_factory=list)


def play_game(page: Page, server: Server, game: str, questions: int, tally: Tally) -> None:
    page.goto(f"/play?game={game}")
    tap(page, ".launch .primary")
    page.wait_for_url("**/tables/*")
    if stored_game(server, page).get("variant", {"game": "2012"})["game"] != game:
        raise click.ClickException(f"The page for a new game didn't deal a game of {game}.")
    player, database = Player(page, server, questions), Database(server.data)
    deadline = time.monotonic() + GAME_SECONDS
    began: tuple[float, int, int] | None = None
    ended: float | None = None
    while (now := time.monotonic()) < deadline:
        with database.read() as db:
            saved = tables.load(db, table_id(page))
        assert saved and saved.table.game
        played, me = saved.table.game, saved.table.people[0]
        if played.state.over:
            page.wait_for_selector("#ending", state="attached")
            return
        seat = saved.table.seat_of(me)
        if played.state.turn.seat != seat:
            ended = ended or (None if sight.is_reading(saved.table, me) else now)
        elif (ended or not began) and not sight.is_reading(saved.table, me):
            turns = sum(isinstance(event, events.TurnBegan) and event.seat == seat for event in played.events)
            taps = int(page.evaluate("sessionStorage.taps"))
            if began and ended:
                tally.waits.append(now - ended)
                tally.rounds.append(now - began[0])
                tally.turns += turns - began[1]
                tally.taps += taps - began[2]
            began, ended = (now, turns, taps), None
        if page.evaluate(_NEEDS_A_TAP):
            player.act()
        else:
            page.wait_for_timeout(LOOK_MS)
    raise click.ClickException(f"A game of {game} didn't end in {GAME_SECONDS} seconds.")


@click.command()
@click.option("--game", "kinds", multiple=True, default=("2012", "classic"), help="Default: both.")
@click.option("--games", default=3, show_default=True, help="Of each kind.")
@click.option("--questions", default=6, show_default=True, help="Before the player accuses.")
def main(kinds: tuple[str, ...], games: int, questions: int) -> None:
    print(
        f"{'game':9}{'turns':>6}{'taps a turn':>13}{'median wait s':>15}{'longest':>9}{'median round s':>16}"
    )
    problems: list[str] = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), pauses=None) as server,
        sync_playwright() as web,
    ):
        page = new_phone(launch(web), problems, base_url=server.url)
        page.add_init_script(_COUNT_TAPS)
        for kind in kinds:
            tally = Tally()
            for _ in range(games):
                play_game(page, server, kind, questions, tally)
            taps, wait = tally.taps / tally.turns, statistics.median(tally.waits)
            longest, whole = max(tally.waits), statistics.median(tally.rounds)
            print(f"{kind:9}{tally.turns:6}{taps:13.1f}{wait:15.1f}{longest:9.1f}{whole:16.1f}", flush=True)
    if problems:
        raise click.ClickException("\n".join(problems))


if __name__ == "__main__":
    main()
