"""Today's case played out by computers. It runs natively, and as text in the site's Python."""

import json
from random import Random

from assistant.bots import choose_move
from assistant.engine import game_to_json, view
from assistant.game import play, solo

ON_THE_SITE = """async ([source, days]) => {
  const release = JSON.parse(document.getElementById("release").textContent);
  const { loadProgram } = await import(`./app/static/${release.stamp}/phone/program.js`);
  const { pyodide } = await loadProgram(location.href, release, () => {});
  return pyodide.runPython(`${source}\\nimport gc; gc.enable()\\ncases([${days}])`);
}"""


def played_out(day, whims=None):
    """With a sharp computer in my seat, or a casual one that has these whims."""
    table, unused = solo.todays_case("me", day, 0), Random(day)
    while (seat := table.game.state.awaited) is not None:
        seen = view(table.game, seat, computers=play.computer_seats(table))
        level, rng = table.computers.get(table.suspects[seat]), table.luck(unused)
        move = (
            choose_move("casual", seen, whims)
            if whims and not level
            else choose_move(level or "sharp", seen, rng)
        )
        table = play.computer_move(table, move, unused, 0)
    return table


def cases(days):
    return json.dumps([[one.par, one.computers, game_to_json(one.game)] for one in map(played_out, days)])
