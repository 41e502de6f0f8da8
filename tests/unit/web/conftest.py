import pytest
from support.server import serve


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("web"), rate_limit=False) as running:
        yield running


@pytest.fixture(scope="module")
def client(server):
    return server.client()
