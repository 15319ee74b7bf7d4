"""Settings and fixtures for every test."""

import gc
import os
import shutil
import tempfile
from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from assistant.game import driver
from tests.support.apps import copied_app

expect.set_options(timeout=30_000)
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# The site is built while the browser tests run. Slow files follow, and quick ones even out the workers.
FIRST = ("test_build.py", "browser", "phone", "server", "test_fuzz.py", "game")
_MEMORY, _ROOM = "/dev/shm", 4 * 2**30


def pytest_configure():
    """Databases, profiles and Chromium's shared memory are temporary files, and a disk makes each wait."""
    with suppress(OSError):
        if "TMPDIR" not in os.environ and shutil.disk_usage(_MEMORY).free > _ROOM:
            os.environ["TMPDIR"] = tempfile.tempdir = _MEMORY


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Workers read the files in different orders, so that each finds most of them compiled by another."""
    report = yield
    if isinstance(collector, pytest.Dir) and (worker := os.environ.get("PYTEST_XDIST_WORKER")):
        Random(worker).shuffle(report.result)
    return report


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: ([name not in item.path.parts[-2:] for name in FIRST], item.path))


def pytest_collection_finish():
    """What was imported and collected stays, so the garbage collector needn't walk it again and again."""
    gc.freeze()
    gc.set_threshold(200_000, 1000)


@pytest.fixture(scope="session", autouse=True)
def no_unseeded_dice():
    def refuse():
        pytest.fail("This app has no seed. Make it with tests.support.apps.new_app.")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(driver, "SystemRandom", refuse)
        yield


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture
def app(tmp_path):
    return copied_app(tmp_path / "data")


@pytest.fixture
def client(app):
    """One device. `app.test_client()` gives another."""
    return app.test_client()
