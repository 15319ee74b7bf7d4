"""A short run of the benchmark that kills the browser around writes."""

import json
import subprocess
import sys

import pytest

from tests.support.server import ROOT


@pytest.mark.skipif(sys.platform == "win32", reason="It kills a process group.")
def test_a_browser_that_is_killed_keeps_each_confirmed_turn_exactly_once(site):
    command = [sys.executable, "benchmarks/alone_crash.py", "--kills", "2", "--site", site]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    counts = json.loads(ran.stdout)
    assert counts["confirmed"] >= counts["kills"] == 2
    assert (counts["lost"], counts["doubled"]) == (0, 0)
