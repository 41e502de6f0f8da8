"""Transactions on SQLite or PostgreSQL, with the schema brought up to date before the first."""

import errno
import logging
import sqlite3
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from sqlalchemy import (
    URL,
    Connection,
    CursorResult,
    Engine,
    create_engine,
    event,
    exc,
    func,
    make_url,
    select,
)

from upcard.contests.errors import RefusedError
from upcard.store.errors import (
    DiskFullError,
    NewerDatabaseError,
    UnavailableError,
    UnusableDatabaseError,
)

CONNECTIONS = 12
"""How many transactions one process is expected to have open at once."""
WAIT_SECONDS = 5
"""The longest wait for a connection or a lock."""
_LOG_EVERY_SECONDS = 60
_OWNER_ONLY = 0o600
_POSTGRESQL_DISK_FULL = "53100"

log = logging.getLogger("upcard.store")

# Alembic keeps the migration in hand in module globals.
_ALEMBIC = threading.Lock()


def open_database(address: str) -> "Database":
    """The database at `sqlite:///PATH` or `postgresql://...`. Nothing connects until it is used."""
    try:
        url = make_url(address)
    except (exc.ArgumentError, ValueError):
        url = URL.create("unreadable")
    backend = url.get_backend_name()
    if backend == "sqlite" and url.database not in (None, "", ":memory:") and not url.host:
        return SQLite(Path(str(url.database)).expanduser().resolve())
    if backend in ("postgresql", "postgres"):
        return PostgreSQL(url)
    detail = "the database must be given as sqlite:///PATH or postgresql://HOST/NAME"
    raise RefusedError(detail, "bad_database")


def inserted_id(insertion: CursorResult[Any]) -> int:
    assert insertion.inserted_primary_key is not None
    return int(insertion.inserted_primary_key[0])


def _is_full(error: BaseException) -> bool:
    return (
        getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL
        or getattr(error, "errno", None) == errno.ENOSPC
    )


class Database(ABC):
    """Hands out transactions. Trouble with the database itself is an `UnavailableError`."""

    def __init__(self, url: URL, **options: Any) -> None:
        self.engine: Engine = create_engine(
            url,
            pool_size=CONNECTIONS,
            max_overflow=4,
            pool_timeout=WAIT_SECONDS,
            hide_parameters=True,
            **options,
        )
        self.may_create = True
        """Whether a database that holds no site is given the schema, or else refused."""
        self._migrated = False
        self._quiet_until = 0.0

    @contextmanager
    def querying(self) -> Iterator[Connection]:
        """For queries that need not agree with each other, which saves a transaction's cost."""
        self.migrate()
        with self._reporting(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A transaction in which every query sees the same moment."""
        self.migrate()
        with self._reporting(), self._reading() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that is on disk when the block ends."""
        self.migrate()
        with self._reporting(), self._writing() as connection:
            yield connection

    @contextmanager
    def writing_in_haste(self) -> Iterator[Connection]:
        """A transaction that does not wait for the disk, which it reaches with the next that does.

        It outlives a killed Upcard. A power cut before then undoes all of it, and nothing else.
        """
        self.migrate()
        with self._reporting(), self._writing_in_haste() as connection:
            yield connection

    def migrate(self) -> None:
        """Bring the schema up to date, once. A newer schema raises `NewerDatabaseError`."""
        if self._migrated:
            return
        config = Config()
        folder = str(Path(__file__).with_name("migrations"))
        config.set_main_option("script_location", folder.replace("%", "%%"))
        scripts = ScriptDirectory.from_config(config)
        with self._reporting():
            self._make_room()
            with self._reading() as connection:
                found = MigrationContext.configure(connection).get_current_revision()
            if found is None and not self.may_create:
                raise UnusableDatabaseError(
                    "the database holds no Upcard site, and has been left as it is"
                )
            if found is not None and found not in {s.revision for s in scripts.walk_revisions()}:
                raise NewerDatabaseError(
                    f"the database was written by a newer release of Upcard (schema {found}) "
                    "and has been left as it is: upgrade Upcard, or use another database"
                )
            with self._migrating() as connection, _ALEMBIC:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
        self._migrated = True

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except exc.IntegrityError:
            raise
        except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error, OSError) as error:
            cause = getattr(error, "orig", error)
            trouble = str(cause).strip().partition("\n")[0]
            if time.monotonic() >= self._quiet_until:
                self._quiet_until = time.monotonic() + _LOG_EVERY_SECONDS
                log.warning("The database is unavailable: %s", trouble)
            kind = DiskFullError if _is_full(cause) else UnavailableError
            raise kind(f"the database is unavailable: {trouble}") from error

    def _make_room(self) -> None:  # noqa: B027
        """Create whatever must exist before a connection can be made."""

    @abstractmethod
    def _reading(self) -> AbstractContextManager[Connection]: ...

    @abstractmethod
    def _writing(self) -> AbstractContextManager[Connection]: ...

    @abstractmethod
    def _writing_in_haste(self) -> AbstractContextManager[Connection]: ...

    @abstractmethod
    def _migrating(self) -> AbstractContextManager[Connection]:
        """A transaction that no other process's migration overlaps."""


