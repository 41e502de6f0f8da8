"""An empty database for each test, of each kind that Upcard supports."""

import os
import uuid
from contextlib import contextmanager

import pytest
from sqlalchemy import NullPool, create_engine, make_url

KINDS = ("sqlite", "postgresql")


@contextmanager
def empty_database(kind, folder):
    """Yield its address. On PostgreSQL it is a schema of its own, so tests may run side by side."""
    if kind == "sqlite":
        yield f"sqlite:///{folder}/upcard.db"
        return
    address = os.environ.get("UPCARD_TEST_POSTGRES")
    if not address:
        reason = "UPCARD_TEST_POSTGRES holds no URL: `.ci/postgres` starts a server and prints one"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    url, schema = make_url(address), f"test_{uuid.uuid4().hex}"
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"), poolclass=NullPool, isolation_level="AUTOCOMMIT"
    )
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        try:
            own = url.update_query_dict({"options": f"-csearch_path={schema}"})
            yield own.render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture(params=KINDS)
def database(request, tmp_path):
    with empty_database(request.param, tmp_path) as address:
        yield address
