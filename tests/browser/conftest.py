"""A server and phones for the browser tests. Without a Chromium they fail, and are never skipped."""

import pytest

from assistant.language import LANGUAGES
from tests.support.browser import Drawer, choose_language, launch, look_for_overflow
from tests.support.server import UNDRAWN, Server


@pytest.fixture(scope="session")
def browser(playwright):
    browser = launch(playwright, UNDRAWN)
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data", "--game-limit", "0") as server:
        yield server


@pytest.fixture(scope="session")
def drawer(browser, server):
    return Drawer(browser, server.url)


@pytest.fixture
def phones(drawer, server):
    """Makes one more phone at each call. Any script error or overflow fails the test.

    Nothing moves on it, since every frame is dear. A test of motion asks for `moving`.
    """
    pages, problems = [], drawer.problems
    problems.clear()

    def make(**options):
        pages.append(drawer.take(**options))
        return pages[-1]

    yield make
    for page in pages:
        look_for_overflow(page)
        drawer.put_back(page)
    # A test that failed while it had the server stopped must not fail those after it.
    if server.process.poll() is not None:
        server.start()
    assert not problems, "\n".join(dict.fromkeys(problems))


@pytest.fixture
def phone(phones):
    return phones()


@pytest.fixture(params=LANGUAGES)
def language(request, phone):
    choose_language(phone, request.param)
    return request.param


@pytest.fixture
def moving(phone):
    phone.emulate_media(reduced_motion="no-preference")
