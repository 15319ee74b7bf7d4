"""Heavy work leaves the server's process, and a slow job holds up no quick one."""

import contextvars
import os
import subprocess
import sys
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress

import psutil
import pytest

from assistant.jobs import CACHE_BYTES, Busy, compute, elsewhere, offload
from assistant.language import UserError
from assistant.run.server import workers
from assistant.run.server.workers import Workers
from tests.support import jobs
from tests.support.server import ROOT
from tests.support.waiting import eventually, has_ended


@pytest.fixture(scope="module")
def ask():
    """Calls `compute` or `offload` as a request from `device` would."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workers, "SLOW_JOBS", 2)
        pool = Workers([])

    def ask(how, *job, device="Ada"):
        request = contextvars.Context()
        request.run(elsewhere.set, (pool, device))
        return request.run(how, *job)

    return ask


@pytest.fixture
def threads(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "QUICK_CPU_SECONDS", 0.05)
    with ThreadPoolExecutor(32) as threads:
        yield threads
        (tmp_path / "stop").touch()


def test_without_workers_the_work_stays_in_the_process():
    assert offload(jobs.pid) == compute(jobs.pid, "here") == os.getpid()


def test_with_workers_it_leaves(ask):
    assert os.getpid() not in (ask(offload, jobs.pid), ask(compute, jobs.pid, "there"))


def test_compute_remembers_and_offload_does_not(ask):
    assert ask(compute, jobs.fresh, 16) == ask(compute, jobs.fresh, 16)
    assert ask(offload, jobs.fresh, 16) != ask(offload, jobs.fresh, 16)


def test_what_is_remembered_is_bounded_in_bytes(ask):
    third = CACHE_BYTES // 3
    first = ask(compute, jobs.fresh, third)
    for size in (third + 1, third + 2, CACHE_BYTES + 1):
        ask(compute, jobs.fresh, size)
    assert ask(compute, jobs.fresh, third) != first


def test_an_error_reaches_the_request(ask):
    with pytest.raises(UserError, match="Home"):
        ask(compute, jobs.refuse)


def test_a_job_whose_worker_dies_is_tried_once_more(ask, tmp_path):
    assert ask(offload, jobs.die_once, tmp_path / "died") == "second try"
    with pytest.raises(Busy):
        ask(offload, os._exit, 1)
    assert ask(offload, jobs.pid)


def test_a_worker_that_dies_while_idle_costs_no_job(ask):
    psutil.Process(pid := ask(offload, jobs.pid)).kill()
    assert ask(offload, jobs.pid) != pid


def test_quick_jobs_go_on_while_more_slow_ones_wait_than_there_is_room_for(ask, threads, tmp_path):
    slow = [threads.submit(ask, offload, jobs.spin, tmp_path, name, device=name) for name in "abc"]
    [refused], waiting = wait(slow, return_when=FIRST_COMPLETED)
    assert isinstance(refused.exception(), Busy)

    assert ask(offload, sum, [1, 2]) == 3
    assert not any(job.done() for job in waiting)

    def is_one_running_at_low_priority():
        pids = [pid for name in "abc" if not has_ended(pid := int((tmp_path / name).read_text()))]
        # A quick worker that has given up its job may still be ending.
        with suppress(psutil.NoSuchProcess):
            return len(pids) == 1 and (
                os.name == "nt" or psutil.Process(pids[0]).nice() >= workers.LOW_PRIORITY
            )

    assert eventually(is_one_running_at_low_priority)

    (tmp_path / "stop").touch()
    assert len({job.result() for job in waiting}) == 2


def test_one_device_cannot_take_all_the_threads_by_asking_again(ask, threads, tmp_path):
    again = [threads.submit(ask, compute, jobs.spin, tmp_path, "same") for _ in range(20)]
    eventually(lambda: sum(job.done() for job in again) == 20 - workers.JOBS_PER_CALLER)
    assert all(isinstance(job.exception(), Busy) for job in again if job.done())
    assert ask(offload, sum, [1, 2], device="Bo") == 3


def test_workers_end_when_the_server_is_killed_in_the_middle_of_a_job(tmp_path):
    program = """
import pathlib, sys
from assistant.run.server import workers
from tests.support import jobs
workers.QUICK_CPU_SECONDS = 600
workers.Workers([]).run(jobs.spin, (pathlib.Path(sys.argv[1]), "job"), "Ada")
"""
    with subprocess.Popen([sys.executable, "-c", program, tmp_path], cwd=ROOT) as server:
        eventually((tmp_path / "job").exists)
        children = psutil.Process(server.pid).children(recursive=True)
        server.kill()
    assert len(children) >= 2
    eventually(lambda: all(has_ended(child.pid) for child in children), seconds=20)
