"""Moving a site from SQLite to PostgreSQL."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Row, Table, func, select, text

from upcard.contests.errors import RefusedError
from upcard.store.database import PostgreSQL, SQLite
from upcard.store.errors import UnusableDatabaseError
from upcard.store.tables import metadata

_BATCH = 2000


def copy_site(source: SQLite, target: PostgreSQL) -> dict[str, int]:
    """Copy a site that is stopped, and return each table's rows.

    The copy is read back and compared before it is committed, so it is whole or absent.
    """
    tables = metadata.sorted_tables
    with source.reading_alone() as old, target.writing() as new:
        new.execute(text(f"LOCK TABLE {', '.join(table.name for table in tables)}"))
        if any(new.execute(table.select().limit(1)).all() for table in tables):
            detail = "the target already holds a site: give an empty database"
            raise RefusedError(detail, "not_empty")
        counts = {}
        for table in tables:
            for batch in _batches(old, table):
                new.execute(table.insert(), [row._asdict() for row in batch])
            original = _fingerprint(old, table)
            if _fingerprint(new, table) != original:
                raise UnusableDatabaseError(f"the copy of {table.name} differs: nothing was kept")
            counts[table.name] = original[0]
        # Numbers go on from the highest ever given, so a deleted replay's link leads nowhere.
        for name, last in old.execute(text("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")):
            new.execute(select(func.setval(func.pg_get_serial_sequence(name, "id"), last)))
        new.execute(text(f"ANALYZE {', '.join(counts)}"))
    return counts


def _batches(connection: Connection, table: Table) -> Iterator[Sequence[Row[*tuple[Any, ...]]]]:
    yield from connection.execute(table.select().execution_options(yield_per=_BATCH)).partitions()


def _fingerprint(connection: Connection, table: Table) -> tuple[int, int]:
    """How many rows, and a sum of their hashes: the two databases sort text differently."""
    count = total = 0
    for batch in _batches(connection, table):
        count += len(batch)
        total += sum(
            int.from_bytes(hashlib.sha256(repr(row[:]).encode()).digest()) for row in batch
        )
    return count, total
