"""A pool of processes in which a slow job can't hold up the quick ones.

Nobody knows beforehand which jobs are slow, so each starts on a quick worker. One that runs long takes
its worker out of the pool and finishes at low priority, and a new worker fills the gap.
"""

import logging
import pickle
import queue
import threading
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from weakref import WeakValueDictionary

from assistant.hosting.workers.process import Worker, WorkerLost
from assistant.jobs import Busy, Done

QUICK_WORKERS = 3
# Above the longest move of a computer player.
QUICK_CPU_SECONDS = 0.6
SLOW_WORKERS = 1
# Each waiting job holds one of the server's threads, so these stay well below their number.
SLOW_JOBS = 8
JOBS_PER_CALLER = 6
WAIT_SECONDS = 60

log = logging.getLogger(__name__)


class _Share:
    """What one caller may take. It is never all the quick workers."""

    def __init__(self) -> None:
        self.jobs = threading.Semaphore(JOBS_PER_CALLER)
        self.workers = threading.Semaphore(QUICK_WORKERS - 1)


class Workers:
    def __init__(self, modules: Sequence[str]) -> None:
        """Each worker imports `modules` before its first job."""
        self._modules = modules
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        self._unstarted = threading.Semaphore(QUICK_WORKERS)
        self._slow_jobs = threading.Semaphore(SLOW_JOBS)
        self._slow_workers = threading.Semaphore(SLOW_WORKERS)
        self._shares: WeakValueDictionary[Hashable, _Share] = WeakValueDictionary()
        self._lock = threading.Lock()
        # One for the first job, and one to spare in case that job is slow.
        self._grow()
        self._grow()

    def wait_until_ready(self) -> None:
        self._idle.put(self._idle.get(timeout=WAIT_SECONDS))

    @contextmanager
    def admit(self, caller: Hashable) -> Iterator[None]:
        """Counts a thread as waiting on the caller's behalf, for its own job or for another's result."""
        share = self._share(caller)
        with _or_busy(share.jobs):
            yield

    def run(self, function: Callable[..., Any], arguments: tuple[object, ...], caller: Hashable) -> Done:
        job = pickle.dumps((function, arguments))
        reply = self._run_or_retry(job, caller)
        result, error = pickle.loads(reply)
        if error:
            raise error
        return Done(result, len(job) + len(reply))

    def _run_or_retry(self, job: bytes, caller: Hashable) -> bytes:
        try:
            return self._run(job, caller)
        except WorkerLost:
            log.warning("A worker process ended. Its job is tried once more.")
        try:
            return self._run(job, caller)
        except WorkerLost as error:
            raise Busy from error

    def _run(self, job: bytes, caller: Hashable) -> bytes:
        share, reply = self._share(caller), None
        with share.workers:
            worker = self._take()
            try:
                worker.begin(job)
                reply = worker.reply(QUICK_CPU_SECONDS)
            finally:
                if reply is None:
                    self._unstarted.release()
                    self._grow()
                else:
                    self._idle.put(worker)
        return reply or self._finish_slowly(worker, job)

    def _finish_slowly(self, worker: Worker, job: bytes) -> bytes:
        """The worker is not used again, which also frees the memory that a slow job takes."""
        try:
            with _or_busy(self._slow_jobs):
                runs_on = self._slow_workers.acquire(blocking=False)
                if not runs_on:
                    worker.stop()
                    self._slow_workers.acquire()
                try:
                    if not runs_on:
                        worker = Worker(self._modules)
                        worker.begin(job)
                    worker.lower_priority()
                    return worker.reply() or b""
                finally:
                    self._slow_workers.release()
        finally:
            worker.stop()

    def _share(self, caller: Hashable) -> _Share:
        with self._lock:
            return self._shares.setdefault(caller, _Share())

    def _take(self) -> Worker:
        if self._idle.qsize() <= 1:
            self._grow()
        try:
            return self._idle.get(timeout=WAIT_SECONDS)
        except queue.Empty as error:
            raise Busy from error

    def _grow(self) -> None:
        if self._unstarted.acquire(blocking=False):
            threading.Thread(target=self._start_one, daemon=True).start()

    def _start_one(self) -> None:
        pause = 1
        while True:
            try:
                return self._idle.put(Worker(self._modules))
            except (OSError, WorkerLost):
                log.exception("A worker process didn't start.")
                time.sleep(pause)
                # A cause that lasts mustn't flood the log.
                pause = min(2 * pause, 60)


@contextmanager
def _or_busy(places: threading.Semaphore) -> Iterator[None]:
    if not places.acquire(blocking=False):
        raise Busy
    try:
        yield
    finally:
        places.release()
