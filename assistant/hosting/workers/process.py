"""One worker process, from both ends of its pipes. Run as a script, this file is the worker."""

import importlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

REPORT_SECONDS = 0.1
LOW_PRIORITY = 15


class WorkerLost(Exception):
    """The process has ended."""


class Worker:
    """The server's end. A job is a pickled `(function, arguments)`, and its reply `(result, error)`."""

    def __init__(self, modules: Sequence[str]) -> None:
        """Returns once the process has imported `modules`."""
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__, *modules],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        assert self._process.stdin and self._process.stdout
        self._jobs, self._replies = self._process.stdin, self._process.stdout
        self.reply()

    def begin(self, job: bytes) -> None:
        # If the process has ended, `reply` says so.
        with suppress(OSError):
            _send(self._jobs, job)

    def reply(self, cpu_seconds: float = float("inf")) -> bytes | None:
        """None once the job has used `cpu_seconds`. It runs on, and can be waited for again."""
        try:
            while not isinstance(message := pickle.load(self._replies), bytes):
                if message > cpu_seconds:
                    return None
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise WorkerLost from error
        return message

    def lower_priority(self) -> None:
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, LOW_PRIORITY)

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with suppress(OSError):
            self._jobs.close()


def _send(pipe: IO[bytes], message: bytes | float) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _carry_out(job: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(job)
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        error.add_note(traceback.format_exc())
        return pickle.dumps((None, error))


def _work(modules: Sequence[str]) -> None:
    """Ends as soon as a pipe breaks, which it does however the server dies."""
    # A terminal and systemd signal the workers too, but the server needs them for its last requests.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    jobs, replies, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    lock = threading.Lock()
    began: float | None = None

    def send(message: bytes | float) -> None:
        try:
            _send(replies, message)
        except OSError:
            os._exit(0)

    def report_cpu_time() -> None:
        while True:
            time.sleep(REPORT_SECONDS)
            with lock:
                if began is not None:
                    send(time.process_time() - began)

    for module in modules:
        importlib.import_module(module)
    threading.Thread(target=report_cpu_time, daemon=True).start()
    send(b"")
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            job = pickle.load(jobs)
            began = time.process_time()
            reply = _carry_out(job)
            with lock:
                began = None
                send(reply)


if __name__ == "__main__":
    _work(sys.argv[1:])
