import pytest

from assistant.web import create_app
from assistant.web.context import Settings


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """Each test has a table of its own, so they can share a server."""
    app = create_app(Settings(tmp_path_factory.mktemp("sharing"), game_limit=0))
    app.testing = True
    return app
