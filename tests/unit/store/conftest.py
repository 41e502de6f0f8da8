import pytest
from support.databases import database  # noqa: F401

from upcard.store import Store


@pytest.fixture
def store(database):  # noqa: F811
    store = Store(database)
    yield store
    store.close()
