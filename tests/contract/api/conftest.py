import pytest
from support.databases import database  # noqa: F401
from support.server import Clock, serve


@pytest.fixture
def site(database, tmp_path):  # noqa: F811
    """The site on each kind of database, its clock stopped at noon on 2026-03-10."""
    with serve(tmp_path, database=database, clock=Clock(ticking=False)) as server:
        yield server


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    """One site on SQLite, for tests in which the database plays no part."""
    with serve(tmp_path_factory.mktemp("site"), clock=Clock(ticking=False)) as server:
        yield server
