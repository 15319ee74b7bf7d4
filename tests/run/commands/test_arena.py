import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from assistant.deduction import certainties
from assistant.record import parse_record
from assistant.run.commands import main
from tests.support.classic import CLASSIC

APP = Path(__file__).parents[3] / "app.py"


def arena(words, *more):
    return CliRunner().invoke(main, ["arena", *words.split(), *more])


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_wins_are_counted_in_the_order_of_the_seats_option_while_the_seats_rotate(tmp_path):
    path = tmp_path / "games.jsonl"
    result = arena("--seats casual,sharp,casual --games 9 --json --records", path)
    counts, games = json.loads(result.stdout), lines(path)
    assert (counts["games"], sum(counts["wins"]), counts["unsolved"]) == (9, 9, 0)
    assert [game["levels"].index("sharp") for game in games] == [1, 0, 2] * 3
    assert counts["wins"][1] == sum(game["levels"][game["winner"]] == "sharp" for game in games) > 4
    assert result.stderr == ""


@pytest.mark.parametrize("seats", ["sharp,casual", "sharp,casual,casual,sharp"])
def test_records_hold_the_deal_the_winner_and_what_each_seat_knew(tmp_path, seats):
    arena(f"--seats {seats} --games 2 --records", tmp_path / "games.jsonl")
    first, second = lines(tmp_path / "games.jsonl")
    assert first["deal"] != second["deal"]
    records = [parse_record(record) for record in first["records"]]
    assert [record.me for record in records] == list(range(seats.count(",") + 1))
    for record in records:
        possible = certainties(record).possible
        assert all(first["deal"][card] in map(str, possible[card]) for card in record.cards)
        assert (record.log[-1].by, record.log[-1].correct) == (first["winner"], True)


def test_the_same_seed_gives_the_same_games_in_any_process(tmp_path):
    def games(seed, hash_seed):
        path = tmp_path / "games.jsonl"
        words = f"arena --seats casual,sharp,master --games 2 --seed {seed} --records".split()
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        subprocess.run([sys.executable, APP, *words, path], env=environment, check=True, capture_output=True)
        return lines(path)

    assert games(1, "1") == games(1, "2") != games(2, "1")


def test_bonus_cards_can_be_left_out(tmp_path):
    def cards_shown_to_all(flag):
        arena(f"--seats casual,casual,casual --games 6 {flag} --records", tmp_path / "games.jsonl")
        return (tmp_path / "games.jsonl").read_text("utf-8").count('"public"')

    assert cards_shown_to_all("") > cards_shown_to_all("--no-bonus-cards") == 0


def test_the_classic_games_records_list_each_walk_with_all_six_tokens_before_it(tmp_path):
    arena("--game classic --seats sharp,casual,casual,casual --games 1 --records", tmp_path / "games.jsonl")
    (game,) = lines(tmp_path / "games.jsonl")
    assert "ballroom" in game["deal"] and "face_up" not in game["deal"].values()
    assert sorted(player["cards"] for player in game["records"][0]["players"]) == [4, 4, 5, 5]
    assert game["walks"][0]["before"] == CLASSIC.starts
    for walk in game["walks"]:
        assert list(walk) == ["token", "roll", "to", "before"] and list(walk["before"]) == list(
            CLASSIC.suspects
        )
        assert 0 < CLASSIC.board.distance(walk["before"][walk["token"]], walk["to"]) <= walk["roll"] <= 12


def test_people_get_a_table():
    rows = [row.split() for row in arena("--seats casual,sharp --games 4").stdout.splitlines()]
    assert [row[0] for row in rows] == ["level", "casual", "sharp", "games:"]
    assert int(rows[1][1]) + int(rows[2][1]) == 4


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar():
    import pty
    import termios

    reader, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    words = [sys.executable, APP, "arena", "--seats", "casual,casual", "--games", "3", "--json"]
    result = subprocess.run(words, stdout=subprocess.PIPE, stderr=terminal, check=True)
    os.write(terminal, b"\n")
    shown = os.read(reader, 4096)
    os.close(reader)
    os.close(terminal)
    assert b"0/3" in shown
    assert json.loads(result.stdout)["games"] == 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--seats casual,genius", "'genius' is not a level"),
        ("--seats casual,", "'' is not a level"),
        ("--seats sharp", "2 to 6 seats, not 1"),
        ("--seats " + ",".join(["sharp"] * 7), "2 to 6 seats, not 7"),
        ("--game classic --seats sharp,casual", "3 to 6 seats, not 2"),
        ("--game 1949", "--game"),
        ("--games 0", "--games"),
    ],
)
def test_bad_options_are_refused_with_their_cause(words, cause):
    result = arena(words)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_records_file_that_cannot_be_written_is_named(tmp_path):
    result = arena("--records", tmp_path / "missing" / "games.jsonl")
    assert (result.exit_code, "games.jsonl" in result.stderr) == (1, True)
