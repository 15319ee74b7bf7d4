"""What a server still does after SIGTERM or Ctrl-C."""

import http.client
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from tests.support.server import ROOT, free_port, wait_for_port
from tests.support.waiting import eventually, has_ended

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows ends a process at once on SIGTERM")
LONG = 8_000_000
# The real command, with one thread, and a page whose job runs until the test says stop.
PROGRAM = f"""
import pathlib, sys
from assistant.run.commands import main
from assistant.run.server import serving as server, workers
from tests.support import jobs

folder, port, seconds = pathlib.Path(sys.argv[1]), sys.argv[2], float(sys.argv[3])
server.THREADS, server.STOP_SECONDS, workers.QUICK_WORKERS, workers.QUICK_CPU_SECONDS = 1, seconds, 2, 600

def warm_up(app):
    pool = workers.Workers([])
    app.add_url_rule("/held", "held", lambda: pool.run(jobs.spin, (folder, "job"), "Ada") and bytes({LONG}))

server.warm_up = warm_up
main(["--host", "127.0.0.1", "--port", port, "--data", str(folder)])
"""


@pytest.fixture
def stop(tmp_path):
    """Signals a server and its workers, as a terminal or systemd does, while it has three requests."""
    port, log, started = free_port(), tmp_path / "log", []

    def is_refusing():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) != 0

    def stop(how, seconds):
        with log.open("wb") as file:
            command = [sys.executable, "-c", PROGRAM, tmp_path, str(port), str(seconds)]
            started.append(process := subprocess.Popen(command, cwd=ROOT, stderr=file))
        wait_for_port(process, port, log)
        connections = [http.client.HTTPConnection("127.0.0.1", port, timeout=60) for _ in range(3)]
        for connection in connections:
            connection.request("GET", "/held")
        # It is refused without a thread, and after the earlier ones have been read.
        after = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        after.request("POST", "/", headers={"Content-Length": "999999999"})
        assert after.getresponse().status == 413
        eventually((tmp_path / "job").exists)
        workers = psutil.Process(process.pid).children(recursive=True)
        for one in (process, *workers):
            one.send_signal(how)
        eventually(is_refusing)
        return process, workers, connections

    yield stop
    for process in started:
        process.kill()
        process.wait()


def test_requests_that_are_running_or_queued_get_their_whole_replies_and_no_more_are_let_in(stop, tmp_path):
    process, workers, connections = stop(signal.SIGTERM, seconds=600)
    (tmp_path / "stop").touch()
    assert [len(connection.getresponse().read()) for connection in connections] == [LONG] * 3
    assert process.wait(30) == 0
    eventually(lambda: all(has_ended(worker.pid) for worker in workers))
    assert (tmp_path / "log").read_text("utf-8") == ""


@pytest.mark.parametrize("ending", ["the time is up", "a second Ctrl-C"])
def test_a_request_that_never_ends_does_not_keep_the_server_from_stopping(stop, ending, tmp_path):
    process, workers, _ = stop(signal.SIGINT, seconds=0.1 if ending == "the time is up" else 600)
    if ending == "a second Ctrl-C":
        process.send_signal(signal.SIGINT)
    assert process.wait(30) == 0
    eventually(lambda: all(has_ended(worker.pid) for worker in workers), seconds=20)
    log = (tmp_path / "log").read_text("utf-8")
    assert "semaphore" not in log and "Traceback" not in log
