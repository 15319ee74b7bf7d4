"""Two pools of processes, so that a slow job can't hold up the quick ones.

Nobody knows beforehand which jobs are slow, so each starts in the quick pool. If its worker ends,
because the job ran long or for any other reason, it starts again in the slow pool, at low priority.
"""

import gc
import importlib
import logging
import math
import multiprocessing
import os
import pickle
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from assistant.jobs import Busy, Done

QUICK_WORKERS = 3
# Above the longest move of a computer player.
QUICK_CPU_SECONDS = 0.6
LOW_PRIORITY = 15
# Each waiting job holds one of the server's threads, so these stay well below their number.
SLOW_JOBS = 8
JOBS_PER_CALLER = 6
_LONGEST_SECONDS = 300
_WATCH_SECONDS = 0.1

log = logging.getLogger(__name__)


class Workers:
    def __init__(self, modules: Sequence[str]) -> None:
        """Each worker imports `modules` before its first job."""
        # After a forced stop, a process of Python's own removes the pools' semaphores. That needs no warning.
        os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
        self._quick = _Pool(QUICK_WORKERS, modules, niceness=0)
        self._slow = _Pool(1, modules, niceness=LOW_PRIORITY)
        self._slow_jobs = threading.Semaphore(SLOW_JOBS)
        self._shares: WeakValueDictionary[Hashable, _Share] = WeakValueDictionary()
        self._lock = threading.Lock()

    @contextmanager
    def admit(self, caller: Hashable) -> Iterator[None]:
        """Counts a thread as waiting on the caller's behalf, for its own job or for another's result."""
        share = self._share(caller)
        with _or_busy(share.jobs):
            yield

    def run(self, function: Callable[..., Any], arguments: tuple[object, ...], caller: Hashable) -> Done:
        job, share = pickle.dumps((function, arguments)), self._share(caller)
        try:
            with share.workers:
                reply = self._quick.run(job, QUICK_CPU_SECONDS)
        except _Lost:
            reply = self._run_slowly(job)
        return Done(pickle.loads(reply), len(job) + len(reply))

    def _run_slowly(self, job: bytes) -> bytes:
        with _or_busy(self._slow_jobs):
            try:
                return self._slow.run(job, math.inf)
            except _Lost as error:
                log.warning("A worker process ended, and is replaced: %r", error.__cause__)
                raise Busy from error

    def _share(self, caller: Hashable) -> "_Share":
        with self._lock:
            return self._shares.setdefault(caller, _Share())


class _Share:
    """What one caller may take. It is never all the quick workers."""

    def __init__(self) -> None:
        self.jobs = threading.Semaphore(JOBS_PER_CALLER)
        self.workers = threading.Semaphore(QUICK_WORKERS - 1)


@contextmanager
def _or_busy(places: threading.Semaphore) -> Iterator[None]:
    if not places.acquire(blocking=False):
        raise Busy
    try:
        yield
    finally:
        places.release()


class _Lost(Exception):
    """The job's worker has ended."""


class _Pool:
    """An executor for each worker, since one fails all its jobs when any of its processes ends."""

    def __init__(self, size: int, modules: Sequence[str], niceness: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._new = partial(ProcessPoolExecutor, 1, context, _start_worker, (modules, niceness))
        self._idle: queue.LifoQueue[ProcessPoolExecutor] = queue.LifoQueue()
        # A process starts at its first job. All but the last to be needed get one now.
        for number in range(size):
            self._idle.put(worker := self._new())
            if number:
                worker.submit(int)

    def run(self, job: bytes, cpu_seconds: float) -> bytes:
        worker = self._idle.get()
        try:
            reply = worker.submit(_carry_out, job, cpu_seconds).result(_LONGEST_SECONDS)
        # A worker that ends in the middle of its reply shows only as a timeout.
        except (BrokenExecutor, OSError) as error:
            self._replace()
            raise _Lost from error
        except BaseException:
            self._idle.put(worker)
            raise
        self._idle.put(worker)
        return reply

    def _replace(self) -> None:
        """The new worker takes no job until it has started, since another may be free."""
        worker = self._new()
        try:
            worker.submit(int).add_done_callback(lambda _: self._idle.put(worker))
        except OSError:
            log.exception("A worker process didn't start.")
            self._idle.put(worker)


# The rest runs in a worker, which ends when its CPU time passes this.
_deadline = math.inf


def _start_worker(modules: Sequence[str], niceness: int) -> None:
    # A terminal and systemd signal the workers too, but the server needs them for its last requests.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    threading.Thread(target=_watch, daemon=True).start()
    for module in modules:
        importlib.import_module(module)
    # A job makes many small objects and few cycles.
    gc.freeze()
    gc.set_threshold(20_000)
    if sys.platform != "win32":
        os.nice(niceness)


def _watch() -> None:
    """Ends the process, since an exception in the job could leave a cache half written."""
    server = multiprocessing.parent_process()
    assert server
    while server.is_alive() and time.process_time() < _deadline:
        server.join(_WATCH_SECONDS)
    os._exit(0)


def _carry_out(job: bytes, cpu_seconds: float) -> bytes:
    global _deadline
    function, arguments = pickle.loads(job)
    _deadline = time.process_time() + cpu_seconds
    try:
        return pickle.dumps(function(*arguments))
    finally:
        _deadline = math.inf
