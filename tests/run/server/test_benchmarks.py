"""The crash and load benchmarks, on a small scale."""

import importlib
import json
import subprocess
import sys

import pytest

from tests.support.server import ROOT


def benchmark(name, *flags):
    done = subprocess.run([sys.executable, ROOT / "benchmarks" / f"{name}.py", *flags], capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def test_a_server_that_is_killed_keeps_all_that_it_confirmed_exactly_once():
    result = benchmark("crash", "--kills", "2")
    assert (result["lost"], result["doubled"]) == (0, 0)
    assert result["entries"] >= 4 and result["moves"] >= 4


def test_phones_that_poll_and_play_meet_no_error():
    result = benchmark("load", "--json", "--scale", "0.06", "--seconds", "1")
    assert list(result) == ["phones", "p99_ms", "errors", "lost", "rss_mb"]
    assert (result["phones"], result["errors"], result["lost"]) == (17, 0, 0)


@pytest.mark.parametrize(
    ("stored", "lost", "doubled"),
    [("abc", 0, 0), ("abcd", 0, 0), ("ac", 1, 0), ("acb", 1, 0), ("abbc", 0, 1), ("abcdd", 0, 1)],
)
def test_the_audit_finds_what_is_lost_or_doubled(monkeypatch, stored, lost, doubled):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    compare = importlib.import_module("phones.games").compare
    assert compare(confirmed=list("abc"), unanswered=["d"], stored=list(stored)) == (3, lost, doubled)
