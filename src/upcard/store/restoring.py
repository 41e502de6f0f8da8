"""Putting a backup in the place of a SQLite database."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from upcard.store.database import SQLite
from upcard.store.errors import UnusableDatabaseError


def restore(backup: BinaryIO, database: SQLite) -> Path | None:
    """Check a backup and make it the database. The answer is where the old one has been put."""
    path = database.path
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as folder:
        incoming = Path(folder, "backup")
        incoming.touch(0o600)
        with incoming.open("wb") as file:
            shutil.copyfileobj(backup, file)
        _check(incoming)
        database.check_unused()
        old = path.with_name(f"{path.name}.replaced-{time.time_ns()}") if path.exists() else None
        # A log that stayed behind would be applied to the backup.
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{path}{suffix}")).exists():
                part.replace(f"{old}{suffix}" if old else Path(folder, suffix))
        incoming.replace(path)
    return old


def _check(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(
                "SELECT version_num FROM alembic_version, players LIMIT 1"
            ).fetchall()
            (trouble,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        trouble = str(error)
    if trouble != "ok":
        detail = f"this is not a whole backup of an Upcard site ({trouble}): nothing has changed"
        raise UnusableDatabaseError(detail)
