import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import func, select

from upcard.store import NewerDatabaseError, RefusedError, Store, UnavailableError
from upcard.store.tables import metadata, players, tokens


def test_the_migrations_build_the_schema_that_the_code_uses(store):
    with store.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_servers_that_start_together_migrate_once(database):
    stores = [Store(database) for _ in range(4)]
    with ThreadPoolExecutor(len(stores)) as threads:
        made = list(threads.map(lambda store: store.players.create(0)[0].id, stores))
    for store in stores:
        store.close()
    assert sorted(made) == [1, 2, 3, 4]


def test_a_newer_schema_is_refused(store, database):
    with store.database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with closing(Store(database)) as older, pytest.raises(NewerDatabaseError, match=r"newer.*9999"):
        older.players.create(0)
    with store.database.reading() as connection:
        assert connection.scalar(select(func.count()).select_from(players)) == 0


def test_a_read_sees_one_moment(store):
    count = select(func.count()).select_from(players)
    with store.database.reading() as connection:
        assert connection.scalar(count) == 0
        store.players.create(0)
        assert connection.scalar(count) == 0


def test_a_failed_write_leaves_nothing_whatever_its_connection_did_before(store):
    assert store.players.find("a query, outside any transaction") is None
    with suppress(KeyError), store.database.writing() as connection:
        connection.execute(players.insert(), {"name": "A", "hidden": False, "created_at": 0})
        raise KeyError
    assert store.players.named("", 10) == []


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_a_connection_that_the_server_has_closed_is_replaced_unnoticed(store, database):
    player, token = store.players.create(0)
    with store.database.reading() as connection:
        backend = connection.scalar(select(func.pg_backend_pid()))
    with closing(Store(database)) as other, other.database.reading() as connection:
        assert connection.scalar(select(func.pg_terminate_backend(backend, 60_000)))
    assert store.players.find(token) == player


def test_secrets_are_stored_only_as_hashes(store):
    player, token = store.players.create(0)
    code = store.players.new_recovery_code(player.id)
    with store.database.reading() as connection:
        stored = repr(connection.execute(select(players, tokens).join_from(players, tokens)).all())
    assert store.players.find(token) == player
    assert not any(secret in stored for secret in (token, code, code.replace("-", "")))


def test_sqlite_commits_reach_the_disk(tmp_path):
    with closing(Store(f"sqlite:///{tmp_path}/new/folder/a b.db")) as store:
        with store.database.writing() as connection:
            modes = [
                connection.exec_driver_sql(f"PRAGMA {name}").scalar()
                for name in ("journal_mode", "synchronous")
            ]
        assert modes == ["wal", 2]


def test_a_write_in_haste_leaves_the_next_one_waiting_for_the_disk(store, database):
    sqlite, row = database.startswith("sqlite"), {"name": "A", "hidden": False, "created_at": 0}
    setting = "PRAGMA synchronous" if sqlite else "SHOW synchronous_commit"
    with store.database.writing() as connection:
        usual = connection.exec_driver_sql(setting).scalar()
    for fails in (True, False):
        with suppress(KeyError), store.database.writing_in_haste() as connection:
            assert connection.exec_driver_sql(setting).scalar() == (1 if sqlite else "off")
            connection.execute(players.insert(), row)
            if fails:
                raise KeyError
        with store.database.writing() as connection:
            assert connection.exec_driver_sql(setting).scalar() == usual
    assert len(store.players.named("", 10)) == 1


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    path = tmp_path / "letter.txt"
    path.write_text("Dear reader, " * 100)
    with closing(Store(f"sqlite:///{path}")) as store, pytest.raises(UnavailableError):
        store.players.create(0)
    assert path.read_text() == "Dear reader, " * 100


def test_a_failed_migration_leaves_nothing_half_made(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE tallies (something_else)")
        with closing(Store(f"sqlite:///{tmp_path}/other.db")) as store:
            assert not store.is_up()
        assert other.execute("SELECT name FROM sqlite_master").fetchall() == [("tallies",)]


@pytest.mark.parametrize(
    "address",
    ["upcard.db", "sqlite://", "sqlite:///:memory:", "mysql://me:secret@h/d", "postgresql://h:x/d"],
)
def test_an_unusable_address_is_refused_without_repeating_it(address):
    with pytest.raises(RefusedError, match="sqlite:///PATH") as refusal:
        Store(address)
    assert "secret" not in str(refusal.value)
