"""The site, built once for all workers."""

import pytest
from filelock import FileLock

from assistant.run.phone.build import build
from tests.support.site import SEEDED, Host


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session")
def site(shared_folder):
    with FileLock(shared_folder / "site.lock"):
        if not (shared_folder / "site" / "service-worker.js").exists():
            build(shared_folder / "site", SEEDED)
    return shared_folder / "site"


@pytest.fixture
def host(site):
    with Host(site) as host:
        yield host
