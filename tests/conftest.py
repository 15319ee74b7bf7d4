"""Settings and fixtures for every test."""

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SLOW_FOLDERS = ("phone", "browser", "server")


def pytest_collection_modifyitems(items):
    """Slow tests first, so that the quick ones even out the workers at the end."""
    items.sort(key=lambda item: item.path.parent.name not in SLOW_FOLDERS)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture
def app(tmp_path):
    from assistant.game.driver import Dealer
    from assistant.web import create_app
    from assistant.web.context import Settings

    app = create_app(Settings(tmp_path / "data", dealer=Dealer(seed=1)))
    app.testing = True
    return app


@pytest.fixture
def client(app):
    """One device. `app.test_client()` gives another."""
    return app.test_client()
