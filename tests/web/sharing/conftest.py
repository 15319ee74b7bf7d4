import pytest

from tests.support.apps import copied_app


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """Each test has a table of its own, so they can share a server."""
    return copied_app(tmp_path_factory.mktemp("sharing"), game_limit=0)