class SQLite(Database):
    """One file in WAL mode.

    SQLite before 3.51.3 can corrupt a file when one connection checkpoints while another writes.
    Checkpoints happen inside commits, so writers take turns, in all processes, on a lock file.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(
            URL.create("sqlite", database=str(path)),
            # Left to itself, the driver begins no transaction for a read or a schema change.
            connect_args={"timeout": WAIT_SECONDS, "isolation_level": None},
        )
        self.path = path
        self._thread_turn = threading.Lock()
        self._process_turn = FileLock(f"{path}-lock", timeout=WAIT_SECONDS, thread_local=False)
        event.listen(self.engine, "connect", self._configure)

    def back_up(self, target: Path) -> None:
        """Copy one moment of the database to a new file, while it stays in use."""
        if target.exists():
            raise UnavailableError(f"{target} already exists: choose a new name")
        unfinished = target.with_name(f"{target.name}.unfinished")
        try:
            unfinished.unlink(missing_ok=True)
            unfinished.touch(_OWNER_ONLY)
            with (
                closing(sqlite3.connect(self.path, timeout=WAIT_SECONDS)) as source,
                closing(sqlite3.connect(unfinished)) as copy,
            ):
                source.backup(copy)
            unfinished.replace(target)
        except (sqlite3.Error, OSError) as error:
            with suppress(OSError):
                unfinished.unlink()
            raise UnavailableError(f"could not copy {self.path} to {target}: {error}") from error

    def check_unused(self) -> None:
        """Refuse if another process, such as a server, has the file open."""
        if self.path.is_file():
            with suppress(exc.DatabaseError), self._alone():
                pass

    @contextmanager
    def reading_alone(self) -> Iterator[Connection]:
        """A transaction during which no other process can so much as open the database."""
        self.check_unused()
        self.migrate()
        with self._reporting(), self._alone() as connection:
            yield connection

    @contextmanager
    def _alone(self) -> Iterator[Connection]:
        # In WAL mode even an idle connection holds a lock on the file, and a server always has one.
        self.close()
        try:
            with self.engine.connect() as connection:
                try:
                    connection.exec_driver_sql("PRAGMA busy_timeout = 0")
                    connection.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
                    connection.exec_driver_sql("BEGIN EXCLUSIVE")
                except exc.OperationalError as error:
                    if getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                        raise
                    detail = f"{self.path} is in use: stop the site first"
                    raise UnusableDatabaseError(detail) from None
                yield connection
        finally:
            self.close()

    @staticmethod
    def _configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")

    def _make_room(self) -> None:
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # SQLite gives its -wal and -shm files the same mode.
            with self._turn():
                self.path.touch(_OWNER_ONLY)
        elif not self._is_database():
            what = "a folder, not a file" if self.path.is_dir() else "not a SQLite database"
            raise UnusableDatabaseError(
                f"{self.path} is {what}, and has been left as it is: give --database another path"
            )

    def _is_database(self) -> bool:
        # SQLite would take a file of one byte for an empty one, and write over it.
        if not self.path.is_file() or self.path.stat().st_size == 1:
            return False
        try:
            with self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA schema_version").close()
        except exc.DBAPIError as error:
            if getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_NOTADB:
                raise
            return False
        return True

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._begin("BEGIN") as connection:
            yield connection

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._turn(), self._begin("BEGIN IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def _writing_in_haste(self) -> Iterator[Connection]:
        with self._turn(), self.engine.connect() as connection:
            driver = connection.connection.cursor()
            driver.execute("PRAGMA synchronous = NORMAL")
            try:
                with connection.begin():
                    driver.execute("BEGIN IMMEDIATE")
                    yield connection
            finally:
                driver.execute("PRAGMA synchronous = FULL")

    def _migrating(self) -> AbstractContextManager[Connection]:
        with self._turn(), self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        return self._writing()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if not self._thread_turn.acquire(timeout=WAIT_SECONDS):
            raise TimeoutError("too many writes are waiting")
        try:
            with self._process_turn.acquire(poll_interval=0.002):
                yield
        finally:
            self._thread_turn.release()

    @contextmanager
    def _begin(self, statement: str) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            connection.connection.cursor().execute(statement)
            yield connection


class PostgreSQL(Database):
    """A server that any number of processes share. Writers lock the rows that they change."""

    _MIGRATION_LOCK = int.from_bytes(b"upcard")

    def __init__(self, url: URL) -> None:
        if find_spec("psycopg") is None:
            raise RefusedError("PostgreSQL needs its driver: install upcard[postgres]", "no_driver")
        patience = {
            "connect_timeout": WAIT_SECONDS,
            "tcp_user_timeout": 10_000,
            "keepalives_idle": 60,
        }
        super().__init__(
            url.set(drivername="postgresql+psycopg"),
            connect_args={name: value for name, value in patience.items() if name not in url.query},
            pool_pre_ping=True,
            # Most requests are one query, which then changes no setting of its connection.
            isolation_level="AUTOCOMMIT",
        )
        self._snapshots = self.engine.execution_options(isolation_level="REPEATABLE READ")
        self._changes = self.engine.execution_options(isolation_level="READ COMMITTED")

    def _reading(self) -> AbstractContextManager[Connection]:
        return self._snapshots.begin()

    def _writing(self) -> AbstractContextManager[Connection]:
        return self._changes.begin()

    @contextmanager
    def _writing_in_haste(self) -> Iterator[Connection]:
        with self._writing() as connection:
            connection.exec_driver_sql("SET LOCAL synchronous_commit = off")
            yield connection

    @contextmanager
    def _migrating(self) -> Iterator[Connection]:
        with self._writing() as connection:
            connection.execute(select(func.pg_advisory_xact_lock(self._MIGRATION_LOCK)))
            yield connection
